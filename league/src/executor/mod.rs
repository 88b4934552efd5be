//! Plays jobs on this machine.

mod build;
mod match_log;
mod referee;
mod sandboxed_match;

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::process::ExitStatus;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use botliga_bots::{Bot, Program};
use botliga_runner::{RunError, WorkQueue};
use build::{Build, Built};
use sandboxed_match::SandboxedMatch;
use tempfile::TempDir;

use crate::entry::Kind;
use crate::error::Result;
use crate::{Executor, Forfeit, Job, LeagueError, Limits, Outcome, Side};
use botliga_sandbox::Sandbox;
use botliga_sandbox::scratch_folder;

/// It keeps what it has built until its last clone is dropped.
#[derive(Clone)]
pub struct LocalExecutor {
    sandbox: Sandbox,
    queue: WorkQueue,
    stop: Arc<AtomicBool>,
    builds: Arc<Mutex<BuildCaches>>,
}

/// By an entry's digest and its limits.
type BuildCaches = HashMap<(String, Limits), Arc<BuildCache>>;
/// Whoever comes second waits for the first one's build.
type BuildCache = Mutex<Option<(TempDir, Built)>>;

impl LocalExecutor {
    pub fn new(sandbox: Sandbox) -> Self {
        let (stop, builds) = Default::default();
        Self { sandbox, queue: WorkQueue::default(), stop, builds }
    }

    /// How many matches run at once. 0 is one for each core.
    pub fn with_jobs(self, jobs: usize) -> Self {
        Self { queue: WorkQueue { threads: jobs, ..self.queue }, ..self }
    }

    /// On Linux, its matches and builds get the CPU only when little else wants it.
    pub fn in_background(self) -> Self {
        Self { queue: WorkQueue { is_background: true, ..self.queue }, ..self }
    }

    /// Once `stop` is set, whatever is running ends with [`LeagueError::Stopped`].
    pub fn stopped_by(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self }
    }

    /// Plays on a thread of its own, so that [`LocalExecutor::in_background`] holds, and keeps no build.
    pub fn trial(&self, job: Job) -> Result<Outcome> {
        job.sides.iter().try_for_each(|side| side.entry.check_tools())?;
        let (uncached, mut outcome) = (Self { builds: Arc::default(), ..self.clone() }, None);
        uncached.play_all(&[job], &mut |_, played| {
            outcome = Some(played);
            Ok(())
        })?;
        outcome.ok_or(LeagueError::Stopped)
    }

    /// Plays on this thread.
    pub fn play(&self, job: &Job) -> Result<Outcome> {
        job.check()?;
        let prepare = |side| self.prepare(side, job.rules.limits);
        let prepared = job.sides.iter().map(prepare).collect::<Result<Vec<_>>>()?;
        if prepared.iter().any(Result::is_err) {
            return Ok(Outcome::walkover(prepared.into_iter().map(Result::err).collect()));
        }
        let bots = prepared.into_iter().flatten().collect();
        let sandboxed_match =
            SandboxedMatch { job, bots, sandbox: &self.sandbox, stop: &self.stop };
        let mut played = sandboxed_match.play()?;
        if played.suspects_the_host {
            played = sandboxed_match.play()?;
        }
        if played.suspects_the_host {
            self.check_host(job)?;
        }
        Ok(played.outcome)
    }

    /// Before a bot is blamed for not starting, its language must be seen to start.
    fn check_host(&self, job: &Job) -> Result<()> {
        for side in &job.sides {
            if let Kind::Program(recipe) = side.entry.kind() {
                self.sandbox.check(recipe.run.tool, job.rules.limits.into())?;
            }
        }
        Ok(())
    }

    fn prepare(&self, side: &Side, limits: Limits) -> Result<Result<Bot, Forfeit>> {
        let recipe = match side.entry.kind() {
            Kind::House(name) => return Ok(Ok(Bot::House(name))),
            Kind::Program(recipe) => recipe,
        };
        let key = (side.entry.digest().to_owned(), limits);
        let mut builds = self.builds.lock().unwrap_or_else(PoisonError::into_inner);
        let build_cache = builds.entry(key).or_default().clone();
        drop(builds);

        let mut build_cache = build_cache.lock().unwrap_or_else(PoisonError::into_inner);
        let (_, built) = match &mut *build_cache {
            Some(kept) => kept,
            empty => {
                let scratch = scratch_folder()?;
                let folder = &scratch.path().join("bot");
                let build = Build { sandbox: &self.sandbox, recipe, folder, stop: &self.stop };
                let built = build.run(&side.entry, limits)?;
                empty.insert((scratch, built))
            }
        };
        Ok(built.clone().map(|start| Bot::Program(Program::new(side.name.clone(), start))))
    }
}

impl Executor for LocalExecutor {
    fn play_all(
        &self,
        jobs: &[Job],
        on_outcome: &mut dyn FnMut(usize, Outcome) -> Result<()>,
    ) -> Result<()> {
        // A panic ends only its own match. It is reported once the others have been played.
        let mut first_panic = None;
        let play = |index| self.play(&jobs[index as usize]);
        self.queue.run(jobs.len() as u64, play, |index, outcome| {
            match outcome {
                Err(LeagueError::Run(RunError::Panic(message))) => {
                    first_panic.get_or_insert_with(|| jobs[index as usize].panic_error(message));
                }
                outcome => on_outcome(index as usize, outcome?)?,
            }
            Ok(ControlFlow::Continue(()))
        })?;
        first_panic.map_or(Ok(()), Err)
    }
}

/// By SIGKILL or SIGTERM, as from a kernel that is short of memory, or at a shutdown.
fn was_killed(status: ExitStatus) -> bool {
    const SIGNALS: [i32; 2] = [9, 15];
    /// Bubblewrap and shells report a signal as an exit code.
    const SIGNAL_CODE_BASE: i32 = 128;
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return SIGNALS.contains(&signal);
    }
    status.code().is_some_and(|code| SIGNALS.contains(&code.wrapping_sub(SIGNAL_CODE_BASE)))
}
