//! Improves a bot's parameters: a search, and then a comparison with the starting values.

mod error;
mod outcome;
mod parameter;
mod players;
mod range;
mod saved_run;
mod spsa;
mod starting_values;

use std::ops::ControlFlow;

use botliga_bots::BotCopy;
use botliga_games::MAX_SEED;
use serde_json::{Map, Value};

pub use error::TuneError;
pub use outcome::{Ending, Outcome};
pub use parameter::Parameter;
pub use range::{ParameterRange, RangeError};
pub use saved_run::{RunKey, SavedRun};

use self::players::{Opponent, PlannedMatch, Players};
use self::spsa::Spsa;
use self::starting_values::StartingValues;
use crate::{Evidence, MatchConfig, WorkQueue};

/// Raise it when the same outcomes would lead to other matches, so that no old run is resumed.
const SEARCH_VERSION: u32 = 1;

/// Parameters by name, as in `params.json`.
pub type Values = Map<String, Value>;

/// What to tune, and for how long.
pub struct Tuning {
    /// The game and its limits. Its bots are not used.
    pub config: MatchConfig,
    /// The bot to tune.
    pub bot: BotCopy,
    /// What its `params.json` holds now.
    pub saved_values: Values,
    /// The parameters to change.
    pub ranges: Vec<ParameterRange>,
    /// With none, the two candidates of each trial play each other.
    pub opponents: Vec<BotCopy>,
    /// The search's trials, of two matches each.
    pub trials: u64,
    /// The pairs of matches in the final comparison.
    pub comparison_pairs: u64,
    /// How many matches run at once. 0 is one for each core.
    pub jobs: usize,
}

/// What happens in a run. A resumed run repeats the events of its saved matches.
pub enum TuneEvent<'a> {
    /// The starting values are known, and the search begins.
    Started(&'a [Parameter]),
    /// The bot has played a match with these values.
    Played(&'a Values, &'a Outcome),
    /// The search has moved to these values.
    Moved(&'a Values),
    /// In each trial of the first round, both candidates played exactly the same match.
    NoEffect,
    /// The search is over, and the comparison begins.
    Comparing,
}

/// The result of a run.
pub struct Tuned {
    /// The parameters, with their starting values.
    pub parameters: Vec<Parameter>,
    /// What the search found.
    pub values: Values,
    /// The matches of the found values against the starting values.
    pub comparison: Vec<Outcome>,
}

/// A run in progress.
struct Run<'a, F> {
    tuning: &'a Tuning,
    saved: &'a mut SavedRun,
    players: Players<'a>,
    matches_done: usize,
    on_event: F,
}

impl Tuning {
    /// Names the saved run. `command` has all that the user asked for besides what this holds.
    pub fn key(&self, command: &str) -> RunKey {
        let Self { config, ranges, trials, comparison_pairs, .. } = self;
        let version = (env!("CARGO_PKG_VERSION"), SEARCH_VERSION);
        let rules = (&config.setup, config.turn_limit, config.turn_timeout);
        let bots = [&self.bot].into_iter().chain(&self.opponents);
        RunKey {
            command: format!("{:?}", (version, command, rules, ranges, trials, comparison_pairs)),
            files: bots.map(BotCopy::digest).collect(),
        }
    }

    /// Plays the matches that `saved` lacks. The number of cores does not sway the result.
    pub fn run(
        &self,
        saved: &mut SavedRun,
        on_event: impl FnMut(TuneEvent),
    ) -> Result<Tuned, TuneError> {
        let players = Players::new(self, saved.copies_folder())?;
        let mut run = Run { tuning: self, saved, players, matches_done: 0, on_event };
        let parameters = run.find_parameters()?;
        (run.on_event)(TuneEvent::Started(&parameters));
        let values = run.search(&parameters)?;
        (run.on_event)(TuneEvent::Comparing);
        let comparison = run.compare(&values)?;
        Ok(Tuned { parameters, values, comparison })
    }
}

