//! Makes a drill of a moment.

use std::sync::Arc;

use botliga_bots::Bot;
use botliga_games::settings::Settings;
use botliga_games::{GameKind, HouseBot, Match, Setup};
use serde::Serialize;
use serde_json::{Value, json};

use super::analysis::{Aim, Analysis, Seen, Task};
use super::setbacks::{SPARE_TURNS, Setback};
use crate::drill::{Drill, DrillRun, TryOutcome};

const TRIES: u32 = 10;
const NEEDED: u32 = 7;

/// The contents of a drill's file.
#[derive(Clone, Debug, Serialize)]
pub struct SavedDrill {
    game: GameKind,
    variant: String,
    instruction: String,
    hint: String,
    team: usize,
    opponents: &'static str,
    turns: usize,
    success: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    failure: Option<Value>,
    tries: u32,
    needed: u32,
    settings: Settings,
    start: Value,
}

/// A drill from the setback's turn at `start`, or from the nearest earlier one that makes a drill.
pub(super) fn make<A: Analysis>(
    setback: &Setback,
    start: usize,
    aim: Aim,
    opponents: HouseBot,
    hint: &str,
) -> Option<SavedDrill> {
    let (setup, team) = (&setback.recording.header.setup, setback.team);
    (0..=SPARE_TURNS).find_map(|earlier| {
        let state = &setback.turns[start.checked_sub(earlier)?].state;
        let frame = Seen::<A>::of(state, &setup.game.no_events()).frame;
        let seat = state.lineup().iter().position(|own| *own == team)?;
        let observation = json!(state.observe_exactly(seat));
        if !A::can_start_drill(&frame) || !is_a_scenario(&observation, setup) {
            return None;
        }
        let Task { instruction, success, failure } = A::task(&frame, team, aim);
        let drill = SavedDrill {
            game: setup.game,
            variant: setup.variant.clone(),
            instruction,
            hint: hint.to_owned(),
            team,
            opponents: opponents.name(),
            turns: earlier + A::TRIAL_TURNS + A::FOLLOW_UP_TURNS,
            success,
            failure,
            tries: TRIES,
            needed: NEEDED,
            settings: setup.settings.clone(),
            start: observation,
        };
        drill.needs_action().then_some(drill)
    })
}

impl SavedDrill {
    /// Whether `idle` fails it. A drill has other luck than the match, so a danger may be gone.
    fn needs_action(&self) -> bool {
        let Ok(drill) = Drill::from_json("moment", &json!(self), &mut Vec::new()) else {
            return false;
        };
        let run = DrillRun {
            drill: &drill,
            bot: &Bot::House(HouseBot::IDLE),
            first_seed: 1,
            turn_timeout: None,
            notes: Arc::new(|_| {}),
            jobs: 1,
            record_in: None,
        };
        let passed = |tries: Vec<TryOutcome>| tries.iter().filter(|it| it.has_passed).count();
        run.play().is_ok_and(|tries| passed(tries) < NEEDED as usize)
    }
}

/// Whether the game can start from this observation, and ignores nothing in it.
fn is_a_scenario(observation: &Value, setup: &Setup) -> bool {
    let setup = Setup { scenario: Some(observation.clone()), ..setup.clone() };
    Match::new(setup).is_ok_and(|game| game.scenario_warnings().is_empty())
}
