//! From the word `BOT` on a command line to something that can be run.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use botliga_games::GameKind;
use botliga_games::text::{plain_name, quoted, suggestion};

use crate::folder::BotFolder;
use crate::toolchain::{self, Compiler, Source, Tool, program_name};

/// How a source file becomes a process.
pub(crate) enum Treatment {
    Interpret(Tool),
    Compile(Compiler),
}

pub(crate) fn treatment(extension: &str) -> Option<Treatment> {
    Some(match extension {
        "py" => Treatment::Interpret(toolchain::PYTHON),
        "js" | "mjs" | "cjs" => Treatment::Interpret(toolchain::NODE),
        "java" => Treatment::Interpret(toolchain::JAVA),
        "sh" => Treatment::Interpret(toolchain::SHELL),
        "c" => Treatment::Compile(toolchain::C),
        "cpp" | "cc" | "cxx" => Treatment::Compile(toolchain::CPP),
        "rs" => Treatment::Compile(toolchain::RUSTC),
        _ => return None,
    })
}

#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error("{} is not a house bot ({house_bots}), a file or a command{hint}", quoted(.word))]
    Unknown { word: String, house_bots: String, hint: String },
    #[error(
        "cannot tell how to run {0}; give a folder that `botliga new` made, a source file, \
         or the command in quotes, as in \"ruby bot.rb\""
    )]
    UnknownKind(String),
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
    launch: Launch,
}

#[derive(Clone, Debug)]
pub(crate) enum Launch {
    Direct(PathBuf, Vec<OsString>),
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
        Self { name, launch: Launch::Exact(invocation) }
    }

    pub(crate) fn command(&self) -> Command {
        match &self.launch {
            Launch::Direct(executable, arguments) => {
                let mut command = Command::new(executable);
                command.args(arguments);
                command
            }
            Launch::Shell(line) => shell_command(line),
            Launch::Exact(invocation) => invocation.command(),
        }
    }

    fn from_path(given: &Path) -> Result<Self, BotError> {
        if let Some(folder) = BotFolder::at(given) {
            return Ok(Self { name: plain_name(&folder.name(), "bot"), launch: folder.prepare()? });
        }
        let source = Source(given);
        let path = source.absolute()?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let launch = match treatment(&extension).filter(|_| !path.is_dir()) {
            Some(Treatment::Interpret(tool)) => {
                Launch::Direct(source.find(tool)?, vec![path.into()])
            }
            // Each time, since a header beside the source may have changed.
            Some(Treatment::Compile(compiler)) => {
                let executable = source.build_folder()?.join(program_name("bot"));
                source.compile(compiler, &[given.to_owned()], &executable)?;
                Launch::Direct(executable, Vec::new())
            }
            None if which::which(&path).is_ok() => Launch::Direct(path, Vec::new()),
            None => return Err(BotError::UnknownKind(given.display().to_string())),
        };
        Ok(Self { name: name_of(given), launch })
    }

    /// `None` if the line plainly starts with no command. The shell judges anything subtler.
    fn from_command_line(line: &str) -> Option<Self> {
        let first = line.split_whitespace().next()?;
        let is_shell_syntax = ["cd", "exec", "while", "for", "if", ".", "source"].contains(&first)
            || first.contains(['=', '"', '\'', '$', '~', '(', '%', '\\']);
        if !is_shell_syntax && which::which(first).is_err() {
            return None;
        }
        let mut words = line.split_whitespace().skip(1).map(|word| word.trim_matches(['"', '\'']));
        let script = words.find(|word| Path::new(word).is_file());
        Some(Self {
            name: name_of(Path::new(script.unwrap_or(first))),
            launch: Launch::Shell(line.to_owned()),
        })
    }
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
