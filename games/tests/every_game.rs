//! What the match core promises of every game and variant.

use botliga_games::settings::Settings;
use botliga_games::{Action, Answer, Events, Frame, GameKind, HouseBot, Match, Observation};
use botliga_games::{Setup, State, codec};
use serde_json::json;

const TURNS: u32 = 700;

fn setups() -> impl Iterator<Item = Setup> {
    GameKind::all().iter().flat_map(|&game| {
        let setup = move |variant: &&str| {
            Setup::new(game, Some(variant), &Settings::default()).unwrap().without_waits()
        };
        game.variants().iter().map(setup)
    })
}

fn greedy_answers(game: &Match) -> Vec<Answer> {
    let greedy = HouseBot::named(game.setup().game, "greedy").unwrap();
    let answer = |seat| Answer::OnTime(game.state().house_action(greedy, seat));
    (0..game.seats().len()).map(answer).collect()
}

/// Calls `check` before each turn of a match between greedy bots, and returns the hash.
fn play(setup: Setup, mut check: impl FnMut(&Match, &[Answer])) -> String {
    let mut game = Match::new(setup).unwrap();
    while !game.is_over() && game.turns_played() < TURNS {
        let answers = greedy_answers(&game);
        check(&game, &answers);
        game.step(&answers);
    }
    game.result("stopped").hash
}

fn through_bincode<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    let mut bytes = Vec::new();
    codec::encode(value, &mut bytes);
    codec::decode(&bytes).unwrap()
}

#[test]
fn a_state_saved_and_restored_on_any_turn_goes_on_identically() {
    for setup in setups() {
        let mut restored_and_stepped: Option<State> = None;
        play(setup, |game, answers| {
            if let Some(state) = &restored_and_stepped {
                assert_eq!(state, game.state());
            }
            let mut state = through_bincode(game.state());
            state.step(answers.iter().map(Answer::action), &mut game.events().clone());
            restored_and_stepped = Some(state);
        });
    }
}

#[test]
fn the_hash_follows_the_seed_and_ignores_names() {
    for setup in setups() {
        let hash = |seed| play(setup.with_seed(seed), |_, _| {});
        assert_eq!(hash(1), hash(1));
        assert_ne!(hash(1), hash(2));

        let mut game = Match::new(setup).unwrap();
        let unnamed = game.result("stopped").hash;
        game.name_seat(0, "ada");
        assert_eq!(game.result("stopped").hash, unnamed);
    }
}

#[test]
fn all_that_is_sent_survives_both_formats() {
    for setup in setups() {
        let kind = setup.game;
        play(setup, |game, answers| {
            let (seen, frame, events) =
                (game.state().observe(0), game.state().frame(), game.events());
            let action = answers[0].action().unwrap();
            assert_eq!(Observation::from_json(kind, &json!(seen)).unwrap(), through_bincode(&seen));
            assert_eq!(Frame::from_json(kind, &json!(frame)).unwrap(), through_bincode(&frame));
            assert_eq!(Events::from_json(kind, &json!(events)).unwrap(), through_bincode(events));
            assert_eq!(&Action::from_json(kind, &json!(action)).unwrap(), action);
            assert_eq!(&through_bincode(action), action);

            let mut warnings = Vec::new();
            assert_eq!(&kind.read_action(&json!(action), &mut warnings).unwrap(), action);
            assert_eq!(warnings, [""; 0]);
        });
    }
}

#[test]
fn the_settings_in_force_give_the_same_setup_again() {
    for setup in setups() {
        assert_eq!(Setup::new(setup.game, Some(&setup.variant), &setup.settings).unwrap(), setup);
    }
}

#[test]
fn giving_a_bot_for_each_team_changes_no_setting() {
    for setup in setups() {
        let teams = Match::new(setup.clone()).unwrap().score().len();
        let counted =
            Setup::for_teams(setup.game, Some(&setup.variant), &Settings::default(), teams);
        assert_eq!(counted.unwrap().without_waits(), setup);
    }
}

#[test]
fn misses_lateness_and_invalid_answers_are_counted() {
    let mut game = Match::new(setups().next().unwrap()).unwrap();
    let mut answers = greedy_answers(&game);
    answers[0] = Answer::Late(answers[0].action().unwrap().clone());
    (answers[1], answers[2]) = (Answer::Missed, Answer::Invalid);
    game.step(&answers);
    let counts = game.seats()[..4].iter().map(|seat| [seat.late, seat.missed, seat.invalid]);
    assert_eq!(counts.collect::<Vec<_>>(), [[1, 0, 0], [0, 1, 0], [0, 0, 1], [0, 0, 0]]);
}

fn read_back<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_value(json!(value)).unwrap()
}

#[test]
fn plain_serde_reads_the_json_that_it_writes() {
    for setup in setups() {
        play(setup, |game, answers| {
            if game.turns_played() % 20 != 0 {
                return;
            }
            let (seen, frame) = (game.state().observe(0), game.state().frame());
            assert_eq!(read_back(&seen), seen);
            assert_eq!(read_back(&frame), frame);
            // The JSON of `{}`, of `[]` and of a goal does not say which game it is of.
            assert_eq!(json!(read_back(game.events())), json!(game.events()));
            let action = answers[0].action().unwrap();
            assert!(read_back(action) == *action || json!(action) == json!({}));
        });
    }
}

#[test]
fn plain_serde_reads_json_that_names_its_game() {
    let action: Action = serde_json::from_value(json!({"Rumble": {}})).unwrap();
    assert_eq!(action, Action::Rumble(Default::default()));
    let error = serde_json::from_value::<Frame>(json!({"turn": 1})).unwrap_err();
    assert_eq!(error.to_string(), "no game has this Frame");
}
