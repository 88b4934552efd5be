//! What kind of football two bots play: their goals, passes and saves.

use std::fmt;
use std::ops::Range;

use botliga_games::Setup;
use botliga_games::soccer::{Event, Observation};
use rayon::prelude::*;

use super::pitch::{events_of, observe};
use crate::series::{Entrant, play};

/// A goal comes soon after a restart if it comes within this many turns of its first kick.
const SOON_TURNS: u32 = 50;

/// Counts over some matches, for both teams together.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    matches: u32,
    goals: u32,
    goals_soon_after_restart: u32,
    /// Kicks that a team-mate kicked next.
    passes: u32,
    /// Kicks at the goal that a defender touched next.
    saves: u32,
}

impl Style {
    /// Plays a match for each seed.
    pub fn of(setup: &Setup, teams: [&dyn Entrant; 2], seeds: Range<u64>) -> Self {
        let of_match = |seed| {
            let mut tally = Tally::default();
            play(setup.with_seed(seed), &teams, |state, events| {
                tally.note(&observe(state, 0), events_of(events));
            });
            Self { matches: 1, ..tally.style }
        };
        seeds.into_par_iter().map(of_match).reduce(Self::default, |left, right| Self {
            matches: left.matches + right.matches,
            goals: left.goals + right.goals,
            goals_soon_after_restart: left.goals_soon_after_restart
                + right.goals_soon_after_restart,
            passes: left.passes + right.passes,
            saves: left.saves + right.saves,
        })
    }

    /// The mean, for both teams together.
    pub fn goals_a_match(&self) -> f64 {
        f64::from(self.goals) / f64::from(self.matches)
    }

    /// The percentage of goals that came within 5 s of a restart's first kick.
    pub fn percent_soon_after_restart(&self) -> f64 {
        100.0 * f64::from(self.goals_soon_after_restart) / f64::from(self.goals.max(1))
    }
}

impl fmt::Display for Style {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [passes, saves] =
            [self.passes, self.saves].map(|count| f64::from(count) / f64::from(self.matches));
        let (goals, soon) = (self.goals_a_match(), self.percent_soon_after_restart());
        write!(out, "{goals:.1} goals a match, {soon:.0}% of them within 5 s of a restart; ")?;
        write!(out, "{passes:.1} passes and {saves:.1} blocks or saves a match")
    }
}

#[derive(Default)]
struct Tally {
    style: Style,
    /// The last turn on which a restart was waiting.
    restart_turn: u32,
    last_kicker: Option<usize>,
    /// The team whose kick is on its way to the goal.
    shooters: Option<usize>,
}

impl Tally {
    fn note(&mut self, seen: &Observation, events: &[Event]) {
        let team_of = |seat: usize| seen.robots[seat].team;
        for event in events {
            if let Event::Kick { seat } | Event::Touch { seat, .. } = *event {
                self.style.saves += u32::from(self.shooters.take() == Some(1 - team_of(seat)));
            }
            match *event {
                Event::Goal { .. } => {
                    self.style.goals += 1;
                    self.style.goals_soon_after_restart +=
                        u32::from(seen.turn - self.restart_turn <= SOON_TURNS);
                }
                Event::Kick { seat } => {
                    let last = self.last_kicker.replace(seat);
                    self.style.passes += u32::from(
                        last.is_some_and(|last| last != seat && team_of(last) == team_of(seat)),
                    );
                    self.shooters = is_bound_for_goal(seen, team_of(seat)).then_some(team_of(seat));
                }
                _ => {}
            }
        }
        if seen.restart.is_some() {
            (self.restart_turn, self.last_kicker, self.shooters) = (seen.turn, None, None);
        }
    }
}

/// Whether the ball heads between the posts, fast enough to get there.
fn is_bound_for_goal(seen: &Observation, team: usize) -> bool {
    let ball = &seen.ball;
    let goal_x = if team == 0 { seen.width } else { 0 };
    let seconds = (goal_x - ball.x) as f64 / ball.vx as f64;
    let y = ball.y + (ball.vy as f64 * seconds.clamp(0.0, 1.0)) as i64;
    (0.0..=1.0).contains(&seconds) && (seen.goal_lo..=seen.goal_hi).contains(&y)
}
