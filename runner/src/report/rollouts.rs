//! Plays some turns again with the coach in a team's place, and measures how much better that ends.
//!
//! A *trial* gives two versions of a match: the real one, and one in which the coach played the
//! trial's turns. House bots then play on from both, several times and with the same luck.
//! So if the team did what the coach does, the cost is exactly 0.

use std::marker::PhantomData;
use std::ops::Range;

use botliga_engine::Rng;
use botliga_games::{Action, HouseBot, State};

use super::analysis::{Analysis, Seen, Tally};
use super::setbacks::Setback;

/// In a follow-up, each seat skips one turn in this many, at random. That makes follow-ups differ.
const HESITATION_ODDS: usize = 8;

/// Who plays the turns before one setback again.
pub(super) struct Rollouts<'a, A> {
    setback: &'a Setback<'a>,
    coach: HouseBot,
    /// The team of each seat.
    lineup: Vec<usize>,
    /// By team, the house bot that really played it.
    house_teams: Vec<Option<HouseBot>>,
    game: PhantomData<A>,
}

/// One version of a trial's turns.
pub(super) struct Version<A: Analysis> {
    pub turns: Vec<Seen<A>>,
    pub last_state: State,
}

/// The two versions of some turns.
pub(super) struct Trial<A: Analysis> {
    /// The place of its first turn among the setback's turns.
    pub start: usize,
    pub real: Version<A>,
    pub coached: Version<A>,
}

/// How the follow-ups of a trial ended. Each figure is a mean.
#[derive(Default)]
pub(super) struct Outcome {
    /// The advantage after the coach's turns, less that after the real ones.
    pub cost: f64,
    /// The standard error of `cost`.
    pub error: f64,
    pub real: Tally,
    pub coached: Tally,
}

impl<'a, A: Analysis> Rollouts<'a, A> {
    pub fn new(setback: &'a Setback, coach: HouseBot) -> Self {
        let game = setback.recording.header.setup.game;
        let names = setback.recording.names.iter();
        // A bot that searches would take too long, unless it is the coach, which is known to be quick.
        let is_quick = |bot: &HouseBot| !bot.searches() || *bot == coach;
        Self {
            setback,
            coach,
            lineup: setback.turns[0].state.lineup(),
            house_teams: names.map(|name| HouseBot::named(game, name).filter(is_quick)).collect(),
            game: PhantomData,
        }
    }

    /// The house bot that plays an opposing team in a follow-up.
    pub fn stand_in_for(&self, team: usize) -> HouseBot {
        self.house_teams[team].unwrap_or(self.coach)
    }

    /// An opponent that is a house bot answers the coach. Any other repeats what it really did.
    pub fn trial(&self, start: usize) -> Trial<A> {
        let recorded =
            |turn: usize, seat: usize| self.setback.turns[start + turn].actions[seat].clone();
        let first_state = &self.setback.turns[start].state;
        let real = self
            .play(first_state, first_state, A::TRIAL_TURNS, |_, turn, seat| recorded(turn, seat));
        let coached = self.play(first_state, first_state, A::TRIAL_TURNS, |state, turn, seat| {
            let team = self.lineup[seat];
            let bot =
                if team == self.setback.team { Some(self.coach) } else { self.house_teams[team] };
            bot.map_or_else(|| recorded(turn, seat), |bot| Some(state.house_action(bot, seat)))
        });
        Trial { start, real, coached }
    }

    /// Plays on from both versions, once for each seed.
    pub fn outcome(&self, trial: &Trial<A>, seeds: Range<u64>) -> Outcome {
        let mut outcome = Outcome::default();
        if trial.real.last_state == trial.coached.last_state {
            return outcome;
        }
        let (team, count) = (self.setback.team, seeds.clone().count() as f64);
        let mut costs = Vec::new();
        for seed in seeds {
            let ending = |version: &Version<A>, mean: &mut Tally| {
                let turns = self.follow_up(trial, version, seed);
                let last_frame = &turns[turns.len() - 1].frame;
                let tally = A::tally(last_frame, team);
                mean.gained += tally.gained / count;
                mean.suffered += tally.suffered / count;
                A::advantage(last_frame, team)
            };
            costs.push(
                ending(&trial.coached, &mut outcome.coached)
                    - ending(&trial.real, &mut outcome.real),
            );
        }
        outcome.cost = costs.iter().sum::<f64>() / count;
        let squares: f64 = costs.iter().map(|cost| (cost - outcome.cost).powi(2)).sum();
        outcome.error = (squares / (count * (count - 1.0))).sqrt();
        outcome
    }

    /// The coach plays on for the team, from the end of one version of the trial.
    pub fn follow_up(&self, trial: &Trial<A>, version: &Version<A>, seed: u64) -> Vec<Seen<A>> {
        let mut rng = Rng::new(seed);
        let trial_start = &self.setback.turns[trial.start].state;
        let act = |state: &State, _, seat: usize| {
            let team = self.lineup[seat];
            let bot = if team == self.setback.team { self.coach } else { self.stand_in_for(team) };
            (rng.below(HESITATION_ODDS) > 0).then(|| state.house_action(bot, seat))
        };
        self.play(&version.last_state, trial_start, A::FOLLOW_UP_TURNS, act).turns
    }

    /// Plays from `first_state`. It stops early if the match ends, or has restarted since `trial_start`.
    fn play(
        &self,
        first_state: &State,
        trial_start: &State,
        turns: usize,
        mut act: impl FnMut(&State, usize, usize) -> Option<Action>,
    ) -> Version<A> {
        let mut state = first_state.clone();
        let mut events = self.setback.recording.header.setup.game.no_events();
        let mut seen = Vec::with_capacity(turns + 1);
        seen.push(Seen::of(&state, &events));
        let first_score = trial_start.score();
        for turn in 0..turns {
            if state.ending().is_some() || (A::RESTARTS_ON_SCORE && state.score() != first_score) {
                break;
            }
            let actions: Vec<_> =
                (0..self.lineup.len()).map(|seat| act(&state, turn, seat)).collect();
            state.step(actions.iter().map(Option::as_ref), &mut events);
            seen.push(Seen::of(&state, &events));
        }
        Version { turns: seen, last_state: state }
    }
}
