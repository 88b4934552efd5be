//! What a step earns.

use botliga_games::Reward;

use crate::encoding::{EncoderInput, PerTeam};
use crate::plan::Plan;

/// How the teams stand at one moment.
pub struct Standing {
    pub score: PerTeam<i64>,
    /// Empty without shaping.
    potentials: PerTeam<f64>,
}

impl Standing {
    #[inline(always)]
    pub fn of(input: &EncoderInput, plan: &Plan) -> Self {
        let potentials = if plan.shaping == 0.0 { PerTeam::new() } else { input.potentials() };
        Self { score: input.score(), potentials }
    }

    /// By team. `winner` is of a match or a drill that has just ended.
    pub fn rewards_since(&self, before: &Self, winner: Option<usize>, plan: &Plan) -> PerTeam<f64> {
        let teams = 0..self.score.len();
        let is_for_the_win = plan.reward == Reward::Win || plan.starts.drill.is_some();
        if is_for_the_win && winner.is_some() {
            return teams.map(|team| if winner == Some(team) { 1.0 } else { -1.0 }).collect();
        }
        // No shaping here: a goal puts the ball back in the middle, which would cost the scorer.
        if !is_for_the_win && self.score != before.score {
            let goals = |team: usize| self.score[team] - before.score[team];
            return teams.map(|team| (goals(team) - goals(1 - team)) as f64).collect();
        }
        if plan.shaping == 0.0 {
            return teams.map(|_| 0.0).collect();
        }
        teams.map(|team| plan.shaping * (self.potentials[team] - before.potentials[team])).collect()
    }
}
