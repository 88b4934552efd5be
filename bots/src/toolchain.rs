//! The compilers and interpreters that bots need.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};

use botliga_games::text::plain;

const MAX_COMPILER_LINES: usize = 60;

/// The names under which a tool may be installed, the usual one first.
pub type Tool = &'static [&'static str];

// On Windows `python` is the one of an active environment, which `py` may pass over.
pub(crate) const PYTHON: Tool =
    if cfg!(windows) { &["python", "py"] } else { &["python3", "python"] };
pub(crate) const NODE: Tool = &["node"];
pub(crate) const JAVA: Tool = &["java"];
pub(crate) const JAVAC: Tool = &["javac"];
pub(crate) const JAR: Tool = &["jar"];
pub(crate) const SHELL: Tool = &["bash", "sh"];
pub(crate) const C: Tool = &["cc", "gcc", "clang"];
pub(crate) const CPP: Tool = &["c++", "g++", "clang++"];
/// Microsoft's compiler for C and C++, which has flags of its own.
pub(crate) const MSVC: Tool = &["cl"];
pub(crate) const RUSTC: Tool = &["rustc"];
pub(crate) const CARGO: Tool = &["cargo"];

pub(crate) const JAVAC_FLAGS: [&str; 2] = ["-encoding", "UTF-8"];
/// A team is up to eleven Java processes, and the default collector gives each many threads.
pub(crate) const JAVA_COLLECTOR: &str = "-XX:+UseSerialGC";

/// Where a tool is on the PATH. A placeholder that only offers to install it does not count.
pub fn locate(tool: Tool) -> Option<PathBuf> {
    let mut found = tool.iter().flat_map(|name| which::which_all(name).into_iter().flatten());
    found.find(|path| !may_be_placeholder(path) || starts(tool, path))
}

/// Whether a tool is on the PATH, and really starts.
pub(crate) fn is_usable(tool: Tool) -> bool {
    locate(tool).is_some_and(|path| starts(tool, &path))
}

/// Windows has placeholders for Python and bash. macOS has them for Java, Python and compilers.
fn may_be_placeholder(path: &Path) -> bool {
    let is_in = |folder| path.parent().is_some_and(|parent| parent.ends_with(folder));
    (cfg!(windows) && (is_in("WindowsApps") || is_in("System32") || is_in("system32")))
        || (cfg!(target_os = "macos") && path.starts_with("/usr/bin"))
}

/// Only a success is remembered, so a tool may be installed while a server runs.
fn starts(tool: Tool, path: &Path) -> bool {
    static HAVE_STARTED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let have_started = || HAVE_STARTED.lock().unwrap_or_else(PoisonError::into_inner);
    if have_started().contains(path) {
        return true;
    }
    let outcome = Command::new(path).args(version_flags(tool)).stdin(Stdio::null()).output();
    let has_started = outcome.is_ok_and(|outcome| outcome.status.success());
    if has_started {
        have_started().insert(path.to_owned());
    }
    has_started
}

/// The arguments with which a tool shows that it works, and prints its version.
pub fn version_flags(tool: Tool) -> &'static [&'static str] {
    match tool {
        // `--version` would succeed even without the runtime's library.
        PYTHON => &["-I", "-c", "import json, sys; print('Python', sys.version.split()[0])"],
        NODE => &["-p", "'Node ' + process.version"],
        JAVA | JAVAC => &["-version"],
        SHELL => &["-c", "echo shell"],
        MSVC => &[],
        _ => &["--version"],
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
