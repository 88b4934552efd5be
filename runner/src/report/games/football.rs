//! What Soccer and Classic count alike: goals, where they came from, and where kicks went.

use botliga_games::point::Point;
use serde_json::json;

use crate::report::analysis::{Aim, Layout, Tally, Task};
use crate::report::counts::{MatchCounts, STATS};

const GOALS_FROM: &str = "goals_scored_from";
const GOALS_AFTER: &str = "goals_scored_after";
const KICKS_WENT: &str = "kicks_went_to";
/// Each row of `GOALS_FROM`, and up to what share of the field's length from the goal it reaches.
const RANGES: [(&str, f64); 3] =
    [("close_range", 0.18), ("middle_range", 0.36), ("long_range", f64::MAX)];
const OWN_GOALS: &str = "own_goals";
/// A goal comes from a restart, or from winning the ball, if it follows within this many turns.
const QUICK_TURNS: u32 = 50;

/// The worth in goals of having the ball anywhere, and what is added right in front of the goal.
const WORTH_OF_THE_BALL: f64 = 0.05;
const WORTH_OF_A_CHANCE: f64 = 0.45;
/// Being nearer to the ball by this share of the field's length makes it three-quarters yours.
const HEAD_START_SHARE: f64 = 0.06;

/// A player meets the ball.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub seat: usize,
    pub team: usize,
    pub ball: Point,
    pub is_kick: bool,
}

/// The time since a team got the ball.
#[derive(Clone, Copy)]
struct Spell {
    team: usize,
    first_turn: u32,
    is_from_restart: bool,
}

/// Follows the ball through a match.
#[derive(Default)]
pub(super) struct BallHistory {
    /// Each team's last contact since the last restart.
    last_contacts: [Option<Contact>; 2],
    /// A kick that nobody has touched since.
    loose_kick: Option<Contact>,
    spell: Option<Spell>,
}

impl BallHistory {
    pub fn declare_tables(counts: &mut MatchCounts) {
        counts.declare(STATS, &["goals", "goals_conceded", "possession"]);
        counts.declare(GOALS_FROM, &RANGES.map(|(row, _)| row));
        counts.declare(GOALS_FROM, &[OWN_GOALS]);
        counts.declare(GOALS_AFTER, &["a_restart", "winning_the_ball", "longer_play"]);
        counts.declare(
            KICKS_WENT,
            &["the_goal", "a_teammate", "the_kicker", "an_opponent", "out_of_play"],
        );
        for team in &mut counts.0 {
            for map in ["players", "ball", "goals_scored_from", "goals_conceded_from"] {
                team.heat_maps.entry(map).or_default();
            }
        }
    }

    pub fn add_contact(&mut self, contact: Contact, turn: u32, counts: &mut MatchCounts) {
        let Some(last_contact) = self.last_contacts.get_mut(contact.team) else {
            return;
        };
        *last_contact = Some(contact);
        let receiver = match self.loose_kick {
            Some(kick) if kick.seat == contact.seat => "the_kicker",
            Some(kick) if kick.team == contact.team => "a_teammate",
            _ => "an_opponent",
        };
        self.end_kick(receiver, counts);
        if !contact.is_kick {
            return;
        }
        // Only a kick wins the ball, so that a deflection does not.
        self.loose_kick = Some(contact);
        if self.spell.is_none_or(|spell| spell.team != contact.team) {
            let is_from_restart = self.spell.is_none();
            self.spell = Some(Spell { team: contact.team, first_turn: turn, is_from_restart });
        }
    }

    /// The referee has placed the ball.
    pub fn add_restart(&mut self, is_out_of_play: bool, counts: &mut MatchCounts) {
        if is_out_of_play {
            self.end_kick("out_of_play", counts);
        }
        *self = Self::default();
    }

