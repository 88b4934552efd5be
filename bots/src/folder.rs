//! A bot's folder, as `botliga new` makes it. It is built when something in it has changed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use botliga_games::GameKind;
use botliga_protocol::typed_file;
use walkdir::{DirEntry, WalkDir};

use crate::program::Launch;
use crate::toolchain::{self, Compiler, Source, program_name};
use crate::{BotError, Language};

pub(crate) struct BotFolder<'a> {
    source: Source<'a>,
    language: Language,
}

impl<'a> BotFolder<'a> {
    /// The folder that `path` is, or whose bot file it is.
    pub fn at(path: &'a Path) -> Option<Self> {
        Language::ALL.into_iter().find_map(|language| {
            let folder = match path.parent().filter(|_| path.ends_with(language.bot_file())) {
                Some(parent) if parent.as_os_str().is_empty() => Path::new("."),
                Some(parent) => parent,
                None => path,
            };
            let has_main_loop = folder.join(language.main_file()).is_file();
            has_main_loop.then_some(Self { source: Source(folder), language })
        })
    }

    /// The folder's own name, even if it was given as `.`.
    pub fn name(&self) -> String {
        let path = self.source.0.canonicalize().unwrap_or_default();
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn prepare(&self) -> Result<Launch, BotError> {
        match self.language {
            Language::Python => self.interpret(toolchain::PYTHON),
            Language::JavaScript => self.interpret(toolchain::NODE),
            Language::Java => self.build_java(),
            Language::C => self.build_native(toolchain::C, &["c"]),
            Language::Cpp => self.build_native(toolchain::CPP, toolchain::CPP_EXTENSIONS),
            Language::Rust => self.build_rust(),
        }
    }

    fn interpret(&self, interpreter: toolchain::Tool) -> Result<Launch, BotError> {
        let main = self.source.absolute()?.join(self.language.main_file());
        Ok(Launch::Direct(self.source.find(interpreter)?, vec![main.into()]))
    }

    fn build_native(&self, compiler: Compiler, extensions: &[&str]) -> Result<Launch, BotError> {
        let executable = self.build_if_changed(&program_name("bot"), |executable| {
            self.source.compile(compiler, &self.sources(extensions)?, executable)
        })?;
        Ok(Launch::Direct(executable, Vec::new()))
    }

    fn build_java(&self) -> Result<Launch, BotError> {
        let classes = self.build_if_changed("classes", |classes| {
            let mut javac = Command::new(self.source.find(toolchain::JAVAC)?);
            javac.args(toolchain::JAVAC_FLAGS).arg("-d").arg(classes);
            javac.arg("-sourcepath").arg(self.source.0).args(self.sources(&["java"])?);
            self.source.run_compiler(&mut javac)
        })?;
        let (collector, main_class) = (toolchain::JAVA_COLLECTOR, toolchain::JAVA_MAIN_CLASS);
        let arguments = vec![collector.into(), "-cp".into(), classes.into(), main_class.into()];
        Ok(Launch::Direct(self.source.find(toolchain::JAVA)?, arguments))
    }

    /// Cargo knows best what has changed, since a dependency may lie outside the folder.
    fn build_rust(&self) -> Result<Launch, BotError> {
        let target = self.source.build_folder()?;
        let mut cargo = Command::new(self.source.find(toolchain::CARGO)?);
        cargo.args(toolchain::CARGO_BUILD).arg("--target-dir").arg(&target);
        self.source.run_compiler(cargo.current_dir(self.source.0))?;
        Ok(Launch::Direct(target.join("debug").join(program_name("bot")), Vec::new()))
    }

    /// Returns the path of `product`, which `build` makes unless it is up to date.
    fn build_if_changed(
        &self,
        product: &str,
        build: impl FnOnce(&Path) -> Result<(), BotError>,
    ) -> Result<PathBuf, BotError> {
        let failed = |cause: io::Error| self.source.failed(cause);
        let folder = self.source.build_folder()?;
        // A second run waits here, and then finds the work done.
        let lock = File::create(folder.join("lock")).map_err(failed)?;
        lock.lock().map_err(failed)?;

        let (product, stamp) = (folder.join(product), folder.join("fingerprint"));
        let fingerprint = self.fingerprint().map_err(failed)?;
        if !product.exists() || !fs::read(&stamp).is_ok_and(|built| built == fingerprint) {
            // A build that fails may leave half of its classes.
            fs::write(&stamp, "").map_err(failed)?;
            build(&product)?;
            fs::write(&stamp, fingerprint).map_err(failed)?;
        }
        Ok(product)
    }

    /// Covers every file, since any may be included by another.
    fn fingerprint(&self) -> io::Result<[u8; blake3::OUT_LEN]> {
        let mut hasher = blake3::Hasher::new();
        let entries = WalkDir::new(self.source.0).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| !is_hidden(entry)) {
            let path = entry?.into_path();
            if path.is_file() {
                let name = path.strip_prefix(self.source.0).unwrap_or(&path);
                hasher.update(blake3::hash(name.as_os_str().as_encoded_bytes()).as_bytes());
                hasher.update_reader(File::open(&path)?)?;
            }
        }
        Ok(hasher.finalize().into())
    }

    /// Not those of subfolders, which may hold an older copy of the bot, nor an editor's hidden ones.
    fn sources(&self, extensions: &[&str]) -> Result<Vec<PathBuf>, BotError> {
        let mut sources = Vec::new();
        for entry in WalkDir::new(self.source.0).min_depth(1).max_depth(1).sort_by_file_name() {
            let entry = entry.map_err(|cause| self.source.failed(cause))?;
            let extension = entry.path().extension().unwrap_or_default();
            if !is_hidden(&entry) && extensions.iter().any(|known| extension == *known) {
                sources.push(entry.into_path());
            }
        }
        Ok(sources)
    }
}

/// The folder from `botliga new` that `path` is, or whose bot file it is.
pub fn bot_folder_at(path: &Path) -> Option<&Path> {
    BotFolder::at(path).map(|folder| folder.source.0)
}

/// The game that `botliga new` made this folder for, as the title of its README says.
pub fn game_of_starter(path: &Path) -> Option<GameKind> {
    let readme = typed_file::read_text(&bot_folder_at(path)?.join("README.md")).ok()?;
    readme.lines().next()?.strip_prefix("# A Botliga bot for ")?.parse().ok()
}

fn is_hidden(entry: &DirEntry) -> bool {
    entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
}
