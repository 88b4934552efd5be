//! The planner's settings, and their values for each house bot.

use crate::soccer::Observation;

/// *Unstable.* How well the planner plays.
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

    const fn with_small_search(pace: f64, aim_error_mrad: f64) -> Self {
        Self { pace, aim_error_mrad, directions: 12, changes_tried: 0, passes: true }
    }
}

/// A bot that plays some spells poorly. A spell lasts from one restart to the next.
///
/// A bot that was always a little better than another would win every match, and a learner could
/// not see any progress against it.
pub(in crate::soccer) struct Level {
    usual: Skill,
    poor: Skill,
    poor_spells_percent: u32,
    /// The same in `1v1`, where no team-mate makes up for a poor spell.
    poor_spells_percent_alone: u32,
}

impl Level {
    pub const CLUB: Self = Self {
        usual: Skill::with_small_search(0.95, 200.0),
        poor: Skill::with_small_search(0.5, 800.0),
        poor_spells_percent: 54,
        poor_spells_percent_alone: 30,
    };

    pub const PRO: Self = Self {
        usual: Skill::with_small_search(1.0, 20.0),
        poor: Skill::with_small_search(0.58, 750.0),
        poor_spells_percent: 34,
        poor_spells_percent_alone: 18,
    };

    pub const MASTER: Self = Self {
        usual: Skill::MASTER,
        poor: Skill::MASTER,
        poor_spells_percent: 0,
        poor_spells_percent_alone: 0,
    };

    /// How well it plays in this spell.
    pub fn skill(&self, seen: &Observation) -> Skill {
        let percent = if seen.team_size == 1 {
            self.poor_spells_percent_alone
        } else {
            self.poor_spells_percent
        };
        let is_poor = seen.team_nonce % 100 >= 100 - percent;
        if is_poor { self.poor } else { self.usual }
    }
}