    /// `layout` is that of the turn before the goal.
    pub fn add_goal(&mut self, team: usize, turn: u32, layout: &Layout, counts: &mut MatchCounts) {
        let Some(&last_contact) = self.last_contacts.get(team) else {
            return;
        };
        let defenders = 1 - team;
        counts.add(team, STATS, "goals", 1.0);
        counts.add(defenders, STATS, "goals_conceded", 1.0);
        let is_own_goal = self.loose_kick.is_some_and(|kick| kick.team == defenders);
        let shot = last_contact.filter(|_| !is_own_goal);
        counts.add(team, GOALS_FROM, shot.map_or(OWN_GOALS, |shot| range_of(&shot, layout)), 1.0);
        if let Some(Contact { ball, .. }) = shot {
            counts.mark(team, "goals_scored_from", layout.as_seen_by(team, ball));
            counts.mark(defenders, "goals_conceded_from", layout.as_seen_by(defenders, ball));
        }
        let is_quick =
            |spell: &Spell| spell.team == team && turn.abs_diff(spell.first_turn) <= QUICK_TURNS;
        let play = match self.spell.filter(is_quick) {
            Some(Spell { is_from_restart: true, .. }) => "a_restart",
            Some(_) => "winning_the_ball",
            None => "longer_play",
        };
        counts.add(team, GOALS_AFTER, play, 1.0);
        if !is_own_goal {
            self.end_kick("the_goal", counts);
        }
        *self = Self::default();
    }

    fn end_kick(&mut self, row: &str, counts: &mut MatchCounts) {
        if let Some(kick) = self.loose_kick.take() {
            counts.add(kick.team, KICKS_WENT, row, 1.0);
        }
    }
}

fn range_of(shot: &Contact, layout: &Layout) -> &'static str {
    let share = shot.ball.distance_to(goal_attacked_by(shot.team, layout)) / layout.size.x;
    RANGES.iter().find(|(_, limit)| share < *limit).unwrap_or(&RANGES[2]).0
}

/// The middle of the goal line.
pub(super) fn goal_attacked_by(team: usize, layout: &Layout) -> Point {
    let x = if team == 0 { layout.size.x } else { 0.0 };
    layout.corner + Point::new(x, layout.size.y / 2.0)
}

pub(super) fn tally(score: [i64; 2], team: usize) -> Tally {
    let [left, right] = score.map(|goals| goals as f64);
    match team {
        0 => Tally { gained: left, suffered: right },
        _ => Tally { gained: right, suffered: left },
    }
}

/// The lead in goals, and a part of a goal for being nearest to the ball, most of all near a goal.
/// `ball` is where the ball is about to be.
pub(super) fn advantage(score: [i64; 2], ball: Point, layout: &Layout, team: usize) -> f64 {
    let Tally { gained, suffered } = tally(score, team);
    if !layout.is_in_play {
        return gained - suffered;
    }
    let length = layout.size.x.max(1.0);
    let nearest = |team: usize| {
        let own = layout.players.iter().filter(|player| player.team == team && player.is_active);
        own.map(|player| player.place.distance_to(ball)).fold(length, f64::min)
    };
    let worth = |team: usize| {
        let nearness = (1.0 - ball.distance_to(goal_attacked_by(team, layout)) / length).max(0.0);
        WORTH_OF_THE_BALL + WORTH_OF_A_CHANCE * nearness.powi(3)
    };
    let other = usize::from(team == 0);
    let head_start = (nearest(other) - nearest(team)) / (HEAD_START_SHARE * length);
    let control = 0.5 + 0.5 * head_start / (1.0 + head_start.abs());
    gained - suffered + control * worth(team) - (1.0 - control) * worth(other)
}

pub(super) fn task(team: usize, aim: Aim) -> Task {
    let goal_by = |team: usize| json!({"event": {"kind": "goal", "team": team}});
    let (instruction, success) = match aim {
        Aim::GainMoreThan(_) => ("Score from here.", goal_by(team)),
        Aim::SufferAtMost(_) => {
            ("Do not concede a goal from here.", json!({"any": ["time_up", goal_by(team)]}))
        }
    };
    Task { instruction: instruction.to_owned(), success, failure: Some(goal_by(1 - team)) }
}