impl<F: FnMut(TuneEvent)> Run<'_, F> {
    /// Plays a match with no value changed, to see what the bot reads. Then tries each opponent.
    fn find_parameters(&mut self) -> Result<Vec<Parameter>, TuneError> {
        let Tuning { bot, ranges, opponents, .. } = self.tuning;
        let seed = self.saved.seed();
        let unchanged = |opponent| PlannedMatch { values: Values::new(), opponent, team: 0, seed };
        let (mut outcome, mut defaults) = self.players.play(&unchanged(Opponent::Usual))?;
        if outcome.ending == Ending::Failed && defaults.is_empty() {
            // A program with no defaults of its own cannot start without values.
            for range in ranges {
                let middle = Parameter { range: range.clone(), start: None }.value_at(0.5);
                self.players.starting_values.entry(&range.name).or_insert(middle);
            }
            (outcome, defaults) = self.players.play(&unchanged(Opponent::Usual))?;
        }
        let known =
            StartingValues { bot, saved: &self.players.starting_values, defaults: &defaults };
        if outcome.ending == Ending::Failed {
            return Err(TuneError::DoesNotPlay(bot.name().to_owned()));
        }
        let parameters: Result<_, _> = ranges.iter().map(|range| known.parameter(range)).collect();
        let parameters = parameters?;
        for (index, opponent) in opponents.iter().enumerate().filter(|it| it.1.is_program()) {
            let (outcome, _) = self.players.play(&unchanged(Opponent::Listed(index)))?;
            if outcome.ending == Ending::OpponentFailed {
                return Err(TuneError::DoesNotPlay(opponent.name().to_owned()));
            }
        }
        Ok(parameters)
    }

    fn search(&mut self, parameters: &[Parameter]) -> Result<Values, TuneError> {
        let mut spsa = Spsa::new(
            parameters.iter().map(Parameter::first_position).collect(),
            parameters.iter().map(Parameter::step).collect(),
            self.tuning.trials,
            self.tuning.opponents.len().max(1),
            self.saved.seed(),
        );
        while let Some(round) = spsa.next_round() {
            let is_first_round = round.start == 0;
            let plan_trial = |trial: u64| {
                let candidates = spsa.candidates(trial).map(|at| values_at(parameters, &at));
                self.trial_matches(trial, candidates)
            };
            let matches: Vec<PlannedMatch> = round.flat_map(plan_trial).collect();
            let outcomes = self.play_all(&matches)?;
            let is_same_match = |[forward, backward]: &[Outcome; 2]| forward.hash == backward.hash;
            if is_first_round && outcomes.as_chunks().0.iter().all(is_same_match) {
                (self.on_event)(TuneEvent::NoEffect);
            }
            let merits: Vec<_> = outcomes.iter().map(Outcome::merit).collect();
            spsa.finish_round(merits.as_chunks().0);
            (self.on_event)(TuneEvent::Moved(&values_at(parameters, spsa.position())));
        }
        Ok(values_at(parameters, &spsa.result()))
    }

    /// Both candidates play on the same seed and side, so that some of the luck cancels.
    fn trial_matches(&self, trial: u64, [forward, backward]: [Values; 2]) -> [PlannedMatch; 2] {
        let listed = self.tuning.opponents.len() as u64;
        let team = (trial / listed.max(1) % 2) as usize;
        let seed = self.seed_of_pair(trial);
        [(&forward, &backward), (&backward, &forward)].map(|(own, other)| {
            let opponent = match trial.checked_rem(listed) {
                Some(index) => Opponent::Listed(index as usize),
                None => Opponent::Itself(other.clone()),
            };
            PlannedMatch { values: own.clone(), opponent, team, seed }
        })
    }

    /// The search has seen none of these seeds. All are played, since stopping at the first sign
    /// of a lead would overstate it.
    fn compare(&mut self, values: &Values) -> Result<Vec<Outcome>, TuneError> {
        let Tuning { trials, comparison_pairs, .. } = *self.tuning;
        let plan_pair = |pair: u64| {
            [0, 1].map(|team| PlannedMatch {
                values: values.clone(),
                opponent: Opponent::Itself(Values::new()),
                team,
                seed: self.seed_of_pair(trials + pair),
            })
        };
        let matches: Vec<PlannedMatch> = (0..comparison_pairs).flat_map(plan_pair).collect();
        self.play_all(&matches)
    }

    fn seed_of_pair(&self, pair: u64) -> u64 {
        (self.saved.seed() + pair) & MAX_SEED
    }

    /// Takes the outcomes that are saved, and plays and saves the others.
    fn play_all(&mut self, matches: &[PlannedMatch]) -> Result<Vec<Outcome>, TuneError> {
        let Self { tuning, saved, players, on_event, .. } = self;
        let saved_outcomes = saved.outcomes().iter().skip(self.matches_done).take(matches.len());
        let known: Vec<Outcome> = saved_outcomes.cloned().collect();
        let play = |index: u64| match known.get(index as usize) {
            Some(outcome) => Ok(outcome.clone()),
            None => players.play(&matches[index as usize]).map(|(outcome, _)| outcome),
        };
        let mut outcomes = Vec::new();
        let mut saving = Ok(());
        let queue = WorkQueue { threads: tuning.jobs, ..WorkQueue::default() };
        queue.run_in_order(matches.len() as u64, play, |outcome| {
            if outcomes.len() >= known.len() {
                saving = saved.push(outcome.clone());
            }
            on_event(TuneEvent::Played(&matches[outcomes.len()].values, &outcome));
            outcomes.push(outcome);
            if saving.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        self.matches_done += matches.len();
        saving.map(|()| outcomes)
    }
}

impl Tuned {
    /// What the comparison shows. A match in which a bot failed counts as its loss.
    pub fn evidence(&self) -> Evidence {
        let mut evidence = Evidence::default();
        for [first, second] in self.comparison.as_chunks().0 {
            evidence.0[first.half_points() + second.half_points()] += 1;
        }
        evidence
    }

    /// How many of the comparison's matches the found values lost, drew and won.
    pub fn lost_drawn_won(&self) -> [usize; 3] {
        [0, 1, 2].map(|half| self.comparison.iter().filter(|it| it.half_points() == half).count())
    }
}

fn values_at(parameters: &[Parameter], position: &[f64]) -> Values {
    let named = |(parameter, at): (&Parameter, &f64)| {
        (parameter.range.name.clone(), parameter.value_at(*at))
    };
    parameters.iter().zip(position).map(named).collect()
}
