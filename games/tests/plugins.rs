//! A game from outside the list. It is a program of its own, because the list is the process's.

use std::sync::LazyLock;

use botliga_engine::controls::{Binding, HumanControl, Intent};
use botliga_engine::fields::{FieldResult, Fields};
use botliga_engine::scene::{Announcement, Colour, Scene, Shape};
use botliga_engine::{BotFn, Game, GameAction, Standing, Start, StartError, codec};
use botliga_games::settings::Settings;
use botliga_games::{Action, Answer, Events, Frame, GameKind, HouseBot, HumanController, Match};
use botliga_games::{Observation, Plugin, Setup, State, register};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// Each seat adds up to 3 to its score on each of 5 turns. Its variants have wrong line-ups.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Count {
    lineup: Vec<usize>,
    score: [i64; 2],
    turn: u32,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Seen {
    own_score: i64,
}

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
struct Add {
    add: i64,
}

impl GameAction for Add {
    fn read(fields: &mut Fields) -> FieldResult<Self> {
        Ok(Self { add: fields.whole("add", 0..=3)?.unwrap_or(0) })
    }
}

impl HumanControl for Add {
    type Observation = Seen;
    type Action = Add;

    fn bindings() -> Vec<Binding> {
        vec![Binding::new("Space", "add", [(" ", Intent::Shoot)])]
    }

    fn take(&mut self, _intent: Intent) {
        self.add += 1;
    }

    fn act(&mut self, _seen: &Seen) -> Add {
        std::mem::take(self)
    }
}

impl Game for Count {
    const NAME: &str = "count";
    const TITLE: &str = "Count";
    const ABOUT: &str = "";
    const VARIANTS: &[&str] = &["duel", "empty", "crowd", "unordered", "third_team"];
    const HOUSE_BOTS: &[(&str, BotFn<Self>)] = &[("two", |_| Add { add: 2 })];
    const DEFAULT_OPPONENT: &str = "two";
    const STATISTICS: &[&str] = &["adds"];

    type Observation = Seen;
    type Action = Add;
    type Frame = Scene;
    type Event = Announcement;
    type HumanController = Add;

    fn start(start: Start) -> Result<Self, StartError> {
        let lineup = match start.variant {
            "empty" => Vec::new(),
            "crowd" => [vec![0; 22], vec![1]].concat(),
            "unordered" => vec![1, 0],
            "third_team" => vec![0, 1, 2],
            _ => vec![0, 1],
        };
        Ok(Self { lineup, score: [0, 0], turn: 0 })
    }

    fn lineup(&self) -> Vec<usize> {
        self.lineup.clone()
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn observe(&self, seat: usize) -> Seen {
        Seen { own_score: self.score[seat] }
    }

    fn frame(&self) -> Scene {
        let shapes = vec![Shape::disc(self.score, 1, Colour::Team(0)).labelled("a").of_seat(0)];
        Scene { width: 15, height: 15, caption: String::new(), shapes }
    }

    fn step(&mut self, actions: &[Option<&Add>], events: &mut Vec<Announcement>) {
        for (seat, action) in actions.iter().enumerate() {
            let add = action.map_or(0, |action| action.add);
            self.score[seat] += add;
            events.extend((add > 0).then(|| Announcement::new("add", "").about(seat)));
        }
        self.turn += 1;
    }

    fn count(&self, events: &[Announcement], mut add: impl FnMut(&str, usize, i64)) {
        events.iter().filter_map(|event| event.team).for_each(|team| add("adds", team, 1));
    }

    fn standing(&self) -> Standing {
        Standing::by_score(&self.score)
    }

    fn ending(&self) -> Option<&'static str> {
        (self.turn == 5).then_some("time")
    }
}

static COUNT: LazyLock<GameKind> = LazyLock::new(|| register(Plugin::of::<Count>()).unwrap());

fn start(variant: &str) -> Result<Match, botliga_games::SetupError> {
    Match::new(Setup::new(*COUNT, Some(variant), &Settings::default())?)
}

fn play_turn(game: &mut Match, bots: [&str; 2]) -> Vec<Answer> {
    let answer = |seat: usize| {
        let bot = HouseBot::named(*COUNT, bots[seat]).unwrap();
        let action = game.state().house_action(bot, seat);
        assert_eq!(bot.act(&game.state().observe(seat)), action);
        Answer::OnTime(action)
    };
    let answers = vec![answer(0), answer(1)];
    game.step(&answers);
    answers
}

