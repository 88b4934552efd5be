//! Whole matches between `greedy` bots on one core, hashing included: `cargo bench --bench matches`.

use std::sync::Arc;
use std::time::{Duration, Instant};

use botliga_bots::Bot;
use botliga_games::settings::Settings;
use botliga_games::{GameKind, Match, Setup};
use botliga_runner::MatchConfig;

const ROUNDS: usize = 5;
const ROUND_TIME: Duration = Duration::from_secs(1);

fn main() -> anyhow::Result<()> {
    for &game in GameKind::all() {
        let setup = Setup::new(game, None, &Settings::default())?.without_waits();
        let config = MatchConfig {
            bots: vec![Bot::House("greedy"); Match::new(setup.clone())?.score().len()],
            setup,
            turn_limit: None,
            turn_timeout: None,
            notes: Arc::new(|_| {}),
        };
        let mut rates = Vec::new();
        for _ in 0..ROUNDS {
            let (started_at, mut matches, mut turns) = (Instant::now(), 0_u32, 0);
            while started_at.elapsed() < ROUND_TIME {
                turns += config.play(matches.into(), None)?.turns;
                matches += 1;
            }
            let seconds = started_at.elapsed().as_secs_f64();
            rates.push((f64::from(matches) / seconds, f64::from(turns) / seconds));
        }
        rates.sort_by(|left, right| left.0.total_cmp(&right.0));
        let (matches, turns) = rates[ROUNDS / 2];
        println!("{game} {}: {matches:.0} matches/s, {turns:.0} turns/s", config.setup.variant);
    }
    Ok(())
}
