//! Plays jobs on this machine.

mod build;
mod drill;
mod match_log;
mod referee;
mod sandboxed_match;
mod seat;

use std::collections::HashMap;
use std::fs;
use std::ops::ControlFlow;
use std::process::ExitStatus;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use botliga_bots::EntryKind as Kind;
use botliga_runner::{OpenFiles, RunError, WorkQueue};
use botliga_sandbox::{Sandbox, ScratchFolder, scratch_folder};
use build::{Build, Built};
use sandboxed_match::{Player, SandboxedMatch};

use crate::error::{Result, at};
use crate::{Executor, Fault, Forfeit, Job, LeagueError, Limits, Outcome, Side};

/// Where an entry's files lie in its scratch folder.
const BOT_FOLDER: &str = "bot";
/// A build that no match has needed for this long is removed.
const BUILD_LIFETIME: Duration = Duration::from_secs(3600);

/// Plays jobs on this machine. Its clones share what it has built.
#[derive(Clone)]
pub struct LocalExecutor {
    sandbox: Sandbox,
    queue: WorkQueue,
    stop: Arc<AtomicBool>,
    builds: Arc<Mutex<BuildCaches>>,
}

/// By an entry's digest and its limits, each with the time when it was last needed.
type BuildCaches = HashMap<(String, Limits), (Arc<BuildCache>, Instant)>;
/// One entry's build. A second thread that needs it waits for the first to finish it.
type BuildCache = Mutex<Option<(ScratchFolder, Built)>>;

impl LocalExecutor {
    /// It plays one match at a time on each core.
    pub fn new(sandbox: Sandbox) -> Self {
        let (stop, builds) = Default::default();
        Self { sandbox, queue: WorkQueue::default(), stop, builds }
    }

    /// How many matches run at once. 0 is one for each core.
    pub fn with_jobs(self, jobs: usize) -> Self {
        Self { queue: WorkQueue { threads: jobs, ..self.queue }, ..self }
    }

    /// How many matches run at once.
    pub fn matches_at_once(&self) -> usize {
        self.queue.thread_count()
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

    /// Plays one job on this thread.
    pub fn play(&self, job: &Job) -> Result<Outcome> {
        job.check()?;
        // The match holds on to its builds, however long it lasts.
        let caches: Vec<_> =
            job.sides.iter().map(|side| self.cache(side, job.rules.limits)).collect();
        let prepare = |(side, cache): (_, &Arc<_>)| self.prepare(side, job.rules.limits, cache);
        let prepared = job.sides.iter().zip(&caches).map(prepare).collect::<Result<Vec<_>>>()?;
        if prepared.iter().any(Result::is_err) {
            return Ok(Outcome::walkover(prepared.into_iter().map(Result::err).collect()));
        }
        let players: Vec<Player> = prepared.into_iter().flatten().collect();
        let outcome =
            SandboxedMatch { job, players: &players, sandbox: &self.sandbox, stop: &self.stop }
                .play()?;
        for (side, forfeit) in outcome.forfeits.iter().enumerate() {
            if forfeit.as_ref().is_some_and(|forfeit| forfeit.fault == Fault::Crash) {
                self.check_host(&job.sides[side], &players[side], job.rules.limits)?;
            }
        }
        Ok(outcome)
    }

    /// Before a bot is blamed for a crash, its files must be there and its language must start.
    fn check_host(&self, side: &Side, player: &Player, limits: Limits) -> Result<()> {
        if let (Kind::Program(recipe), Player::Program { folder, .. }) = (side.entry.kind(), player)
        {
            fs::metadata(folder).map_err(at(folder))?;
            self.sandbox.check(recipe.run.tool, limits.into())?;
        }
        Ok(())
    }

    fn cache(&self, side: &Side, limits: Limits) -> Arc<BuildCache> {
        let mut builds = self.builds.lock().unwrap_or_else(PoisonError::into_inner);
        let (key, now) = ((side.entry.digest().to_owned(), limits), Instant::now());
        let cache = builds.remove(&key).map(|(cache, _)| cache).unwrap_or_default();
        builds.retain(|_, (_, needed_at)| now < *needed_at + BUILD_LIFETIME);
        builds.insert(key, (cache.clone(), now));
        cache
    }

    fn prepare(
        &self,
        side: &Side,
        limits: Limits,
        build_cache: &BuildCache,
    ) -> Result<Result<Player, Forfeit>> {
        let recipe = match side.entry.kind() {
            Kind::House(name) => return Ok(Ok(Player::House(name))),
            Kind::Program(recipe) => recipe,
        };
        let mut build_cache = build_cache.lock().unwrap_or_else(PoisonError::into_inner);
        let (scratch, built) = match &mut *build_cache {
            Some(kept) => kept,
            empty => {
                let _open_files = OpenFiles::reserve(1);
                let scratch = scratch_folder()?;
                let folder = &scratch.path().join(BOT_FOLDER);
                let build = Build { sandbox: &self.sandbox, recipe, folder, stop: &self.stop };
                let built = build.run(&side.entry, limits)?;
                empty.insert((scratch, built))
            }
        };
        let folder = scratch.path().join(BOT_FOLDER);
        Ok(built.clone().map(|start| Player::Program { start, folder }))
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

/// Whether SIGKILL or SIGTERM ended it, as from a kernel that is short of memory, or at a shutdown.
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
