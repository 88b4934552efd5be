use botliga_games::classic::{Action, Event, Mode, Push};
use botliga_games::{Answer, Events, GameKind, HouseBot, Intervention, Match, MatchResult, Setup};
use serde_json::json;

use crate::trial::{Trial, setup};

/// A match of two halves of `minutes` each, and all its events.
fn play(variant: &str, minutes: i64, seed: u64, bots: [&str; 2]) -> (MatchResult, Vec<Event>) {
    let periods =
        json!({"start": 0, "half_time": minutes, "second_start": minutes, "end": 2 * minutes});
    play_setup(setup(variant, periods).unwrap().with_seed(seed), bots)
}

pub fn play_setup(setup: Setup, bots: [&str; 2]) -> (MatchResult, Vec<Event>) {
    let mut game = Match::new(setup.without_waits()).unwrap();
    let bots = bots.map(|name| HouseBot::named(GameKind::Classic, name).unwrap());
    let mut all_events = Vec::new();
    while !game.is_over() {
        let answer = |seat: &botliga_games::SeatResult| {
            Answer::OnTime(game.state().house_action(bots[seat.team], seat.seat))
        };
        game.step(&game.seats().iter().map(answer).collect::<Vec<_>>());
        if let Events::Classic(events) = game.events() {
            all_events.extend_from_slice(events);
        }
    }
    (game.result("stopped"), all_events)
}

#[test]
fn greedy_beats_idle_and_random_from_either_side() {
    for (seed, opponent) in (0..).zip(["idle", "random"]) {
        assert_eq!(play("11v11", 5, seed, ["greedy", opponent]).0.winner, Some(0));
        assert_eq!(play("11v11", 5, seed, [opponent, "greedy"]).0.winner, Some(1));
    }
}

#[test]
fn greedy_scores_against_itself_and_takes_every_restart() {
    let events: Vec<Event> =
        (0..4).flat_map(|seed| play("11v11", 10, seed, ["greedy"; 2]).1).collect();
    let count = |is_counted: &dyn Fn(&Event) -> bool| {
        events.iter().filter(|event| is_counted(event)).count()
    };
    assert!(count(&|event| matches!(event, Event::Goal { .. })) >= 4);
    assert!(
        count(&|event| matches!(event, Event::Restart { mode, .. } if *mode != Mode::KickOff)) > 0
    );
    assert_eq!(count(&|event| *event == Event::RestartLapsed), 0);
}

#[test]
fn neither_side_is_favoured() {
    let winners: Vec<_> =
        (0..1000).map(|seed| play("2v2", 1, seed, ["greedy"; 2]).0.winner).collect();
    let wins = |team| winners.iter().filter(|winner| **winner == Some(team)).count() as f64;
    let standard_deviation = (wins(0) + wins(1)).sqrt();
    assert!(
        wins(0) > 100.0 && (wins(0) - wins(1)).abs() < 3.0 * standard_deviation,
        "{} to {}",
        wins(0),
        wins(1)
    );
}

#[test]
fn nobody_taking_any_restart_does_not_stop_the_clock() {
    let (result, events) = play("11v11", 1, 0, ["idle"; 2]);
    assert_eq!((result.turns, result.reason.as_str()), (1200, "full_time"));
    assert!(events.contains(&Event::RestartLapsed));
}

#[test]
fn extreme_numbers_and_settings_keep_everything_on_the_field() {
    let extremes = [i64::MIN, -181, 0, 77, i64::MAX];
    let settings = json!({
        "control_range": 200, "maxspeed_b": 1000, "maxspeed_p": 100, "timetomax_p": 0.1, "random_p": 0.9,
        "friction_factor": 1, "random_b": 0.9, "noball": 0, "max_grabbed_time": 1, "minkick": -10000,
    });
    let mut trial = Trial::of(setup("11v11", settings).unwrap().without_waits());
    for step in 0..3000 {
        let pick = |offset: usize| extremes[(step / 3 + offset) % 5];
        let answer = |seat: usize| {
            let push = Some(Push { dir: pick(seat), force: pick(seat / 2) });
            Answer::OnTime(
                Action {
                    drive: push,
                    kick: push.filter(|_| step % 4 == 0),
                    catch: true,
                    say: None,
                }
                .into(),
            )
        };
        if step % 50 == 0 {
            trial.game.intervene(Intervention::Place {
                seat: (step % 100 == 0).then_some(step / 100),
                x: pick(step / 50),
                y: pick(1),
            });
        }
        trial.game.step(&(0..22).map(answer).collect::<Vec<_>>());
        let seen = trial.seen();
        assert!(seen.players.iter().all(|player| player.x.abs() <= 5400 && player.y.abs() <= 3650));
        assert!(seen.ball.x.abs() <= 5400 && seen.ball.y.abs() <= 3650, "{seen:?}");
    }
}
