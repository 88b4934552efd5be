//! The one answer to "what is this bot?", for a file, a folder, a zip or an upload.

mod candidates;
mod lone_file;
mod repairs;

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

pub(crate) use candidates::is_in_starter;
use candidates::{Choice, Chooser, is_unchanged_starter};
use lone_file::{keep_imports, with_neighbours};
pub use repairs::for_a_shell;
use repairs::{Repairs, restore_names};

use crate::code::{Sources, language_of};
use crate::entry::{MAX_ENTRY_BYTES, check_path};
use crate::files::paths::{self, extension_of, name_of, stem_of};
use crate::files::{File, FileTree, Links, MAX_ZIP_DEPTH, ZipLimits, litter};
use crate::manifest::Manifest;
use crate::{Findings, HandInError, Language, Reason, Remark, ZipProblem};

const EXECUTABLE_MARKS: [&[u8]; 2] = [b"\x7fELF", b"#!"];
/// Files that people hand in instead of a bot, by their endings, and what to do about each.
const REMEDIES: [(&[&str], &str); 5] = [
    (&["7z", "rar", "tar", "gz", "tgz", "xz"], "only zips are opened; unpack it, or make a zip"),
    (&["ipynb"], "it is a notebook; export it as a .py file that defines `bl_act`"),
    (&["class", "jar", "exe", "pyc"], "it is compiled; hand in the source files"),
    (&["ts"], "it is TypeScript; compile it, and hand in the .js file"),
    (&["html", "url"], "it is a web page or a link; hand in the source files themselves"),
];

type Result<T> = std::result::Result<T, HandInError>;

/// Files as somebody gave them, which may hold a bot.
#[derive(Clone)]
pub struct HandIn {
    tree: FileTree,
    /// The folder on the disk that `tree` lists, if it lists one.
    folder: Option<PathBuf>,
    /// A source file that was given by itself. `tree` lists its neighbours too.
    lone_file: Option<String>,
    zip_limits: ZipLimits,
}

/// How a bot's main file is started.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// It has a function, which a main loop calls.
    Function(Language),
    Program(Language),
    ShellScript,
    Executable,
}

/// A bot that has been found in a hand-in, with only the files that belong to it.
pub struct FoundBot {
    pub findings: Findings,
    pub(crate) tree: FileTree,
    pub(crate) main: String,
    /// The folder on the disk that `tree` comes from.
    pub(crate) folder: Option<PathBuf>,
    /// Some files differ from those in `folder`.
    pub(crate) is_repaired: bool,
    pub(crate) is_lone_file: bool,
}

impl HandIn {
    /// A starter's bot file stands for its folder. Another file brings only the sources it uses.
    pub fn at(path: &Path, links: Links) -> Result<Self> {
        let (parent, name) = folder_and_name(path);
        let is_bot_file = path.is_file() && is_in_starter(&name, |it| parent.join(it).is_file());
        if path.is_dir() || is_bot_file {
            let folder = if is_bot_file { parent } else { path };
            let tree = FileTree::of_folder(folder, links, |_| true)?;
            return Ok(Self { folder: Some(folder.to_owned()), ..Self::of_tree(tree) });
        }
        if !path.is_file() {
            let remedy = "it is neither a file nor a folder";
            return Err(HandInError::WrongFormat { file: name, remedy });
        }
        let file = File::on_disk(path)?;
        if extension_of(&name) == "zip" {
            return Ok(Self::of_tree(FileTree::of_zip(&name, &file)?));
        }
        let tree = with_neighbours(&name, file, parent, links);
        Ok(Self { folder: Some(parent.to_owned()), lone_file: Some(name), ..Self::of_tree(tree) })
    }

    /// A file's name, and a tree of it and the sources that it imports, all unchanged.
    pub(crate) fn file_with_imports(path: &Path) -> Result<(String, FileTree)> {
        let (parent, name) = folder_and_name(path);
        let mut tree = with_neighbours(&name, File::on_disk(path)?, parent, Links::LeaveOut);
        keep_imports(&mut tree, &name);
        Ok((name, tree))
    }

    /// An upload. Names are relative paths.
    pub fn of_files(files: Vec<(String, Vec<u8>)>) -> Result<Self> {
        Ok(Self {
            zip_limits: ZipLimits::FOR_UPLOADS,
            ..Self::of_tree(FileTree::in_memory(files)?)
        })
    }

    pub(crate) fn of_tree(tree: FileTree) -> Self {
        Self { tree, folder: None, lone_file: None, zip_limits: ZipLimits::USUAL }
    }

    pub fn find_bot(mut self) -> Result<FoundBot> {
        let is_lone_file = self.lone_file.is_some();
        let (choice, has_moved_files) = match self.lone_file.take() {
            Some(main) => (self.keep_what_it_uses(main)?, false),
            None => self.choose()?,
        };
        let Self { mut tree, folder, .. } = self;
        let Choice { main: given_main, top, remark } = choice;
        let main = paths::within(&top, &given_main).unwrap_or(&given_main).to_owned();
        tree.enter(&top);
        let manifest = Manifest::of_folder(&tree, "")?;
        let sources = Sources::scan(&tree);
        let start = start_of(&tree, &sources, &main);
        let mut remarks: Vec<Remark> = remark.into_iter().chain(manifest.remarks).collect();
        remarks.extend(remark_on_code(&sources, &main, start));
        leave_out_unused(&mut tree, &sources, &main);

        let mut repairs = Repairs { tree: &mut tree, sources: &sources, main, is_changed: false };
        repairs.make()?;
        let Repairs { main, is_changed, .. } = repairs;
        let left_out = std::mem::take(&mut tree.left_out);
        Ok(FoundBot {
            findings: Findings {
                main: Some((given_main, start)),
                game: manifest.game,
                remarks,
                left_out,
            },
            tree,
            main,
            folder: folder.filter(|_| !has_moved_files).map(|folder| folder.join(top)),
            is_repaired: is_changed,
            is_lone_file,
        })
    }

