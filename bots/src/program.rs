//! From the word `BOT` on a command line to something that can be run.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use botliga_games::GameKind;
use botliga_games::text::{plain_name, quoted, suggestion};

use crate::build_cache::BuildFolder;
use crate::code::language_of;
use crate::files::Links;
use crate::files::paths::extension_of;
use crate::local_build::LocalBuild;
use crate::{Findings, FoundBot, HandIn, HandInError};

#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error("{} is not a house bot ({house_bots}), a file or a command{hint}", quoted(.word))]
    Unknown { word: String, house_bots: String, hint: String },
    #[error("{word}: {problem}")]
    NotABot { word: String, problem: HandInError },
    #[error("{file} needs `{tool}`, which is not on the PATH; install it")]
    MissingTool { file: String, tool: &'static str },
    #[error("{file} does not compile:\n{output}")]
    Compile { file: String, output: String },
    #[error("cannot prepare {0}: {1}")]
    Io(String, io::Error),
}

/// Who plays a seat.
#[derive(Clone, Debug)]
pub enum Bot {
    /// By name, since each game has its own `greedy`.
    House(&'static str),
    Program(Program),
}

#[derive(Clone, Debug)]
pub struct Program {
    pub name: String,
    /// What was found in its files.
    pub findings: Box<Findings>,
    pub(crate) launch: Launch,
    /// Variables that it gets besides ours.
    pub(crate) environment: Vec<(&'static str, String)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Launch {
    Direct {
        executable: PathBuf,
        arguments: Vec<OsString>,
        /// `None` is the caller's.
        folder: Option<PathBuf>,
        /// The folder that its files are run from. A lone executable has none.
        sources: Option<PathBuf>,
        /// Keeps the build from being removed.
        _build: Option<Arc<BuildFolder>>,
    },
    Shell(String),
    Exact(Invocation),
}

/// A command that can be run many times.
#[derive(Clone, Debug)]
pub struct Invocation {
    pub executable: PathBuf,
    pub arguments: Vec<OsString>,
    pub folder: PathBuf,
    pub keeps_environment: bool,
}

impl Invocation {
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments).current_dir(&self.folder);
        if !self.keeps_environment {
            command.env_clear();
        }
        command
    }
}

impl Bot {
    /// Finds what `word` names, among the house bots of `games` first. It builds what needs it.
    pub fn resolve(word: &str, games: &[GameKind]) -> Result<Self, BotError> {
        let house_bots = GameKind::house_bots_of(games);
        if let Some(name) = house_bots.iter().find(|name| **name == word) {
            return Ok(Self::House(name));
        }
        if Path::new(word).exists() {
            return Program::from_path(Path::new(word)).map(Self::Program);
        }
        Program::from_command_line(word).map(Self::Program).ok_or_else(|| BotError::Unknown {
            word: word.to_owned(),
            hint: suggestion(word, house_bots.iter().copied()),
            house_bots: house_bots.join(", "),
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::House(name) => name,
            Self::Program(program) => &program.name,
        }
    }
}

impl Program {
    pub fn new(name: String, invocation: Invocation) -> Self {
        Self::launched_by(name, Launch::Exact(invocation))
    }

    fn launched_by(name: String, launch: Launch) -> Self {
        Self { name, findings: Box::default(), launch, environment: Vec::new() }
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = match &self.launch {
            Launch::Direct { executable, arguments, folder, .. } => {
                let mut command = Command::new(executable);
                command.args(arguments);
                if let Some(folder) = folder {
                    command.current_dir(folder);
                }
                command
            }
            Launch::Shell(line) => shell_command(line),
            Launch::Exact(invocation) => invocation.command(),
        };
        if cfg!(windows) {
            // Otherwise Python reads and writes pipes in the system's old code page.
            command.env("PYTHONUTF8", "1");
        }
        command.envs(self.environment.iter().cloned());
        command
    }

    fn from_path(given: &Path) -> Result<Self, BotError> {
        let file_name = given.file_name().unwrap_or_default().to_string_lossy();
        let is_known =
            language_of(&file_name).is_some() || matches!(&*extension_of(&file_name), "sh" | "zip");
        // The system knows best what it can execute.
        if !is_known && let Ok(executable) = which::which(Path::new(".").join(given)) {
            let launch = Launch::Direct {
                executable,
                arguments: Vec::new(),
                folder: None,
                sources: None,
                _build: None,
            };
            return Ok(Self::launched_by(name_of(given), launch));
        }
        let found = HandIn::at(given, Links::Follow).and_then(HandIn::find_bot);
        let word = given.display().to_string();
        let found = found.map_err(|problem| BotError::NotABot { word, problem })?;
        let launch = LocalBuild::new(given, &found).prepare()?;
        let program = Self::launched_by(name_of_found(given, &found), launch);
        Ok(Self { findings: found.findings.into(), ..program })
    }

    /// `None` if the line plainly starts with no command. The shell judges anything subtler.
    fn from_command_line(line: &str) -> Option<Self> {
        let first = line.split_whitespace().next()?;
        let is_shell_syntax = ["cd", "exec", "while", "for", "if", ".", "source"].contains(&first)
            || first.contains(['=', '"', '\'', '$', '~', '(', '%', '\\']);
        if !is_shell_syntax && which::which(first).is_err() {
            return None;
        }
        let words = command_words(line);
        let script = words.iter().skip(1).find(|word| Path::new(word).is_file());
        let name = name_of(Path::new(script.or(words.first()).map_or(first, String::as_str)));
        Some(Self::launched_by(name, Launch::Shell(line.to_owned())))
    }
}

/// The words of a command line, with their quotes taken off.
pub(crate) fn command_words(line: &str) -> Vec<String> {
    // On Windows a backslash is part of a path, and escapes nothing.
    let line = if cfg!(windows) { &line.replace('\\', "/") } else { line };
    shlex::split(line).unwrap_or_default()
}

/// The game that the bot at `path` says it plays.
pub fn game_of_bot(path: &Path) -> Option<GameKind> {
    HandIn::at(path, Links::Follow).ok()?.find_bot().ok()?.findings.game?.parse().ok()
}

/// A folder gives its own name, even if it was given as `.` or by its bot file.
fn name_of_found(given: &Path, found: &FoundBot) -> String {
    if found.is_lone_file || (given.is_file() && found.folder.is_none()) {
        return name_of(given);
    }
    let folder = if given.is_dir() { Some(given) } else { found.folder.as_deref() };
    let folder = folder.and_then(|folder| folder.canonicalize().ok()).unwrap_or_default();
    plain_name(&folder.file_name().unwrap_or_default().to_string_lossy(), "bot")
}

fn name_of(path: &Path) -> String {
    plain_name(&path.file_stem().unwrap_or_default().to_string_lossy(), "bot")
}

#[cfg(not(windows))]
fn shell_command(line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.arg("-c").arg(line);
    command
}

#[cfg(windows)]
fn shell_command(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.args(["/S", "/C"]).raw_arg(format!("\"{line}\""));
    command
}
