//! When a real-time match's ticks reach a player, over two minutes: `cargo bench --bench clock`.

mod server;

use std::time::Instant;

use botliga_client::Options;
use botliga_games::{GameKind, HouseBot};

const TICK_MS: f64 = 100.0;
/// Drift compares the first and the last this many ticks.
const WINDOW_TICKS: usize = 100;

fn main() -> anyhow::Result<()> {
    let server = server::Server::start(&["--game", "soccer", "--set", "lobby_wait=0"])?;
    let greedy = HouseBot::named(GameKind::Soccer, "greedy").expect("every game has greedy");
    let mut arrivals = Vec::new();
    let result = botliga_client::play(&server.address, Options::player(), |seen| {
        arrivals.push(Instant::now());
        greedy.act(seen)
    })?;

    // The clock starts with the answer to turn 0.
    let ticks = &arrivals[1..];
    let lateness = |(tick, at): (usize, &Instant)| {
        (*at - ticks[0]).as_secs_f64() * 1000.0 - tick as f64 * TICK_MS
    };
    let lateness_ms: Vec<f64> = ticks.iter().enumerate().map(lateness).collect();
    let drift_ms = percentile(&lateness_ms[lateness_ms.len() - WINDOW_TICKS..], 50)
        - percentile(&lateness_ms[..WINDOW_TICKS], 50);
    println!("{} ticks, {} missed", result.turns, result.seats[0].missed);
    println!("drift from the first ten seconds to the last: {drift_ms:+.2} ms");
    let [median_ms, worst_ms] = [50, 99].map(|rank| percentile(&lateness_ms, rank));
    println!("lateness: median {median_ms:.2} ms, 99th percentile {worst_ms:.2} ms");
    Ok(())
}

fn percentile(values: &[f64], rank: usize) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() * rank / 100]
}