fn through_bincode<T: Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    let mut bytes = Vec::new();
    codec::encode(value, &mut bytes);
    codec::decode(&bytes).unwrap()
}

#[test]
fn a_plugin_is_listed_once_and_is_named_in_both_formats() {
    assert_eq!(Ok(*COUNT), "Count".parse());
    assert_eq!(GameKind::names(), ["soccer", "rumble", "classic", "count"]);
    assert_eq!((json!(*COUNT), through_bincode(&*COUNT)), (json!("count"), *COUNT));
    let again = register(Plugin::of::<Count>()).unwrap_err();
    assert!(again.to_string().contains("two games have the name `count`"));
}

#[test]
fn a_plugin_gets_idle_and_a_result_with_statistics() {
    assert_eq!(COUNT.house_bots(), ["idle", "two"]);
    let mut game = start("duel").unwrap();
    while !game.is_over() {
        play_turn(&mut game, ["idle", "two"]);
    }
    let result = game.result("stopped");
    assert_eq!((result.score, result.winner, &*result.reason), (vec![0, 10], Some(1), "time"));
    assert_eq!(result.stats["adds"], [0, 5]);
}

#[test]
fn the_hash_follows_a_plugins_state() {
    let hash = |bots| {
        let mut game = start("duel").unwrap();
        play_turn(&mut game, bots);
        game.result("stopped").hash
    };
    assert_eq!(hash(["idle", "two"]), hash(["idle", "two"]));
    assert_ne!(hash(["idle", "two"]), hash(["two", "idle"]));
}

#[test]
fn all_of_a_plugin_survives_both_formats() {
    let mut game = start("duel").unwrap();
    let answers = play_turn(&mut game, ["two", "idle"]);
    let (seen, frame, events) = (game.state().observe(0), game.state().frame(), game.events());
    let action = answers[0].action().unwrap();
    assert_eq!((json!(seen), seen.turn()), (json!({"turn": 1, "own_score": 2}), 1));
    assert_eq!(Observation::from_json(*COUNT, &json!(seen)).unwrap(), through_bincode(&seen));
    assert_eq!(Frame::from_json(*COUNT, &json!(frame)).unwrap(), through_bincode(&frame));
    assert_eq!(Events::from_json(*COUNT, &json!(events)).unwrap(), through_bincode(events));
    assert_eq!(Action::from_json(*COUNT, &json!(action)).unwrap(), through_bincode(action));
    assert_eq!(&through_bincode::<State>(game.state()), game.state());
    assert_ne!(start("duel").unwrap().state(), game.state());
}

#[test]
fn a_plugins_action_is_clamped_and_a_wrong_field_is_named() {
    let mut warnings = Vec::new();
    let action = COUNT.read_action(&json!({"add": 9, "ad": 1}), &mut warnings).unwrap();
    assert_eq!(json!(action), json!({"add": 3}));
    assert!(warnings[0].contains("clamped") && warnings[1].contains("did you mean `add`"));
    assert!(COUNT.schemas()[0].as_value()["properties"]["turn"].is_object());
}

#[test]
fn a_person_plays_a_plugin_through_its_controller() {
    let (game, mut controller) = (start("duel").unwrap(), HumanController::new(*COUNT));
    controller.take(COUNT.bindings()[0].keys[0].1.clone());
    assert_eq!(json!(controller.act(game.state(), 0)), json!({"add": 1}));
    assert_eq!(json!(controller.act(game.state(), 0)), json!({"add": 0}));
}

#[test]
fn a_wrong_lineup_is_an_error_that_names_it() {
    for variant in ["empty", "crowd", "unordered", "third_team"] {
        let error = start(variant).err().unwrap().to_string();
        assert!(error.starts_with("the game count has a mistake: `lineup`"), "{error}");
    }
    assert!(start("solo").err().unwrap().to_string().contains("count has no variant `solo`"));
}

#[test]
fn another_programs_plugin_can_be_named_and_answered_but_not_started() {
    let chess: GameKind = serde_json::from_value(json!("chess")).unwrap();
    assert_eq!((chess.name(), through_bincode(&chess)), ("chess", chess));
    assert!(!GameKind::all().contains(&chess));
    let action = chess.read_action(&json!({"move": "e4", "debug": []}), &mut Vec::new());
    assert_eq!(json!(action.unwrap()), json!({"move": "e4"}));
    let error = Setup::new(chess, None, &Settings::default()).unwrap_err();
    assert!(error.to_string().starts_with("there is no game `chess`"));
    assert!(serde_json::from_value::<GameKind>(json!("../x\u{1b}")).is_err());
}
