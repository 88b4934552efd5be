//! The compilers and interpreters that bots need.

use std::path::PathBuf;

use botliga_games::text::plain;

const MAX_COMPILER_LINES: usize = 60;

/// The names under which a tool may be installed, the usual one first.
pub type Tool = &'static [&'static str];

// On Windows `python3` may be only a shortcut to the Microsoft Store.
pub(crate) const PYTHON: Tool =
    if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] };
pub(crate) const NODE: Tool = &["node"];
pub(crate) const JAVA: Tool = &["java"];
pub(crate) const JAVAC: Tool = &["javac"];
pub(crate) const JAR: Tool = &["jar"];
pub(crate) const SHELL: Tool = &["bash", "sh"];
pub(crate) const C: Tool = &["cc", "gcc", "clang"];
pub(crate) const CPP: Tool = &["c++", "g++", "clang++"];
pub(crate) const RUSTC: Tool = &["rustc"];
pub(crate) const CARGO: Tool = &["cargo"];

pub(crate) const JAVAC_FLAGS: [&str; 2] = ["-encoding", "UTF-8"];
/// A team is up to eleven Java processes, and the default collector gives each many threads.
pub(crate) const JAVA_COLLECTOR: &str = "-XX:+UseSerialGC";

/// Where a tool is on the PATH.
pub(crate) fn locate(tool: Tool) -> Option<PathBuf> {
    tool.iter().find_map(|name| which::which(name).ok())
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
