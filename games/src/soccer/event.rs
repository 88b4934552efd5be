//! What happens in a match, for viewers and recordings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

botliga_engine::tagged_enum! {
    tag = "kind";
    /// Something that happened on a turn.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Event {
        /// A kick struck the ball.
        Kick { seat: usize },
        /// A kick found no ball in reach.
        Whiff { seat: usize },
        /// The ball rebounded from a robot.
        Touch { seat: usize, part: BodyPart },
        /// A robot was knocked down.
        Fall { seat: usize },
        /// The ball hit a post.
        Post,
        /// The ball hit the bar.
        Bar,
        /// `team` scored. `seat` touched the ball last, and may be of either team.
        Goal { team: usize, seat: Option<usize> },
        /// The referee placed the ball.
        Restart { restart: Restart },
        /// The first half is over.
        HalfTime,
        /// The match is over.
        FullTime,
        /// The ball went into the goal that `team` attacks, but it does not count.
        NoGoal { team: usize, why: NoGoal },
        /// `seat` ran at `victim`, and knocked it down.
        Foul { seat: usize, victim: usize },
        /// A keeper dived, and pushed the ball away.
        Save { seat: usize },
    }
}

/// Why a goal did not count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum NoGoal {
    /// The team had not played the ball outside the circle round its restart.
    FromRestart,
    /// The team had just fouled.
    AfterFoul,
}

/// The part of a robot that the ball met.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BodyPart {
    /// A lively rebound.
    Boots,
    /// One of the two columns.
    Legs,
    /// A trap.
    Chest,
    /// A glance, or a bounce from above.
    Head,
    /// A robot that is fallen or getting up.
    Fallen,
}

/// Why the referee placed the ball.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Restart {
    /// It crossed a touchline.
    Touchline,
    /// A defender put it over the end line.
    Corner,
    /// An attacker put it over the end line.
    GoalKick,
    /// It was stuck between the teams.
    DropBall,
    /// A half begins, or a goal was scored. No event has this value.
    Kickoff,
    /// A team touched it soon after a foul.
    FreeKick,
}
