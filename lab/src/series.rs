//! Series of matches between two entrants, on all cores.

use std::fmt;
use std::ops::Range;

use botliga_games::settings::Settings;
use botliga_games::{Action, Events, GameKind, HouseBot, Match, Setup, State};
use rayon::prelude::*;

/// Whatever plays one team: a house bot, a cheap tactic or a rival. It has no memory.
pub trait Entrant: Sync {
    /// What it does in `seat` on this turn.
    fn act(&self, state: &State, seat: usize) -> Action;

    /// Adds what it does in each of its team's `seats`.
    fn act_as_team(&self, state: &State, seats: &[usize], actions: &mut Vec<Action>) {
        actions.extend(seats.iter().map(|seat| self.act(state, *seat)));
    }
}

impl Entrant for HouseBot {
    fn act(&self, state: &State, seat: usize) -> Action {
        state.house_action(*self, seat)
    }

    fn act_as_team(&self, state: &State, seats: &[usize], actions: &mut Vec<Action>) {
        state.team_actions(*self, seats, |_, action| actions.push(action));
    }
}

/// The house bot of this name, which must exist.
pub fn house(game: GameKind, name: &str) -> HouseBot {
    HouseBot::named(game, name).unwrap_or_else(|| panic!("{game} has no house bot `{name}`"))
}

/// A match of a variant that must exist, as `botliga match` plays it.
pub fn setup(game: GameKind, variant: &str, settings: &Settings) -> Setup {
    Setup::new(game, Some(variant), settings).expect("a known variant").without_waits()
}

/// The first state of a match whose setup must be sound.
pub fn start(setup: Setup) -> State {
    Match::new(setup).expect("a sound setup").state().clone()
}

/// Plays a match to its end, with an entrant for each team. `watch` sees the result of each turn.
pub fn play(setup: Setup, teams: &[&dyn Entrant], mut watch: impl FnMut(&State, &Events)) -> State {
    let mut events = setup.game.no_events();
    let mut state = start(setup);
    let lineup = state.lineup();
    let seats_of = |team| (0..lineup.len()).filter(|seat| lineup[*seat] == team).collect();
    let seats: Vec<Vec<usize>> = (0..teams.len()).map(seats_of).collect();
    let mut actions = Vec::new();
    while state.ending().is_none() {
        actions.clear();
        for (entrant, seats) in teams.iter().zip(&seats) {
            entrant.act_as_team(&state, seats, &mut actions);
        }
        state.step(actions.iter().map(Some), &mut events);
        watch(&state, &events);
    }
    state
}

/// How a series went for its first entrant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Record {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    /// Goals or points, in all matches together.
    pub scored: i64,
    pub conceded: i64,
}

impl Record {
    /// The record of one finished match between two teams, for `team`.
    pub fn of_match(end: &State, team: usize) -> Self {
        let (winner, score) = (end.leader(), end.score());
        Self {
            won: (winner == Some(team)).into(),
            drawn: winner.is_none().into(),
            lost: (winner == Some(1 - team)).into(),
            scored: score[team],
            conceded: score[1 - team],
        }
    }

    /// How many matches were played.
    pub fn matches(&self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// The percentage of decided matches that it won.
    pub fn win_rate(&self) -> f64 {
        100.0 * f64::from(self.won) / f64::from((self.won + self.lost).max(1))
    }

    /// The same series, for the other entrant.
    pub fn reversed(self) -> Self {
        let Self { won, drawn, lost, scored, conceded } = self;
        Self { won: lost, drawn, lost: won, scored: conceded, conceded: scored }
    }
}

impl std::iter::Sum for Record {
    fn sum<I: Iterator<Item = Self>>(records: I) -> Self {
        records.fold(Self::default(), |total, record| Self {
            won: total.won + record.won,
            drawn: total.drawn + record.drawn,
            lost: total.lost + record.lost,
            scored: total.scored + record.scored,
            conceded: total.conceded + record.conceded,
        })
    }
}

/// Such as `17-2-1 (94%), 4.10 to 1.25`: won, drawn and lost, and the mean score.
impl fmt::Display for Record {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mean = |total: i64| total as f64 / f64::from(self.matches().max(1));
        let (scored, conceded) = (mean(self.scored), mean(self.conceded));
        write!(out, "{}-{}-{} ({:.0}%), ", self.won, self.drawn, self.lost, self.win_rate())?;
        write!(out, "{scored:.2} to {conceded:.2}")
    }
}

/// The team that the first entrant of a series plays with this seed. Sides swap from seed to seed.
pub fn team_of_first(seed: u64) -> usize {
    (seed % 2) as usize
}

/// A match for each seed.
pub fn series(
    setup: &Setup,
    first: &dyn Entrant,
    second: &dyn Entrant,
    seeds: Range<u64>,
) -> Record {
    let play_seed = |seed| {
        let mut teams = [first, second];
        teams.swap(0, team_of_first(seed));
        Record::of_match(&play(setup.with_seed(seed), &teams, |_, _| {}), team_of_first(seed))
    };
    seeds.into_par_iter().map(play_seed).sum()
}
