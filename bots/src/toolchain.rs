//! Finds compilers and interpreters, and runs a compiler.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{fs, io};

use botliga_games::text::plain;

use crate::BotError;

const MAX_COMPILER_LINES: usize = 60;

/// The names under which a tool may be installed, the usual one first.
pub type Tool = &'static [&'static str];

// On Windows `python3` may be only a shortcut to the shop.
pub(crate) const PYTHON: Tool =
    if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };
pub(crate) const NODE: Tool = &["node"];
pub(crate) const JAVA: Tool = &["java"];
pub(crate) const SHELL: Tool = &["bash", "sh"];
pub(crate) const JAVAC: Tool = &["javac"];
pub(crate) const CARGO: Tool = &["cargo"];

pub(crate) const JAVAC_FLAGS: [&str; 2] = ["-encoding", "UTF-8"];
/// A team is up to eleven machines, and the default collector gives each a pool of threads.
pub(crate) const JAVA_COLLECTOR: &str = "-XX:+UseSerialGC";
pub(crate) const JAVA_MAIN_CLASS: &str = "BotligaMain";
pub(crate) const CARGO_BUILD: [&str; 4] = ["build", "--quiet", "--color=never", "--bin=bot"];
pub(crate) const CPP_EXTENSIONS: &[&str] = &["cpp", "cc", "cxx"];

/// A compiler that takes sources, then these flags, then `-o` and a file.
#[derive(Clone, Copy)]
pub(crate) struct Compiler(pub Tool, pub &'static [&'static str]);

pub(crate) const C: Compiler = Compiler(&["cc", "gcc", "clang"], &["-O2", "-lm"]);
pub(crate) const CPP: Compiler = Compiler(&["c++", "g++", "clang++"], &["-O2", "-std=c++17"]);
pub(crate) const RUSTC: Compiler =
    Compiler(&["rustc"], &["-O", "--edition=2021", "--crate-name=bot"]);

/// A bot's file or folder, as the user named it.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a>(pub &'a Path);

impl Source<'_> {
    pub fn failed(self, cause: impl Into<io::Error>) -> BotError {
        BotError::Io(self.name(), cause.into())
    }

    pub fn absolute(self) -> Result<PathBuf, BotError> {
        std::path::absolute(self.0).map_err(|cause| self.failed(cause))
    }

    pub fn find(self, tool: Tool) -> Result<PathBuf, BotError> {
        let found = tool.iter().find_map(|name| which::which(name).ok());
        found.ok_or_else(|| BotError::MissingTool { file: self.name(), tool: tool[0] })
    }

    /// This bot's own place in the user's cache folder.
    pub fn build_folder(self) -> Result<PathBuf, BotError> {
        let create = || {
            let cache =
                dirs::cache_dir().ok_or(io::Error::other("this user has no cache folder"))?;
            let key = blake3::hash(self.0.canonicalize()?.as_os_str().as_encoded_bytes());
            let folder = cache.join("botliga").join("builds").join(&key.to_hex()[..16]);
            fs::create_dir_all(&folder).map(|()| folder)
        };
        create().map_err(|cause| self.failed(cause))
    }

    /// Compiles `files` into `executable`.
    pub fn compile(
        self,
        Compiler(tool, flags): Compiler,
        files: &[PathBuf],
        executable: &Path,
    ) -> Result<(), BotError> {
        // Renamed into place, so that another run never starts a half-written program.
        let unfinished = executable.with_file_name(program_name(&std::process::id().to_string()));
        let mut command = Command::new(self.find(tool)?);
        // With `./` in front, no file's name is taken for a flag.
        command.args(files.iter().map(|file| Path::new(".").join(file)));
        self.run_compiler(command.args(flags).arg("-o").arg(&unfinished))?;
        fs::rename(&unfinished, executable).map_err(|cause| self.failed(cause))
    }

    pub fn run_compiler(self, command: &mut Command) -> Result<(), BotError> {
        let outcome = command.stdin(Stdio::null()).output().map_err(|cause| self.failed(cause))?;
        if outcome.status.success() {
            return Ok(());
        }
        Err(BotError::Compile { file: self.name(), output: compiler_message(&outcome.stderr) })
    }

    fn name(self) -> String {
        // `.` and `..` would read badly in a sentence.
        let resolved = self.0.canonicalize().ok().filter(|_| self.0.file_name().is_none());
        resolved.as_deref().unwrap_or(self.0).display().to_string()
    }
}

/// The beginning of what a compiler printed, as plain text.
pub fn compiler_message(printed: &[u8]) -> String {
    let text = String::from_utf8_lossy(printed);
    let lines: Vec<String> =
        text.lines().take(MAX_COMPILER_LINES).map(|line| plain(line, 400)).collect();
    lines.join("\n")
}

pub(crate) fn program_name(stem: &str) -> String {
    format!("{stem}{}", std::env::consts::EXE_SUFFIX)
}
