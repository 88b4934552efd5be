//! The part of this machine that a sandbox shows, read-only: the system, and languages.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const SYSTEM: [&str; 7] = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32"];
const SYSTEM_PATH: [&str; 3] = ["/usr/local/bin", "/usr/bin", "/bin"];
/// What programs need of `/etc`, by the start of its name.
const CONFIGURATION: [&str; 4] = ["ld.so.cache", "alternatives", "java", "crypto-policies"];
/// What is shown of a language that is installed outside the system's folders.
const INSTALLED_PARTS: [&str; 5] = ["bin", "lib", "lib64", "conf", "pyvenv.cfg"];

#[derive(Clone, Default)]
pub(crate) struct View {
    pub shown: Vec<PathBuf>,
    /// Each link, and what it points at.
    pub links: Vec<(PathBuf, PathBuf)>,
    search_path: Vec<PathBuf>,
}

impl View {
    pub fn of_this_machine() -> Self {
        let mut view = Self::default();
        for path in SYSTEM.map(PathBuf::from) {
            match fs::read_link(&path) {
                Ok(target) => view.links.push((path, target)),
                Err(_) => view.show(path),
            }
        }
        for found in fs::read_dir("/etc").into_iter().flatten().flatten() {
            let name = found.file_name();
            if CONFIGURATION.iter().any(|start| name.to_string_lossy().starts_with(start)) {
                view.show(found.path());
            }
        }

        // What is on the PATH may be only a version manager's shim, so each is asked.
        let python = "import sys; print(sys.executable); print(sys.base_prefix + '/bin/python3')";
        let rust = ask("rustc", &["--print", "sysroot"]).into_iter();
        let programs = (ask("python3", &["-I", "-c", python]).into_iter())
            .chain(ask("node", &["-p", "process.execPath"]))
            .chain(which::which("java").ok().and_then(|java| java.canonicalize().ok()))
            .chain(rust.map(|sysroot| sysroot.join("bin/rustc")));
        programs.for_each(|program| view.show_installation_of(&program));
        view.search_path.extend(SYSTEM_PATH.map(PathBuf::from));
        view
    }

    pub fn search_path(&self) -> OsString {
        std::env::join_paths(&self.search_path).unwrap_or_default()
    }

    pub fn shows(&self, path: &Path) -> bool {
        let links = self.links.iter().map(|(link, _)| link);
        self.shown.iter().chain(links).any(|shown| path.starts_with(shown))
    }

    pub fn show(&mut self, path: PathBuf) {
        if path.exists() && !self.shows(&path) {
            self.shown.push(path);
        }
    }

    fn show_installation_of(&mut self, program: &Path) {
        let Some(bin) = program.parent().filter(|_| program.is_absolute()) else { return };
        let is_personal = |prefix: &Path| {
            dirs::home_dir().is_some_and(|home| home.join(".local").starts_with(prefix))
        };
        if let Some(prefix) = bin.parent().filter(|prefix| !is_personal(prefix)) {
            INSTALLED_PARTS.iter().for_each(|part| self.show(prefix.join(part)));
        }
        self.show(program.to_owned());
        if !SYSTEM_PATH.iter().any(|system| bin == Path::new(system)) {
            self.search_path.push(bin.to_owned());
        }
    }
}

/// The paths that a program prints, a line each.
fn ask(program: &str, arguments: &[&str]) -> Vec<PathBuf> {
    let answer = Command::new(program).args(arguments).stdin(Stdio::null()).output();
    let printed = answer.ok().filter(|answer| answer.status.success()).map(|it| it.stdout);
    String::from_utf8_lossy(&printed.unwrap_or_default()).lines().map(PathBuf::from).collect()
}
