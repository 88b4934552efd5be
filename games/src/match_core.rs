//! The one loop that every match goes through, with or without a network.

use botliga_engine::fields::{self, Author};

use crate::{
    Action, Events, Intervention, MAX_SEATS, MatchResult, SeatResult, Setup, SetupError, State,
    codec, setup,
};

/// BLAKE3 is several times faster on a few kilobytes than on one state.
const HASH_BATCH_BYTES: usize = 8 * 1024;
const HASH_HEX_DIGITS: usize = 32;

/// *Unstable.* What a seat gave for a turn.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Answer {
    /// The answer to this turn.
    OnTime(Action),
    /// The answer to an earlier turn, which is still applied.
    Late(Action),
    /// An answer that could not be read.
    Invalid,
    /// No answer.
    #[default]
    Missed,
    /// Nobody plays the seat, so nobody has missed.
    Vacant,
}

impl Answer {
    /// The action, if the seat gave one.
    pub fn action(&self) -> Option<&Action> {
        match self {
            Self::OnTime(action) | Self::Late(action) => Some(action),
            Self::Invalid | Self::Missed | Self::Vacant => None,
        }
    }
}

/// *Unstable.* A match in progress. It applies answers, counts misses and hashes each state.
#[derive(Clone)]
pub struct Match {
    setup: Setup,
    state: State,
    events: Events,
    seats: Vec<SeatResult>,
    turns_played: u32,
    /// Each statistic, by team.
    statistics: Vec<(&'static str, Vec<i64>)>,
    scenario_warnings: Vec<String>,
    hasher: blake3::Hasher,
    unhashed: Vec<u8>,
}

impl Match {
    /// A match before its first turn.
    pub fn new(setup: Setup) -> Result<Self, SetupError> {
        setup::check(setup.game, &setup.variant, &setup.settings)?;
        let mut state = State::start(&setup)?;
        if let Some(problem) = mistake_in(&state) {
            return Err(SetupError::BrokenGame { game: setup.game, problem });
        }
        let mut scenario_warnings = Vec::new();
        if let Some(scenario) = &setup.scenario {
            fields::read(scenario, Author::Person, &mut scenario_warnings, |fields| {
                state.set_up_scenario(fields)
            })?;
        }
        let teams = state.lineup().into_iter().enumerate();
        let seats = teams.map(|(seat, team)| SeatResult { seat, team, ..SeatResult::default() });
        let no_counts = vec![0; state.standing().score.len()];
        let mut started = Self {
            statistics: setup
                .game
                .info()
                .statistics
                .iter()
                .map(|name| (*name, no_counts.clone()))
                .collect(),
            events: setup.game.no_events(),
            seats: seats.collect(),
            setup,
            state,
            turns_played: 0,
            scenario_warnings,
            hasher: blake3::Hasher::new(),
            unhashed: Vec::new(),
        };
        started.hash_state();
        Ok(started)
    }

    /// What it was started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The game as it is now.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What happened on the way to the current state.
    pub fn events(&self) -> &Events {
        &self.events
    }

    /// Each seat's name, team and faults so far.
    pub fn seats(&self) -> &[SeatResult] {
        &self.seats
    }

    /// How many times [`Match::step`] has been called.
    pub fn turns_played(&self) -> u32 {
        self.turns_played
    }

    /// What the scenario held that was ignored.
    pub fn scenario_warnings(&self) -> &[String] {
        &self.scenario_warnings
    }

    /// Whether the rules have ended the match.
    pub fn is_over(&self) -> bool {
        self.state.ending().is_some()
    }

    /// Each team's goals or points.
    pub fn score(&self) -> Vec<i64> {
        self.state.standing().score
    }

    /// Sets the name that the result gives for a seat.
    pub fn name_seat(&mut self, seat: usize, name: &str) {
        name.clone_into(&mut self.seats[seat].name);
    }

    /// Makes a change between two turns, and returns whether it changed anything.
    /// The next turn's hash covers what it did.
    pub fn intervene(&mut self, intervention: Intervention) -> bool {
        !self.is_over() && self.state.intervene(intervention)
    }

    /// Plays one turn with an answer for each seat.
    pub fn step(&mut self, answers: &[Answer]) {
        assert_eq!(answers.len(), self.seats.len(), "one answer for each seat");
        for (seat, answer) in self.seats.iter_mut().zip(answers) {
            match answer {
                Answer::OnTime(_) | Answer::Vacant => {}
                Answer::Late(_) => seat.late += 1,
                Answer::Invalid => seat.invalid += 1,
                Answer::Missed => seat.missed += 1,
            }
        }
        let actions = answers.iter().map(Answer::action);
        self.state.step(actions, &mut self.events);
        self.state.count(&self.events, |name, team, amount| {
            if let Some((_, counts)) = self.statistics.iter_mut().find(|(known, _)| *known == name)
            {
                counts[team] += amount;
            }
        });
        self.turns_played += 1;
        self.hash_state();
    }

    /// The result as things stand. `reason_if_unfinished` says why play stops early.
    pub fn result(&self, reason_if_unfinished: &str) -> MatchResult {
        let standing = self.state.standing();
        let hash = self.hasher.clone().update(&self.unhashed).finalize();
        MatchResult {
            game: self.setup.game,
            variant: self.setup.variant.clone(),
            seed: self.setup.seed,
            turns: self.turns_played,
            score: standing.score,
            winner: standing.winner,
            reason: self.state.ending().unwrap_or(reason_if_unfinished).to_owned(),
            hash: hash.to_hex()[..HASH_HEX_DIGITS].to_owned(),
            seats: self.seats.clone(),
            stats: self
                .statistics
                .iter()
                .map(|(name, counts)| (name.to_string(), counts.clone()))
                .collect(),
            drivers: Vec::new(),
        }
    }

    fn hash_state(&mut self) {
        codec::encode(&self.state, &mut self.unhashed);
        if self.unhashed.len() >= HASH_BATCH_BYTES {
            self.hasher.update(&self.unhashed[..HASH_BATCH_BYTES]);
            self.unhashed.drain(..HASH_BATCH_BYTES);
        }
    }
}

/// What a game's starting state gets wrong, of the things that the rest of Botliga relies on.
fn mistake_in(state: &State) -> Option<String> {
    let (lineup, teams) = (state.lineup(), state.score().len());
    let mut listed_teams = lineup.clone();
    listed_teams.dedup();
    if !(1..=MAX_SEATS).contains(&lineup.len()) {
        Some(format!("`lineup` has {} seats, and must have 1 to {MAX_SEATS}", lineup.len()))
    } else if !listed_teams.into_iter().eq(0..teams) {
        Some(format!(
            "`lineup` is {lineup:?}, and must give the {teams} teams of the score in order"
        ))
    } else if state.tick_ms() == 0 {
        Some("`tick_ms` is 0".to_owned())
    } else {
        None
    }
}
