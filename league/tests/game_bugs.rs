//! A panic in a game's code is an error of one match. This is a program of its own, because the
//! list of games belongs to the process.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};

use botliga_engine::controls::{Binding, HumanControl, Intent};
use botliga_engine::fields::{FieldResult, Fields};
use botliga_engine::scene::{Announcement, Scene};
use botliga_engine::{BotFn, Game, GameAction, Standing, Start, StartError};
use botliga_games::settings::Settings;
use botliga_games::{GameKind, Plugin, register};
use botliga_league::{CupOrder, League, LocalExecutor, Rules};
use botliga_sandbox::Sandbox;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

static GAME: LazyLock<GameKind> = LazyLock::new(|| register(Plugin::of::<Bids>()).unwrap());
static IS_MENDED: AtomicBool = AtomicBool::new(false);

/// The higher of two bids wins. Until it is mended, it panics on 2 against 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Bids(Option<Vec<i64>>);

#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
struct Bid {
    bid: i64,
}

impl GameAction for Bid {
    fn read(_: &mut Fields) -> FieldResult<Self> {
        panic!("no action can be read")
    }
}

impl HumanControl for Bid {
    type Observation = Bid;
    type Action = Bid;

    fn bindings() -> Vec<Binding> {
        Vec::new()
    }

    fn take(&mut self, _: Intent) {}

    fn act(&mut self, _: &Bid) -> Bid {
        Bid::default()
    }
}

impl Game for Bids {
    const NAME: &str = "bids";
    const TITLE: &str = "Bids";
    const ABOUT: &str = "";
    const VARIANTS: &[&str] = &["duel"];
    const HOUSE_BOTS: &[(&str, BotFn<Self>)] =
        &[("one", |_| Bid { bid: 1 }), ("two", |_| Bid { bid: 2 })];
    const DEFAULT_OPPONENT: &str = "one";

    type Observation = Bid;
    type Action = Bid;
    type Frame = Scene;
    type Event = Announcement;
    type HumanController = Bid;

    fn start(_: Start) -> Result<Self, StartError> {
        Ok(Self(None))
    }

    fn lineup(&self) -> Vec<usize> {
        vec![0, 1]
    }

    fn turn(&self) -> u32 {
        self.0.is_some().into()
    }

    fn observe(&self, _: usize) -> Bid {
        Bid::default()
    }

    fn frame(&self) -> Scene {
        Scene { width: 1, height: 1, caption: String::new(), shapes: Vec::new() }
    }

    fn step(&mut self, actions: &[Option<&Bid>], _: &mut Vec<Announcement>) {
        let bids: Vec<i64> = actions.iter().map(|it| it.map_or(0, |it| it.bid)).collect();
        assert!(bids != [2, 1] || IS_MENDED.load(Ordering::Relaxed), "a bad pair of bids");
        self.0 = Some(bids);
    }

    fn standing(&self) -> Standing {
        Standing::by_score(self.0.as_deref().unwrap_or(&[0, 0]))
    }

    fn ending(&self) -> Option<&'static str> {
        self.0.as_ref().map(|_| "time")
    }
}

fn rules() -> Rules {
    Rules::new(*GAME, None, &Settings::default()).unwrap()
}

#[test]
fn a_cup_plays_its_other_matches_and_goes_on_once_the_game_is_mended() {
    let folder = tempfile::tempdir().unwrap();
    let league = League::init(folder.path(), &rules()).unwrap();
    for bot in ["idle", "one", "two"] {
        league.add(bot, &botliga_league::Entry::house(*GAME, bot).unwrap()).unwrap();
    }
    let executor = LocalExecutor::new(Sandbox::off()).with_jobs(1);
    let run_cup = || league.run_cup(CupOrder::default(), &executor, |_| {});

    let error = run_cup().unwrap_err().to_string();
    assert!(error.contains("two v one") && error.ends_with("a bad pair of bids"), "{error}");
    assert_eq!(league.matches(1).unwrap().len(), 5);

    IS_MENDED.store(true, Ordering::Relaxed);
    let cup = run_cup().unwrap();
    assert_eq!((cup.number, cup.champion), (1, Some(league.entrant_named("two").unwrap().id)));
}

#[cfg(unix)]
#[test]
fn a_panic_while_an_action_is_read_is_no_hang_and_no_forfeit() {
    use botliga_league::{Entry, Job, Side};

    let script = b"while read line; do echo '{}'; done".to_vec();
    let entry = std::sync::Arc::new(Entry::from_files([("run.sh".to_owned(), script)]).unwrap());
    let sides = vec![Side { name: "ada".to_owned(), entry }, Side::house(*GAME, "one").unwrap()];
    let job = Job { rules: rules(), seed: 5, sides, turn_limit: None };
    let error = LocalExecutor::new(Sandbox::off()).trial(job).unwrap_err();
    assert!(matches!(error, botliga_league::LeagueError::Panic { seed: 5, .. }), "{error}");
}
