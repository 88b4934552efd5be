//! Measures Rumble's balance and speed, on one thread.
//!
//! `cargo run --release -p botliga-games --example rumble_lab -- matrix|pro|builds|tricks|speed [COUNT]`

mod duels;
mod tricks;

use std::process::ExitCode;
use std::time::Instant;

use botliga_games::rumble::DESIGNS;
use duels::{Entrant, Record, series, total};
use rand_pcg::Pcg32;

/// An entrant that comes through this many duels a design is tried again with the full number.
const SCREENING_DUELS: u64 = 6;
const FULL_DUELS: u64 = 100;
const ROWS_SHOWN: usize = 8;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let count = arguments.get(1).map(|word| word.parse::<u64>()).transpose();
    match (arguments.first().map(String::as_str), count) {
        (Some("matrix"), Ok(duels)) => matrix(duels.unwrap_or(200)),
        (Some("pro"), Ok(duels)) => pro(duels.unwrap_or(200)),
        (Some("builds"), Ok(builds)) => trial(random_builds(builds.unwrap_or(300))),
        (Some("tricks"), Ok(None)) => trial(tricks::all()),
        (Some("speed"), Ok(duels)) => speed(duels.unwrap_or(1000)),
        _ => {
            eprintln!("usage: rumble_lab matrix|pro|speed [DUELS], builds [BUILDS], or tricks");
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}

fn print_header() {
    println!("| | {} | all |", DESIGNS.map(|(name, _)| name).join(" | "));
    println!("|---|{}", "--:|".repeat(DESIGNS.len() + 1));
}

fn print_row(name: &str, records: &[Record]) {
    let cell = |record: &Record| match record.turns {
        0 => "  -".to_owned(),
        _ => format!("{:3.0}", record.win_rate()),
    };
    let cells: Vec<String> = records.iter().chain([&total(records)]).map(cell).collect();
    println!("| {name:10} | {} |", cells.join(" | "));
}

fn against_designs(entrant: Entrant, duels: u64) -> Vec<Record> {
    let against = |(name, _)| series(entrant, Entrant::house(name), 0..duels);
    DESIGNS.map(against).to_vec()
}

fn matrix(duels: u64) {
    let rows = duels::matrix(duels);
    print_header();
    for ((name, _), row) in DESIGNS.iter().zip(&rows) {
        print_row(name, row);
    }
    let all = total(rows.iter().enumerate().flat_map(|(index, row)| &row[index..]));
    let fights = all.won + all.lost + all.drawn;
    let mean_turns = all.turns / fights.max(1);
    println!(
        "\n{fights} duels of {mean_turns} turns on average, {} drawn: {:?}",
        all.drawn, all.endings
    );
}

fn pro(duels: u64) {
    print_header();
    for name in ["pro", "greedy", "random"] {
        print_row(name, &against_designs(Entrant::house(name), duels));
    }
    let Record { won, lost, drawn, .. } =
        series(Entrant::house("pro"), Entrant::house("greedy"), 0..duels);
    println!("\npro against greedy: {won} won, {drawn} drawn, {lost} lost");
}

/// Half are of any legal mass, and half are near the limit, as a serious entry is.
fn random_builds(count: u64) -> Vec<(String, Entrant)> {
    let mut generator = Pcg32::new(1, 1);
    let entry = |index| {
        let build = duels::random_build(&mut generator, if index % 2 == 0 { 0 } else { 240 });
        // All seven designs have one driver, which suits itself to the robot.
        (serde_json::json!(build).to_string(), Entrant::house("wedge").with(build))
    };
    (0..count).map(entry).collect()
}

/// Shows the entrants whose worst matchup is best.
fn trial(entrants: Vec<(String, Entrant)>) {
    let worst_rate =
        |records: &[Record]| records.iter().map(Record::win_rate).fold(100.0, f64::min);
    let mut rows = Vec::new();
    for (name, entrant) in entrants {
        let mut records = against_designs(entrant, SCREENING_DUELS);
        if worst_rate(&records) > 0.0 {
            records = against_designs(entrant, FULL_DUELS);
        }
        rows.push((name, records));
    }
    let rank = |records: &[Record]| (worst_rate(records) as u32, total(records).win_rate() as u32);
    rows.sort_by_key(|(_, records)| std::cmp::Reverse(rank(records)));
    print_header();
    for (name, records) in rows.iter().take(ROWS_SHOWN) {
        print_row(name, records);
    }
    let unbeaten = rows.iter().filter(|(_, records)| worst_rate(records) > 50.0).count();
    println!("\n{unbeaten} of {} beat every design", rows.len());
}

/// Whole matches through the match core, with the bots' thinking and the hash.
fn speed(duels: u64) {
    const FULL_LENGTH_TURNS: f64 = 1801.0;
    let report = |title: &str, play: &dyn Fn() -> Record| {
        let started_at = Instant::now();
        let record = play();
        let seconds = started_at.elapsed().as_secs_f64();
        let played = f64::from(record.won + record.lost + record.drawn) / seconds;
        let full_length = f64::from(record.turns) / FULL_LENGTH_TURNS / seconds;
        println!("{title}: {played:.0} duels a second, or {full_length:.0} of full length");
    };
    for [first, second] in [["random", "random"], ["greedy", "greedy"], ["pro", "greedy"]] {
        let play = || series(Entrant::house(first), Entrant::house(second), 0..duels);
        report(&format!("{first} v {second}"), &play);
    }
    let pairs = DESIGNS.len() * (DESIGNS.len() - 1) / 2;
    report("every pair of designs", &|| {
        total(
            duels::matrix(duels.div_ceil(pairs as u64))
                .iter()
                .enumerate()
                .flat_map(|(index, row)| &row[index..]),
        )
    });
}
