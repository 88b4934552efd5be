//! Builds a bot on its author's computer. It runs from its own files where it can, so that errors
//! and debuggers point at them, and otherwise from a repaired copy in the cache.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use crate::build_cache::BuildFolder;
use crate::entry::check_path;
use crate::files::{MAX_INNER_ZIP_BYTES, litter};
use crate::program::Launch;
use crate::recipe::Place;
use crate::toolchain::{self, compiler_message};
use crate::{BUILD_FOLDER, BotError, FoundBot, Language, Recipe, Start, Step};

const MAX_COPY_BYTES: u64 = MAX_INNER_ZIP_BYTES;
/// A larger file is taken to be unchanged if its size and its time are.
const MAX_HASHED_FILE_BYTES: u64 = 1 << 20;

pub(crate) struct LocalBuild<'a> {
    /// The file or folder as the user named it.
    given: &'a Path,
    bot: &'a FoundBot,
    recipe: Recipe,
    /// The bot's own folder, if its files are used where they are.
    own_folder: Option<PathBuf>,
}

/// Where a recipe's relative paths lead.
struct Folders {
    sources: PathBuf,
    build: PathBuf,
}

impl<'a> LocalBuild<'a> {
    pub fn new(given: &'a Path, bot: &'a FoundBot) -> Self {
        let recipe = Recipe::new(&bot.tree, &bot.main, Place::AuthorsComputer);
        let folder = bot.folder.as_ref().and_then(|folder| std::path::absolute(folder).ok());
        let is_in_node_project = |folder: &PathBuf| {
            matches!(bot.findings.main, Some((_, Start::Program(Language::JavaScript))))
                && bot.is_lone_file
                && folder.ancestors().any(|above| above.join("package.json").exists())
        };
        let own_folder = folder.filter(|folder| !bot.is_repaired || is_in_node_project(folder));
        Self { given, bot, recipe, own_folder }
    }

    pub fn prepare(&self) -> Result<Launch, BotError> {
        let needs_cache = self.own_folder.is_none() || !self.recipe.build.is_empty();
        let whole_folder = self.bot.folder.as_deref().filter(|_| !self.bot.is_lone_file);
        let key = whole_folder.unwrap_or(self.given);
        let cache = needs_cache.then(|| BuildFolder::claim(key, &self.state()?));
        let cache = cache.transpose().map_err(|cause| self.failed(cause))?;
        let build = cache.as_ref().map(|cache| cache.path.clone()).unwrap_or_default();
        let sources = self.own_folder.clone().unwrap_or_else(|| build.join("bot"));
        let folders = Folders { sources, build };
        match &cache {
            Some(_) if self.is_up_to_cargo() => self.build(&folders)?,
            Some(cache) => {
                cache.build_once(|| self.build(&folders)).map_err(|it| self.failed(it))??
            }
            None => {}
        }
        let run = &self.recipe.run;
        let mut arguments: Vec<OsString> = run.words.iter().map(|it| folders.resolve(it)).collect();
        let executable = match run.tool {
            Some(tool) => self.find(tool)?,
            None if cfg!(windows) && self.is_up_to_cargo() => {
                copy_to_run(arguments.remove(0).as_ref()).map_err(|cause| self.failed(cause))?
            }
            None => arguments.remove(0).into(),
        };
        let folder = whole_folder.and_then(|folder| std::path::absolute(folder).ok());
        let folder = (!self.bot.is_lone_file).then(|| folder.unwrap_or(folders.sources.clone()));
        let sources = Some(folders.sources);
        Ok(Launch::Direct { executable, arguments, folder, sources, _build: cache.map(Arc::new) })
    }

    /// Cargo knows best what has changed, since a dependency may be outside the folder.
    fn is_up_to_cargo(&self) -> bool {
        self.own_folder.is_some() && self.recipe.tools().any(|tool| tool == toolchain::CARGO)
    }

