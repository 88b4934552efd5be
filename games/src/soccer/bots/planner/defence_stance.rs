//! How the team defends. It draws a new stance at each restart, because a defence that always
//! stood the same could be beaten by one rehearsed play.

use botliga_engine::Rng;

/// Distances are in robots' radii, unless they say otherwise.
pub(super) struct Stance {
    /// For each opponent, how far its marker leans toward the pass.
    pub marking_leans: [f64; 4],
    /// From an opponent to its marker.
    pub marking_gap: f64,
    /// How far from our goal a marker goes, in chipping ranges.
    pub marking_limit: f64,
    /// How far from our goal an outnumbered team still blocks a kick, in chipping ranges.
    pub blocking_limit: f64,
    /// From the ball to the blocker.
    pub blocking_gap: f64,
    /// How far the blocker stands to one side.
    pub blocking_lean: f64,
    /// The least lead, in ticks, with which a robot runs for the ball and does not block.
    pub least_lead: f64,
    /// From the goal line to the keeper.
    pub keeper_off_line: f64,
}

impl Stance {
    /// All robots of a team get the same.
    pub fn new(team_nonce: u32) -> Self {
        let mut rng = Rng::new(team_nonce.into());
        let mut about = |middle: f64, spread: f64| middle + rng.spread(spread);
        Self {
            marking_leans: [(); 4].map(|()| about(0.8, 1.3)),
            marking_gap: about(2.6, 0.6),
            marking_limit: about(1.2, 0.2),
            blocking_limit: about(1.45, 0.2),
            blocking_gap: about(2.4, 0.7),
            blocking_lean: about(0.0, 0.4),
            least_lead: about(-1.0, 1.5),
            keeper_off_line: about(1.5, 1.0),
        }
    }
}
