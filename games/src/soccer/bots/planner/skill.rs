//! The planner's dials, and their settings for each house bot.

/// How well the planner plays.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    /// Its top speed, as a share of the gait's.
    pub pace: f64,
    /// The most by which a kick strays from its aim.
    pub aim_error_mrad: f64,
    /// How many directions of kick it imagines.
    pub directions: u32,
    /// How many small changes it then tries on each of the best kicks.
    pub changes_tried: u32,
    /// Whether it kicks to team-mates.
    pub passes: bool,
}

impl Skill {
    /// The best that it plays.
    pub const MASTER: Self =
        Self { pace: 1.0, aim_error_mrad: 0.0, directions: 36, changes_tried: 16, passes: true };

    /// The dials differ by variant, so that each step of the ladder is about as high in all.
    pub(in crate::soccer) fn pro(team_size: usize) -> Self {
        let (pace, aim_error_mrad) = match team_size {
            1 => (0.95, 150.0), // PRO1
            3 => (0.9, 150.0),  // PRO3
            _ => (0.9, 150.0),  // PRO4
        };
        Self { pace, aim_error_mrad, directions: 12, changes_tried: 0, passes: true }
    }

    pub(in crate::soccer) fn club(team_size: usize) -> Self {
        let (pace, aim_error_mrad) = match team_size {
            1 => (0.8, 400.0), // CLUB1
            3 => (0.8, 400.0), // CLUB3
            _ => (0.8, 400.0), // CLUB4
        };
        Self { pace, aim_error_mrad, directions: 8, changes_tried: 0, passes: true }
    }
}