    /// A name that changes whenever the build might.
    fn state(&self) -> io::Result<String> {
        if self.is_up_to_cargo() {
            return Ok("cargo".to_owned());
        }
        let mut hasher = blake3::Hasher::new();
        let mut add = |part: &[u8]| {
            hasher.update(blake3::hash(part).as_bytes());
        };
        add(format!("{:?}", self.recipe).as_bytes());
        if self.bot.is_lone_file && self.own_folder.is_some() {
            // It may include a header from any folder.
            add(format!("{:?}", SystemTime::now()).as_bytes());
        }
        if self.own_folder.is_none() && self.bot.tree.total_bytes() > MAX_COPY_BYTES {
            let limit_mb = MAX_COPY_BYTES >> 20;
            return Err(io::Error::other(format!("it needs a copy, and is over {limit_mb} MB")));
        }
        for (path, file) in self.bot.tree.files.iter().filter(|it| !litter::is_document(it.0)) {
            add(path.as_bytes());
            match file.disk_path().filter(|_| file.bytes > MAX_HASHED_FILE_BYTES) {
                Some(large) => {
                    add(format!("{:?}", (file.bytes, large.metadata()?.modified())).as_bytes())
                }
                None => add(&file.read(path).map_err(io::Error::other)?),
            }
        }
        Ok(hasher.finalize().to_hex()[..16].to_owned())
    }

    fn build(&self, folders: &Folders) -> Result<(), BotError> {
        if self.own_folder.is_none() {
            self.write_copy(&folders.sources).map_err(|cause| self.failed(cause))?;
        }
        fs::create_dir_all(folders.build.join(BUILD_FOLDER)).map_err(|cause| self.failed(cause))?;
        self.recipe.build.iter().try_for_each(|step| self.run_compiler(step, folders))
    }

    fn write_copy(&self, folder: &Path) -> io::Result<()> {
        for (name, file) in &self.bot.tree.files {
            check_path(name).map_err(io::Error::other)?;
            write_runnable(&folder.join(name), &file.read(name).map_err(io::Error::other)?)?;
        }
        Ok(())
    }

    fn run_compiler(&self, step: &Step, folders: &Folders) -> Result<(), BotError> {
        let mut command = Command::new(self.find(step.tool.expect("a build step has a tool"))?);
        // Sources keep their short paths, which the compiler repeats in its messages.
        let word = |it: &String| if it.starts_with("./") { it.into() } else { folders.resolve(it) };
        command.args(step.words.iter().map(word)).current_dir(&folders.sources);
        let outcome = command.stdin(Stdio::null()).output().map_err(|cause| self.failed(cause))?;
        if outcome.status.success() {
            return Ok(());
        }
        // Microsoft's compiler prints its errors to stdout.
        let output = compiler_message(&[outcome.stderr, outcome.stdout].concat());
        Err(BotError::Compile { file: self.name(), output })
    }

    fn find(&self, tool: toolchain::Tool) -> Result<PathBuf, BotError> {
        toolchain::locate(tool)
            .ok_or_else(|| BotError::MissingTool { file: self.name(), tool: tool[0] })
    }

    fn failed(&self, cause: io::Error) -> BotError {
        BotError::Io(self.name(), cause)
    }

    fn name(&self) -> String {
        // `.` and `..` would read badly in a sentence.
        let resolved = self.given.canonicalize().ok().filter(|_| self.given.file_name().is_none());
        resolved.as_deref().unwrap_or(self.given).display().to_string()
    }
}

/// Windows cannot replace a program while it runs. So a copy runs, and Cargo can build again.
fn copy_to_run(program: &Path) -> io::Result<PathBuf> {
    let (content, copies) = (fs::read(program)?, program.with_file_name("copies"));
    let copy = copies.join(toolchain::program_name(&blake3::hash(&content).to_hex()[..16]));
    if !copy.exists() {
        // The copies that still run cannot be removed, and stay until the next build.
        for old in fs::read_dir(&copies).into_iter().flatten().flatten() {
            let _ = fs::remove_file(old.path());
        }
        write_runnable(&copy, &content)?;
    }
    Ok(copy)
}

/// Writes a file and its folders. It may be run, since a zip may not say which files are programs.
pub(crate) fn write_runnable(path: &Path, content: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, content)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

impl Folders {
    fn resolve(&self, word: &str) -> OsString {
        match word.strip_prefix("./") {
            Some(path) => self.sources.join(path).into(),
            None if word.split('/').next() == Some(BUILD_FOLDER) => self.build.join(word).into(),
            None => word.into(),
        }
    }
}
