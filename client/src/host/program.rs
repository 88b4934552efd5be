//! From the word `BOT` on a command line to something that can be run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use botliga_games::GameKind;
use botliga_games::text::{plain, plain_name, quoted, suggestion};

const MAX_COMPILER_LINES: usize = 60;

/// How a source file becomes a process.
enum Recipe {
    Interpret(&'static [&'static str]),
    /// The compilers to look for, and the flags that follow the source.
    Compile(&'static [&'static str], &'static [&'static str]),
}

fn recipe(extension: &str) -> Option<Recipe> {
    // On Windows `python3` may be only a shortcut to the shop.
    const PYTHONS: &[&str] = if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };
    Some(match extension {
        "py" => Recipe::Interpret(PYTHONS),
        "js" | "mjs" | "cjs" => Recipe::Interpret(&["node"]),
        "java" => Recipe::Interpret(&["java"]),
        "sh" => Recipe::Interpret(&["bash", "sh"]),
        "c" => Recipe::Compile(&["cc", "gcc", "clang"], &["-O2", "-lm"]),
        "cpp" | "cc" | "cxx" => Recipe::Compile(&["c++", "g++", "clang++"], &["-O2", "-std=c++17"]),
        "rs" => Recipe::Compile(&["rustc"], &["-O", "--edition=2021", "--crate-name=bot"]),
        _ => return None,
    })
}

#[derive(Debug, thiserror::Error)]
pub enum BotError {
    #[error("{} is not a house bot ({house_bots}), a file or a command{hint}", quoted(.word))]
    Unknown { word: String, house_bots: String, hint: String },
    #[error("cannot tell how to run {0}; give the command in quotes, as in \"ruby bot.rb\"")]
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
enum Launch {
    Direct(PathBuf, Vec<OsString>),
    Shell(String),
}

impl Bot {
    /// Finds what `word` names, among the house bots of `games` first. It compiles a source file.
    pub fn resolve(word: &str, games: &[GameKind]) -> Result<Self, BotError> {
        let mut house_bots: Vec<&str> = Vec::new();
        for name in games.iter().flat_map(|game| game.house_bots()) {
            if !house_bots.contains(&name) {
                house_bots.push(name);
            }
        }
        if let Some(name) = house_bots.iter().find(|name| **name == word) {
            return Ok(Self::House(name));
        }
        if Path::new(word).exists() {
            return Program::from_file(Path::new(word)).map(Self::Program);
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
    pub(super) fn command(&self) -> Command {
        match &self.launch {
            Launch::Direct(executable, arguments) => {
                let mut command = Command::new(executable);
                command.args(arguments);
                command
            }
            Launch::Shell(line) => shell_command(line),
        }
    }

    fn from_file(given: &Path) -> Result<Self, BotError> {
        let file = given.display().to_string();
        let path = std::path::absolute(given).map_err(|cause| BotError::Io(file.clone(), cause))?;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let find = |tools: &[&'static str]| {
            let found = tools.iter().find_map(|tool| which::which(tool).ok());
            found.ok_or_else(|| BotError::MissingTool { file: file.clone(), tool: tools[0] })
        };
        let launch = match recipe(&extension) {
            Some(Recipe::Interpret(tools)) => Launch::Direct(find(tools)?, vec![path.into()]),
            Some(Recipe::Compile(tools, flags)) => {
                Launch::Direct(compile(&find(tools)?, given, flags)?, Vec::new())
            }
            None if which::which(&path).is_ok() => Launch::Direct(path, Vec::new()),
            None => return Err(BotError::UnknownKind(file)),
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

/// Compiles each time, since a header beside the source may have changed.
fn compile(compiler: &Path, source: &Path, flags: &[&str]) -> Result<PathBuf, BotError> {
    let file = source.display().to_string();
    let failed = |cause| BotError::Io(file.clone(), cause);
    let cache = dirs::cache_dir().ok_or_else(|| io::Error::other("this user has no cache folder"));
    let folder = cache.map_err(failed)?.join("botliga").join("bots");
    fs::create_dir_all(&folder).map_err(failed)?;
    let source_key =
        blake3::hash(source.canonicalize().map_err(failed)?.as_os_str().as_encoded_bytes());
    let path_of = |stem: String| folder.join(stem + std::env::consts::EXE_SUFFIX);
    let executable = path_of(source_key.to_hex()[..16].to_owned());
    // Renamed into place, so that another run never starts a half-written program.
    let unfinished = path_of(format!("building-{}", std::process::id()));

    let mut command = Command::new(compiler);
    command.arg(Path::new(".").join(source)).args(flags).arg("-o").arg(&unfinished);
    let outcome = command.stdin(Stdio::null()).output().map_err(failed)?;
    if !outcome.status.success() {
        let text = String::from_utf8_lossy(&outcome.stderr);
        let lines: Vec<String> =
            text.lines().take(MAX_COMPILER_LINES).map(|l| plain(l, 400)).collect();
        return Err(BotError::Compile { file, output: lines.join("\n") });
    }
    fs::rename(&unfinished, &executable).map_err(failed)?;
    Ok(executable)
}
