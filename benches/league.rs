//! A cup of 30 Python starters in Soccer `1v1`, in the sandbox: `cargo bench --bench league`.

use std::time::Instant;

use anyhow::{Context, ensure};
use botliga_bots::{Language, starter_files};
use botliga_games::GameKind;
use botliga_games::settings::Settings;
use botliga_league::{CupOrder, Entry, League, LocalExecutor, Rules};
use botliga_sandbox::Sandbox;

const BOTS: usize = 30;

fn main() -> anyhow::Result<()> {
    let (game, folder) = (GameKind::Soccer, tempfile::tempdir()?);
    let league =
        League::init(folder.path(), &Rules::new(game, Some("1v1"), &Settings::default())?)?;
    let starter = starter_files(game, Language::Python).context("no starter")?;
    for number in 0..BOTS {
        // Each kicks with another power, so that no two are the same entry.
        let power = format!("power = {}", 1000 - 20 * number);
        let files = starter.iter().map(|(name, text)| {
            ((*name).to_owned(), text.replace("power = 1000", &power).into_bytes())
        });
        league.add(&format!("bot {number}"), &Entry::from_files(files)?)?;
    }

    let (started_at, round_robin) = (Instant::now(), BOTS * (BOTS - 1));
    let mut round_robin_time = None;
    let order = CupOrder { seed: Some(1), ..CupOrder::default() };
    let cup = league.run_cup(order, &LocalExecutor::new(Sandbox::find()?), |progress| {
        if progress.played == round_robin {
            round_robin_time.get_or_insert(started_at.elapsed());
        }
    })?;
    let (time, matches) = (started_at.elapsed(), league.cup_matches(cup.number)?);
    ensure!(!matches.iter().any(|played| played.is_forfeit()), "a bot forfeited");
    let recordings = matches.iter().filter_map(|played| league.recording_path(played));
    let bytes: u64 = recordings.flat_map(std::fs::metadata).map(|file| file.len()).sum();
    println!(
        "{:.0?} for the round robin of {round_robin} matches; {time:.0?} for all {}, \
         with {} MB of recordings",
        round_robin_time.context("the round robin did not end")?,
        matches.len(),
        bytes >> 20
    );
    Ok(())
}
