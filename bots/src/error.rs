//! Why some files cannot be taken as a bot. Each message names the remedy.

use std::io;
use std::path::{Path, PathBuf};

use botliga_games::text::{plain, quoted};

use crate::entry::{MAX_ENTRY_BYTES, MAX_ENTRY_FILES, MAX_PATH_BYTES};
use crate::files::{MAX_FOLDER_DEPTH, MAX_LISTED_FILES, MAX_ZIP_DEPTH};
use crate::remark::{file_list, shown};
use crate::{MANIFEST, START_SCRIPT};

#[derive(Debug, thiserror::Error)]
pub enum HandInError {
    #[error("{} is not a house bot ({house_bots}) or a file{hint}", quoted(.word))]
    Unknown { word: String, house_bots: String, hint: String },
    #[error(
        "cannot tell how to run it: {}; give a folder that `botliga new` made, a source file that \
         defines `bl_act` or reads its input, a folder with a {START_SCRIPT}, or a command in quotes",
        what_is_there(.files)
    )]
    NoBot { files: Vec<String> },
    #[error("cannot tell how to run {}: {remedy}", shown(.file))]
    WrongFormat { file: String, remedy: &'static str },
    #[error(
        "cannot tell which is the bot: {}; keep only one, or add a file {MANIFEST} that says \
         {{\"main\": \"{}\"}}",
        file_list(.candidates),
        plain(.candidates.first().map_or("", String::as_str), MAX_PATH_BYTES)
    )]
    Ambiguous { candidates: Vec<String> },
    #[error("{}: {problem}", shown(.path))]
    Manifest { path: String, problem: String },
    #[error(
        "it has {files} files, and an entry may have {MAX_ENTRY_FILES} files; most are in {}",
        file_list(.fullest)
    )]
    TooManyFiles { files: usize, fullest: Vec<String> },
    #[error(
        "it has {:.1} MB, and an entry may have {} MB; the largest files are {}",
        *.bytes as f64 / f64::from(1 << 20),
        MAX_ENTRY_BYTES >> 20,
        file_list(.largest)
    )]
    TooLarge { bytes: u64, largest: Vec<String> },
    #[error("the folder has more than {MAX_LISTED_FILES} files, which is too many to look at")]
    FolderTooFull,
    #[error("the file name {} {problem}", quoted(.name))]
    FileName { name: String, problem: NameProblem },
    #[error("two files or folders are called {}; rename one", quoted(.0))]
    Clash(String),
    #[error("{} {problem}", shown(.name))]
    Zip { name: String, problem: ZipProblem },
    #[error(
        "it has {} at its top, so it seems to be one bot and not a class; enter it with \
         `botliga league add`, or take that file out",
        shown(.0)
    )]
    NotAClass(String),
    #[error("it holds no hand-ins")]
    EmptyClass,
    #[error("it holds {found} hand-ins, and a class may have {limit}")]
    ClassTooLarge { found: usize, limit: usize },
    #[error("this entry needs `{0}`, which the league's host lacks")]
    MissingTool(&'static str),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: io::Error },
}

#[derive(Debug, thiserror::Error)]
pub enum NameProblem {
    #[error("is longer than {MAX_PATH_BYTES} bytes")]
    TooLong,
    #[error("is inside more than {MAX_FOLDER_DEPTH} folders")]
    TooDeep,
    #[error("holds a control character, a backslash or a colon")]
    OddCharacter,
    #[error("must be a relative path that stays in its folder")]
    LeadsOut,
    #[error("must be a relative path whose parts neither begin nor end with a dot")]
    OddPart,
    #[error("is where the build goes")]
    Reserved,
}

#[derive(Debug, thiserror::Error)]
pub enum ZipProblem {
    #[error("is damaged, or is not a zip file; make the zip again")]
    Damaged,
    #[error("has a password; make the zip again without one")]
    Encrypted,
    #[error("is packed in an unusual way; make the zip again with the method Deflate")]
    UnknownMethod,
    #[error("is over the limit of {limit_mb} MB for zips; leave out what the bot does not need")]
    TooLarge { limit_mb: u64 },
    #[error("is over the limit of {limit} files; leave out what the bot does not need")]
    TooManyFiles { limit: usize },
    #[error("is inside {MAX_ZIP_DEPTH} other zips, which is too deep; zip the bot's folder once")]
    TooDeep,
}

fn what_is_there(files: &[String]) -> String {
    if files.is_empty() {
        return "it has no files".to_owned();
    }
    format!("there is no bot in {}", file_list(files))
}

pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> HandInError {
    |cause| HandInError::File { path: path.to_owned(), cause }
}
