//! Runs programs in bubblewrap, or unconfined with `--no-sandbox`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use botliga_bots::{Invocation, Step, Tool, compiler_message, version_flags};

use crate::bubblewrap::Bubblewrap;
use crate::error::{Result, at};
use crate::remedy::Obstacles;
use crate::{Finished, Meter, MeteredCommand, SandboxError, make_open_folder, scratch_folder};

pub(crate) const CHECK_TIME: Duration = Duration::from_secs(30);
/// A disk with less room than this makes compilers fail.
const LEAST_FREE_BYTES: usize = 4 << 20;

/// What one sandbox may use.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    /// For all its processes together.
    pub memory_mb: u64,
    /// Threads count too.
    pub processes: u64,
    /// The size of its `/tmp`.
    pub disk_mb: u64,
}

impl Allowance {
    /// Enough for a bot in any language.
    pub const USUAL: Self = Self { memory_mb: 512, processes: 64, disk_mb: 64 };
}

/// Makes the commands that run a program in bubblewrap, or unconfined.
#[derive(Clone)]
pub struct Sandbox(pub(crate) Option<Arc<Bubblewrap>>);

impl Sandbox {
    /// Finds bubblewrap, and starts one sandbox to be sure that it works.
    pub fn find() -> Result<Self> {
        let bubblewrap = Bubblewrap::find()?;
        let executable = bubblewrap.executable.canonicalize()?;
        let sandbox = Self(Some(Arc::new(bubblewrap)));
        let finished = sandbox.run_alone(vec!["true".into()], Allowance::USUAL)?;
        match finished.complaint() {
            None => Ok(sandbox),
            Some(complaint) => Err(SandboxError::Unavailable(format!(
                "starting one gave: {complaint}\n{}",
                Obstacles::of_this_computer().remedy(&executable)
            ))),
        }
    }

    /// Programs run with all of this user's rights.
    pub fn off() -> Self {
        Self(None)
    }

    /// Whether programs are confined.
    pub fn is_on(&self) -> bool {
        self.0.is_some()
    }

    /// Hides `folder` from programs, in case it lies within a folder that they can read.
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
                let flags = runtime_flags(tool[0], allowance).into_iter().map(OsString::from);
                words.splice(..0, [self.locate(tool)?.into()].into_iter().chain(flags));
                if tool[0] == "bash" && self.is_on() {
                    words.splice(..0, runtime_variables(allowance));
                }
            }
            // Systems differ on where they look for a relative program.
            None if !self.is_on() => words[0] = folder.join(&words[0]).into(),
            None => {}
        }
        Ok(words)
    }

    /// Makes `command` run in `folder`, which is read-only in a sandbox.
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

    /// Checks this computer before a program is blamed. It fails if the temporary folder is full,
    /// or if `tool` does not start (with none, an empty sandbox). Returns the tool's version.
    pub fn check(&self, tool: Option<Tool>, allowance: Allowance) -> Result<String> {
        let scratch = scratch_folder()?;
        fs::write(scratch.path().join("room"), vec![1; LEAST_FREE_BYTES])
            .map_err(at(&std::env::temp_dir()))?;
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

    /// A meter for one run of a program, with `time` in its bank.
    pub fn meter(&self, allowance: Allowance, time: Duration) -> Meter {
        Meter::new(allowance, time, self.is_on())
    }

    pub(crate) fn locate(&self, tool: Tool) -> Result<PathBuf> {
        let found = match &self.0 {
            Some(bubblewrap) => tool.iter().find_map(|name| {
                let found = which::which_in_all(name, Some(bubblewrap.view.search_path()), "/");
                found.ok()?.find(|path| bubblewrap.view.shows(path))
            }),
            None => botliga_bots::locate(tool),
        };
        found.ok_or_else(|| SandboxError::Host(format!("`{}` is not installed here", tool[0])))
    }
}

/// Tells a runtime its limits. Otherwise it sizes its heap and its threads for the whole machine.
fn runtime_flags(tool_name: &str, allowance: Allowance) -> Vec<String> {
    let heap_mb = allowance.memory_mb * 2 / 3;
    let java = |prefix| {
        vec![format!("{prefix}-Xmx{heap_mb}m"), format!("{prefix}-XX:ActiveProcessorCount=1")]
    };
    match tool_name {
        "java" => java(""),
        "javac" | "jar" => java("-J"),
        "node" => vec![format!("--max-old-space-size={heap_mb}")],
        _ => Vec::new(),
    }
}

/// The same for a shell script, which may start any runtime.
fn runtime_variables(allowance: Allowance) -> [OsString; 3] {
    let variable = |name, tool| format!("{name}={}", runtime_flags(tool, allowance).join(" "));
    ["env".to_owned(), variable("NODE_OPTIONS", "node"), variable("JDK_JAVA_OPTIONS", "java")]
        .map(OsString::from)
}
