//! Runs programs in bubblewrap, or unconfined with `--no-sandbox`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::bubblewrap::Bubblewrap;
use crate::{Finished, Meter, MeteredCommand};
use botliga_bots::{Invocation, Step, Tool, compiler_message};
use tempfile::TempDir;

use crate::SandboxError;
use crate::error::{Result, at};

pub(crate) const CHECK_TIME: Duration = Duration::from_secs(30);

/// What one sandbox may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    pub memory_mb: u64,
    pub processes: u64,
    pub disk_mb: u64,
}

impl Allowance {
    /// Enough for a bot in any language.
    pub const USUAL: Self = Self { memory_mb: 512, processes: 64, disk_mb: 64 };
}

#[derive(Clone)]
pub struct Sandbox(pub(crate) Option<Arc<Bubblewrap>>);

impl Sandbox {
    /// Starts one, to be sure that it works.
    pub fn find() -> Result<Self> {
        let sandbox = Self(Some(Arc::new(Bubblewrap::find()?)));
        let finished = sandbox.run_alone(vec!["true".into()], Allowance::USUAL)?;
        match finished.complaint() {
            None => Ok(sandbox),
            Some(complaint) => Err(SandboxError::Unavailable(format!(
                "it needs bubblewrap 0.8 or later, and user namespaces for ordinary users; \
                 starting one gave: {complaint}"
            ))),
        }
    }

    /// Programs run with all of this user's rights.
    pub fn off() -> Self {
        Self(None)
    }

    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Covers `folder`, in case it lies within one that a sandbox shows.
    pub fn hiding(mut self, folder: &Path) -> Self {
        if let Some(bubblewrap) = &mut self.0 {
            Arc::make_mut(bubblewrap).hidden.extend(folder.canonicalize());
        }
        self
    }

    /// The words of `step`, with its tool found. `folder` is where it will run.
    pub fn command_line(
        &self,
        step: &Step,
        folder: &Path,
        allowance: Allowance,
    ) -> Result<Vec<OsString>> {
        let mut words: Vec<OsString> = step.words.iter().map(OsString::from).collect();
        match step.tool {
            Some(tool) => {
                let flags = runtime_flags(tool, allowance).into_iter().map(OsString::from);
                words.splice(..0, [self.locate(tool)?.into()].into_iter().chain(flags));
            }
            // Systems differ on where they look for a relative program.
            None if !self.is_on() => words[0] = folder.join(&words[0]).into(),
            None => {}
        }
        Ok(words)
    }

    /// `command`, run in `folder`, which a sandbox cannot change.
    pub fn confine(
        &self,
        folder: &Path,
        mut command: Vec<OsString>,
        allowance: Allowance,
    ) -> Result<Invocation> {
        match &self.0 {
            Some(bubblewrap) => bubblewrap.confine(folder, command, allowance),
            None => Ok(Invocation {
                executable: command.remove(0).into(),
                arguments: command,
                folder: folder.to_owned(),
                keeps_environment: true,
            }),
        }
    }

    /// Fails unless `tool` starts, or with none an empty sandbox. Returns the tool's version.
    pub fn check(&self, tool: Option<Tool>, allowance: Allowance) -> Result<String> {
        let command = match tool {
            Some(tool) => {
                let words = version_flags(tool).iter().map(|word| (*word).to_owned()).collect();
                self.command_line(&Step { tool: Some(tool), words }, Path::new(""), allowance)?
            }
            None if self.is_on() => vec!["true".into()],
            None => return Ok(String::new()),
        };
        let finished = self.run_alone(command, allowance)?;
        if let Some(complaint) = finished.complaint() {
            let what = tool.map_or("the sandbox", |tool| tool[0]);
            return Err(SandboxError::Host(format!("{what} does not start here: {complaint}")));
        }
        let printed = compiler_message(&[finished.stdout, finished.stderr].concat());
        Ok(printed.lines().next().unwrap_or_default().to_owned())
    }

    pub(crate) fn run_alone(
        &self,
        command: Vec<OsString>,
        allowance: Allowance,
    ) -> Result<Finished> {
        self.run_within(CHECK_TIME, command, allowance)
    }

    pub(crate) fn run_within(
        &self,
        time: Duration,
        command: Vec<OsString>,
        allowance: Allowance,
    ) -> Result<Finished> {
        let scratch = scratch_folder()?;
        let folder = scratch.path().join("empty");
        make_open_folder(&folder)?;
        let invocation = self.confine(&folder, command, allowance)?;
        let meter = self.meter(allowance, time);
        MeteredCommand { invocation, meter, max_stdout_bytes: 1 << 16 }.run(&AtomicBool::new(false))
    }

    pub fn meter(&self, allowance: Allowance, time: Duration) -> Meter {
        Meter::new(allowance, time, self.is_on())
    }

    pub(crate) fn locate(&self, tool: Tool) -> Result<PathBuf> {
        let found = tool.iter().find_map(|name| match &self.0 {
            Some(bubblewrap) => {
                let found = which::which_in_all(name, Some(bubblewrap.view.search_path()), "/");
                found.ok()?.find(|path| bubblewrap.view.shows(path))
            }
            None => which::which(name).ok(),
        });
        found.ok_or_else(|| SandboxError::Host(format!("`{}` is not installed here", tool[0])))
    }
}

/// Left alone, Java sizes its heap and its pools of threads for the whole machine.
fn runtime_flags(tool: Tool, allowance: Allowance) -> Vec<String> {
    let prefix = match tool[0] {
        "java" => "",
        "javac" | "jar" => "-J",
        _ => return Vec::new(),
    };
    let heap_mb = allowance.memory_mb * 2 / 3;
    vec![format!("{prefix}-Xmx{heap_mb}m"), format!("{prefix}-XX:ActiveProcessorCount=1")]
}

fn version_flags(tool: Tool) -> &'static [&'static str] {
    match tool[0] {
        // `--version` would succeed even without the runtime's library.
        "python3" | "py" => &["-c", "import json, sys; print('Python', sys.version.split()[0])"],
        "node" => &["-p", "'Node ' + process.version"],
        "java" | "javac" => &["-version"],
        "bash" => &["-c", "echo shell"],
        _ => &["--version"],
    }
}

/// Only we can enter it.
pub fn scratch_folder() -> Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("botliga-").tempdir().map_err(at(&std::env::temp_dir()))
}

pub fn make_open_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(at(path))?;
    open_to_all(path)
}

/// Whatever our umask, since a sandbox may run as another user.
pub fn open_to_all(path: &Path) -> Result<()> {
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(at(path))?;
    #[cfg(not(unix))]
    let _ = path;
    Ok(())
}
