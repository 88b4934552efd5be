//! What each of a person's keys and clicks does, in each game.

mod classic;
mod rumble;
mod soccer;

use botliga_games::controls::{Control, Intent, Touch};
use botliga_games::settings::Settings;
use botliga_games::{Answer, GameKind, HumanController, Match, Setup};
use serde_json::{Value, json};

/// A match in which a person has one seat, and nobody else moves.
struct Player {
    game: Match,
    controller: HumanController,
    seat: usize,
    /// The person's action on the last turn.
    action: Value,
    events: Vec<Value>,
}

impl Player {
    fn new(game: GameKind, variant: &str, scenario: Option<Value>) -> Self {
        let setup = Setup::new(game, Some(variant), &Settings::default()).unwrap().without_waits();
        let played = Match::new(Setup { scenario, ..setup }).unwrap();
        assert_eq!(played.scenario_warnings(), [""; 0]);
        let controller = HumanController::new(game);
        Self { game: played, controller, seat: 0, action: Value::Null, events: Vec::new() }
    }

    /// States an intent, and plays one turn.
    fn intend(&mut self, intent: Intent) -> &mut Self {
        self.controller.take(intent);
        self.wait(1)
    }

    fn press(&mut self, key: &str) -> &mut Self {
        self.intend(self.bound_to(key))
    }

    fn click(&mut self, button: &str, place: (i64, i64)) -> &mut Self {
        let mut intent = self.bound_to(button);
        let (x, y) = intent.place_mut().unwrap();
        (*x, *y) = place;
        self.intend(intent)
    }

    fn touch(&mut self, control: Control, touch: Touch) -> &mut Self {
        self.intend(Intent::Hold { control, touch })
    }

    fn bound_to(&self, key: &str) -> Intent {
        let bindings = self.game.setup().game.bindings();
        bindings.into_iter().flat_map(|binding| binding.keys).find(|it| it.0 == key).unwrap().1
    }

    fn wait(&mut self, turns: u32) -> &mut Self {
        for _ in 0..turns {
            let action = self.controller.act(self.game.state(), self.seat).unwrap();
            self.action = json!(action);
            let mut answers = vec![Answer::Missed; self.game.seats().len()];
            answers[self.seat] = Answer::OnTime(action);
            self.game.step(&answers);
            self.events.extend(json!(self.game.events()).as_array().unwrap().clone());
        }
        self
    }

    /// Plays until there has been an event of this kind.
    #[track_caller]
    fn until(&mut self, kind: &str) -> &mut Self {
        for _ in 0..300 {
            if self.count(kind) > 0 {
                return self;
            }
            self.wait(1);
        }
        panic!("no {kind} in {:?}", self.events);
    }

    fn count(&self, kind: &str) -> usize {
        self.events.iter().filter(|event| event["kind"] == kind).count()
    }

    /// A part of the frame, such as `/ball/x`.
    fn see(&self, pointer: &str) -> Value {
        json!(self.game.state().frame()).pointer(pointer).unwrap().clone()
    }

    fn number(&self, pointer: &str) -> i64 {
        self.see(pointer).as_i64().unwrap()
    }

    #[track_caller]
    fn assert_near(&self, piece: &str, place: (i64, i64), tolerance: i64) {
        let (x, y) = (self.number(&format!("{piece}/x")), self.number(&format!("{piece}/y")));
        let distance = ((x - place.0).pow(2) + (y - place.1).pow(2)).isqrt();
        assert!(distance <= tolerance, "{piece} is at {x}, {y}");
    }
}

#[test]
fn no_intent_with_extreme_numbers_upsets_a_controller() {
    for &game in GameKind::all() {
        let mut player = Player::new(game, game.variants()[0], None);
        for far in [i64::MIN, i64::MAX] {
            for intent in [
                Intent::GoTo { x: far, y: far },
                Intent::KickTo { x: far, y: far },
                Intent::ChipTo { x: far, y: far },
                Intent::SetForce { force: far },
                Intent::AddForce { force: far },
                Intent::Turn { degrees: far },
            ] {
                player.intend(intent).wait(9);
            }
        }
        assert_eq!(player.game.turns_played(), 120);
    }
}

#[test]
fn a_new_match_forgets_the_last_one_s_orders() {
    for &game in GameKind::all() {
        let start = || Player::new(game, game.variants()[0], None);
        let mut earlier = start();
        earlier.wait(1).click("Click", (2000, 2000)).wait(5);
        let mut next = Player { controller: earlier.controller, ..start() };
        assert_eq!(next.wait(20).action, start().wait(20).action, "{game}");
    }
}
