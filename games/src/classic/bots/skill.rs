//! The settings that give one bot several strengths.

/// How well a house bot plays.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The share of its force that it runs with.
    pub pace_percent: i64,
    /// It runs to where it can first meet a rolling ball. Otherwise it runs after the ball.
    pub intercepts: bool,
    /// With the ball beyond this line, it compares many kicks. Behind it, it plays toward the goal.
    pub plans_beyond_x_m: f64,
    /// Off the ball, it marks an opponent who is in its zone.
    pub marks: bool,
    /// Off the ball, it moves up to the offside line when the ball is ours.
    pub pushes_up: bool,
}

impl Skill {
    pub const PRO: Self = Self {
        pace_percent: 100,
        intercepts: true,
        plans_beyond_x_m: f64::NEG_INFINITY,
        marks: true,
        pushes_up: true,
    };

    pub const CLUB: Self = Self { plans_beyond_x_m: -5.0, ..Self::PRO };

    /// Under rules 1 it does not mark, so that it plays as it was released.
    pub fn greedy(rules_version: u32) -> Self {
        Self {
            plans_beyond_x_m: f64::INFINITY,
            intercepts: false,
            pushes_up: false,
            marks: rules_version > 1,
            ..Self::PRO
        }
    }

    pub fn rookie(rules_version: u32) -> Self {
        Self { pace_percent: 85, ..Self::greedy(rules_version) }
    }
}
