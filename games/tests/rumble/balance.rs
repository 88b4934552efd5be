//! A quick form of the measurements in the manual. Seeds are fixed, so nothing here is flaky.

use botliga_games::rumble::DESIGNS;

use crate::duels::{Entrant, matrix, play, series, total};

#[test]
fn the_counter_web_holds() {
    let rows = matrix(60);
    let place = |wanted| DESIGNS.iter().position(|(name, _)| *name == wanted).unwrap();
    for (winner, loser) in [
        ("wedge", "horizontal"),
        ("vertical", "wedge"),
        ("grabber", "horizontal"),
        ("grabber", "vertical"),
    ] {
        let rate = rows[place(winner)][place(loser)].win_rate();
        assert!(rate >= 60.0, "{winner} beats {loser} in {rate}%");
    }
    for ((name, _), row) in DESIGNS.iter().zip(&rows) {
        assert!(row.iter().any(|record| record.won > record.lost), "{name} beats nobody");
        assert!(row.iter().any(|record| record.won < record.lost), "nobody beats {name}");
        let rate = total(row).win_rate();
        assert!((30.0..=70.0).contains(&rate), "{name} wins {rate}%");
    }
    let endings = total(rows.iter().flatten()).endings;
    assert!(endings.keys().eq(&["count-out", "judges", "rail lever", "throw"]), "{endings:?}");
}

#[test]
fn each_house_bot_beats_the_one_below_it() {
    let wins =
        |better, worse, duels| series(Entrant::house(better), Entrant::house(worse), 0..duels).won;
    assert!(wins("pro", "greedy", 200) >= 140);
    assert!(wins("greedy", "random", 20) >= 14);
    assert!(wins("random", "idle", 20) >= 14);
}

#[test]
fn no_side_is_favoured() {
    for (variant, seats, sides, matches) in
        [("duel", 2, 2, 1000), ("rumble", 4, 2, 140), ("ffa", 4, 4, 140)]
    {
        let mut wins = vec![0.0; sides];
        for seed in 0..matches {
            let bot = Entrant::house(DESIGNS[seed as usize % DESIGNS.len()].0);
            if let Some(team) = play(variant, &vec![bot; seats], seed).result("").winner {
                wins[team] += 1.0;
            }
        }
        let (decided, share) = (wins.iter().sum::<f64>(), 1.0 / sides as f64);
        let deviation = (decided * share * (1.0 - share)).sqrt();
        let is_fair = |won: &f64| (won - decided * share).abs() < 3.0 * deviation;
        assert!(wins.iter().all(is_fair), "{variant}: {wins:?}");
    }
}
