//! A 4 v 4 match between eight Python starters: `cargo bench --bench starters`. It needs Linux.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Context;
use botliga_bots::{Bot, Language, starter_files};
use botliga_games::settings::Settings;
use botliga_games::{GameKind, Setup};
use botliga_runner::MatchConfig;
use botliga_test_support::cpu::cpu_time;

const ROUNDS: u64 = 7;

fn main() -> anyhow::Result<()> {
    let (game, folder) = (GameKind::Soccer, tempfile::tempdir()?);
    for (name, text) in starter_files(game, Language::Python).context("no starter")? {
        std::fs::write(folder.path().join(name), text)?;
    }
    let config = MatchConfig {
        setup: Setup::new(game, None, &Settings::default())?,
        bots: vec![Bot::resolve(&folder.path().to_string_lossy(), &[game])?; 2],
        turn_limit: None,
        turn_timeout: None,
        notes: Arc::new(|_| {}),
    };
    let (mut times, mut costs) = (Vec::new(), Vec::new());
    for seed in 0..ROUNDS {
        let (started_at, cpu_before) = (Instant::now(), cpu_time(std::process::id())?);
        let result = config.play(seed, None)?;
        times.push(started_at.elapsed());
        let seat_turns = result.turns * result.seats.len() as u32;
        costs.push((cpu_time(std::process::id())? - cpu_before) / seat_turns);
    }
    times.sort();
    costs.sort();
    let (time, cost) = (times[times.len() / 2], costs[costs.len() / 2]);
    println!("{time:.2?} a match; the runner's own CPU is {cost:.1?} for each seat's turn");
    Ok(())
}
