//! A report on 100 matches of Soccer 4 v 4, on all cores: `cargo bench --bench report`.

use std::sync::Arc;
use std::time::Instant;

use botliga_bots::Bot;
use botliga_games::settings::Settings;
use botliga_games::{GameKind, Setup};
use botliga_runner::MatchConfig;
use botliga_runner::report::Request;

const MATCHES: u64 = 100;

fn main() -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let config = MatchConfig {
        bots: vec![Bot::House("greedy"), Bot::House("pro")],
        setup: Setup::new(GameKind::Soccer, None, &Settings::default())?,
        turn_limit: None,
        turn_timeout: None,
        notes: Arc::new(|_| {}),
    };
    for seed in 0..MATCHES {
        config.play(seed, Some(&folder.path().join(format!("saved{seed}"))))?;
    }
    for (what, moments) in [("whole report", 5), ("statistics alone", 0)] {
        let request = Request { paths: vec![folder.path().into()], moments, ..Request::default() };
        let started_at = Instant::now();
        let report = request.run(|_, _| {})?;
        let seconds = started_at.elapsed().as_secs_f64();
        println!(
            "{what}: {} matches, {} moments, {seconds:.1} s",
            report.matches,
            report.moments.len()
        );
    }
    Ok(())
}