    /// Opens zips only while no bot is found, since a bot may have a zip as its data.
    /// Also returns whether the files no longer lie as they do on the disk.
    fn choose(&mut self) -> Result<(Choice, bool)> {
        let (tree, mut has_moved_files) = (&mut self.tree, false);
        let (mut zip_depth, mut unpacked_bytes) = (0, 0);
        loop {
            let mut sources = Sources::scan(tree);
            if restore_names(tree, &sources) {
                (sources, has_moved_files) = (Sources::scan(tree), true);
            }
            let (chooser, zips) = (Chooser { tree, sources: &sources }, tree.zips());
            let by_name = || zips.is_empty().then(|| chooser.choose_by_name()).flatten();
            if let Some(choice) = chooser.choose()?.or_else(by_name) {
                return Ok((choice, has_moved_files));
            }
            match zips.into_iter().next() {
                None => return Err(no_bot_in(tree)),
                Some(name) if zip_depth == MAX_ZIP_DEPTH => {
                    return Err(HandInError::Zip { name, problem: ZipProblem::TooDeep });
                }
                Some(_) => tree.unpack_zips(&mut unpacked_bytes, self.zip_limits)?,
            }
            (zip_depth, has_moved_files) = (zip_depth + 1, true);
        }
    }

    fn keep_what_it_uses(&mut self, main: String) -> Result<Choice> {
        keep_imports(&mut self.tree, &main);
        let is_runnable = language_of(&main).is_some() || extension_of(&main) == "sh";
        if !is_runnable && !is_executable(&self.tree, &main) {
            return Err(no_bot_in(&self.tree));
        }
        let others = self.tree.paths().filter(|path| *path != main).map(String::from);
        let others: Vec<String> = others.collect();
        let remark = (!others.is_empty()).then_some(Remark::TakenAlong(others));
        Ok(Choice { main, top: String::new(), remark })
    }
}

fn folder_and_name(path: &Path) -> (&Path, String) {
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(".".as_ref());
    (parent, path.file_name().unwrap_or_default().to_string_lossy().into_owned())
}

pub(crate) fn start_of(tree: &FileTree, sources: &Sources, main: &str) -> Start {
    let is_starter = is_in_starter(main, |it| tree.has(it)) && !sources.is_only_a_program(main);
    let is_function = is_starter || sources.function_of(main).is_some();
    match language_of(main) {
        Some(language) if is_function => Start::Function(language),
        Some(language) => Start::Program(language),
        None if extension_of(main) == "sh" => Start::ShellScript,
        None => Start::Executable,
    }
}

pub(crate) fn is_executable(tree: &FileTree, path: &str) -> bool {
    let file = tree.files.get(path).filter(|file| file.bytes <= MAX_ENTRY_BYTES as u64);
    let content = file.and_then(|file| file.read(path).ok()).unwrap_or_default();
    EXECUTABLE_MARKS.iter().any(|mark| content.starts_with(mark))
}

fn remark_on_code(sources: &Sources, main: &str, start: Start) -> Option<Remark> {
    if is_unchanged_starter(sources, main) {
        return Some(Remark::UnchangedStarter(main.to_owned()));
    }
    let is_script = matches!(start, Start::Program(language) if language.is_script());
    (is_script && !sources.is_program(main)).then(|| Remark::NoSignOfABot(main.to_owned()))
}

/// Leaves out reports, archives and what a compiler made, unless the code names them.
fn leave_out_unused(tree: &mut FileTree, sources: &Sources, main: &str) {
    let own = sources.of_bot(main);
    let literals =
        own.iter().filter_map(|path| sources.get(path)).flat_map(|it| &it.facts.literals);
    let named: BTreeSet<&str> = literals.map(|literal| name_of(literal)).collect();
    let reason = |path: &str| {
        // A shell script may run any file, but hardly needs a report.
        let is_for_tools = litter::is_build_product(path) || litter::is_archive(path);
        let is_spare = litter::is_document(path) || (is_for_tools && sources.has(main));
        let is_named = named.contains(name_of(path))
            || (litter::is_archive(path) && named.contains(stem_of(path)));
        match check_path(path) {
            _ if path == main => None,
            Err(_) => Some(Reason::OddName),
            Ok(()) => (is_spare && !is_named).then_some(Reason::NotUsed),
        }
    };
    let unused = tree.paths().filter_map(|path| Some((path.to_owned(), reason(path)?)));
    for (path, reason) in unused.collect::<Vec<_>>() {
        tree.leave_out(path, reason);
    }
}

fn no_bot_in(tree: &FileTree) -> HandInError {
    let wrong_format = REMEDIES.iter().find_map(|(endings, remedy)| {
        let file = tree.paths().find(|path| endings.contains(&&*extension_of(path)))?;
        Some(HandInError::WrongFormat { file: file.to_owned(), remedy })
    });
    let link = tree.left_out.iter().find(|it| it.reason == Reason::Link).map(|link| {
        let remedy = "it is a link; put a copy of the file there";
        HandInError::WrongFormat { file: link.path.clone(), remedy }
    });
    let files = || HandInError::NoBot { files: tree.paths().map(String::from).collect() };
    wrong_format.or(link).unwrap_or_else(files)
}

impl fmt::Display for Start {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Function(language) => write!(out, "a function in {}", language.name()),
            Self::Program(language) => write!(out, "a whole program in {}", language.name()),
            Self::ShellScript => out.write_str("a shell script"),
            Self::Executable => out.write_str("an executable"),
        }
    }
}

#[cfg(test)]
mod tests;
