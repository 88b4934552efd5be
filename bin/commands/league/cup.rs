//! `botliga league cup` and `botliga league discard`.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Context;
use botliga_games::MAX_SEED;
use botliga_league::{Bracket, CupOrder, Forfeit, League, LeagueError, LocalExecutor, Progress};
use clap::value_parser;

use super::bracket::report;
use super::{Format, Place};
use crate::commands::local::{JobsFlag, progress_bar};
use crate::exit::tell;
use crate::sandbox::SandboxFlag;

/// Play a round robin or Swiss rounds and then a knockout, or resume the cup that is unfinished
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Decides the draw and every match's seed [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: Option<u64>,
    /// How entries are paired before the knockout [default: as `league options` says]
    #[arg(long)]
    format: Option<Format>,
    /// Only the ladder's best N play [default: as `league options` says]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..))]
    top: Option<u32>,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    sandbox: SandboxFlag,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?;
        let sandbox = self.sandbox.sandbox()?.hiding(league.folder());
        let executor =
            LocalExecutor::new(sandbox).with_jobs(self.jobs.count()).stopped_by(stop_flag()?);
        let system = self.format.map(Into::into);
        let order = CupOrder { seed: self.seed, slot: None, system, top: self.top };
        let bracket = play(&league, order, &executor)?;
        Ok(writeln!(io::stdout(), "{}", report(&bracket))?)
    }
}

pub fn discard(place: &Place) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "cup {} is dropped", place.open()?.discard_cup()?)?)
}

/// It tells the organiser what happens on the way, on stderr.
fn play(league: &League, order: CupOrder, executor: &LocalExecutor) -> anyhow::Result<Bracket> {
    let bar = progress_bar(0, "{wide_bar} {pos}/{len} matches, {eta} left");
    let mut has_begun = false;
    let outcome = league.run_cup(order, executor, |progress| {
        let Progress { cup, played, due } = progress;
        bar.set_length((played + due) as u64);
        bar.set_position(played as u64);
        if !std::mem::replace(&mut has_begun, true) {
            let done = if played == 0 { String::new() } else { format!("{played} played, ") };
            bar.suspend(|| tell(format_args!("cup {cup}: {done}{due} matches to play")));
            bar.reset_eta();
        }
    });
    bar.finish_and_clear();
    let cup = match outcome {
        Err(error @ LeagueError::Stopped) => anyhow::bail!("{error}; the same command resumes it"),
        Err(error @ LeagueError::FolderGone) => return Err(error.into()),
        Err(error) if has_begun => {
            anyhow::bail!(
                "{error}\nNo result is lost. Once that is mended, the same command resumes the cup."
            )
        }
        other => other?,
    };
    if !has_begun {
        tell(format_args!("cup {} has played these entries with this seed already", cup.number));
    }
    let bracket = league.bracket(cup.number)?.context("the cup has been removed")?;
    tell_of_forfeits(league, &bracket)?;
    Ok(bracket)
}

/// Ctrl-C then ends the matches and removes their builds.
pub fn stop_flag() -> io::Result<Arc<AtomicBool>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let request = runtime.block_on(async { crate::signals::stop_request() })?;
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    std::thread::Builder::new().spawn(move || {
        runtime.block_on(request);
        flag.store(true, Ordering::Relaxed);
    })?;
    Ok(stop)
}

/// Each entrant's first forfeit, with what it printed.
fn tell_of_forfeits(league: &League, bracket: &Bracket) -> anyhow::Result<()> {
    let matches = league.cup_matches(bracket.cup.number)?;
    for entry in &bracket.entries {
        let mut forfeits = matches.iter().filter_map(|played| {
            let side =
                played.sides.iter().position(|it| it.player.entrant() == Some(entry.entrant))?;
            played.sides[side].fault.map(|_| (played, side))
        });
        let Some((first, side)) = forfeits.next() else { continue };
        let (name, count) = (&entry.name, 1 + forfeits.count());
        let which = if entry.barred.is_some() { "in the warm-up" } else { "the first" };
        tell(format_args!("warning: {name} forfeited {count} of its matches; {which}:"));
        let log: Vec<String> =
            league.notes(first, side).into_iter().flat_map(|it| it.log).collect();
        let start = log.iter().rposition(|line| line.starts_with(Forfeit::LOG_LABEL));
        for line in &log[start.unwrap_or(log.len())..] {
            tell(format_args!("    {}", line.trim_start_matches(Forfeit::LOG_LABEL)));
        }
    }
    Ok(())
}
