//! The dials that make one bot of several strengths.

/// How well a house bot plays.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The share of its force that it runs with.
    pub pace_percent: i64,
    /// It runs to where it can first meet a rolling ball. Otherwise it runs after the ball.
    pub intercepts: bool,
    /// It compares many kicks. Otherwise it simply plays the ball toward the goal.
    pub plans_kicks: bool,
    /// Off the ball, it marks an opponent who is in its zone.
    pub marks: bool,
    /// Off the ball, it moves up to the offside line when the ball is ours.
    pub pushes_up: bool,
}

impl Skill {
    pub const PRO: Self = Self {
        pace_percent: 100,
        intercepts: true,
        plans_kicks: true,
        marks: true,
        pushes_up: true,
    };

    pub const CLUB: Self = Self { plans_kicks: false, ..Self::PRO };

    /// Under rules 1 it does not mark, so that it plays as it was released.
    pub fn greedy(rules_version: u32) -> Self {
        Self { intercepts: false, pushes_up: false, marks: rules_version > 1, ..Self::CLUB }
    }

    pub fn rookie(rules_version: u32) -> Self {
        Self { pace_percent: 85, ..Self::greedy(rules_version) }
    }
}
