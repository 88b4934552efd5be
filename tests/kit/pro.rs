//! The house bot `pro` in Soccer and Classic.

use botliga_test_support::{Folder, project_file};
use serde_json::{Value, json};

fn results(folder: &Folder, arguments: &str) -> Vec<Value> {
    let finished = folder.run(&format!("match {arguments} --seed 1 --jobs 1 --json"));
    finished.assert_exit(0, &[]);
    finished.json_lines()
}

/// Of `games` matches from each side.
fn share_won_against_greedy(game: &str, flags: &str, games: usize) -> f64 {
    let wins = [(0, "pro greedy"), (1, "greedy pro")].map(|(team, bots)| {
        let results = results(&Folder::new(), &format!("{game} {bots} {flags} --games {games}"));
        results.iter().filter(|result| result["winner"] == team).count()
    });
    (wins[0] + wins[1]) as f64 / (2 * games) as f64
}

#[test]
fn it_beats_greedy_at_soccer_in_every_variant() {
    for variant in ["kid-4v4", "1v1", "adult-3v3"] {
        let share = share_won_against_greedy("soccer", &format!("--variant {variant}"), 15);
        assert!(share >= 0.85, "{variant}: {share}");
    }
}

#[test]
fn it_beats_greedy_at_classic() {
    let share = share_won_against_greedy("classic", "", 7);
    assert!(share >= 0.85, "{share}");
}

#[test]
fn its_keeper_saves_the_drill_that_an_idle_one_concedes() {
    let folder = Folder::new();
    let drill = std::fs::read(project_file("examples/scenarios/keeper.json")).unwrap();
    folder.write("drill.json", drill);
    let saved = results(&folder, "soccer pro idle --scenario drill.json --turns 30");
    assert_eq!(saved[0]["score"], json!([0, 0]));
}

#[test]
fn two_players_who_run_shoulder_to_shoulder_do_not_stop_the_match() {
    let folder = Folder::new();
    let players = [json!({"x": 473, "y": -51}), json!({"x": 513, "y": 41})];
    folder.write("jam.json", json!({"mode": "play", "players": players}).to_string());
    for bots in ["pro greedy", "pro pro", "greedy greedy"] {
        let jam = format!("classic {bots} --variant 1v1 --scenario jam.json --turns 100");
        for result in results(&folder, &format!("{jam} --games 10")) {
            assert_ne!(result["stats"]["possession"], json!([0, 0]), "{bots}");
        }
    }
}
