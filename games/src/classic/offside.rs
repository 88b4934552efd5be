//! Offside, which needs no involvement: being there when a team-mate touches the ball is enough.

use super::field::forward;
use super::{Classic, Mode, PerPlayer};

impl Classic {
    pub(super) fn mark_offside_positions(&mut self) {
        let lines = [0, 1].map(|team| self.offside_line(team));
        for player in &mut self.players {
            player.is_offside =
                player.is_present && player.position.x * forward(player.team) > lines[player.team];
        }
        if let Some(controller) = self.ball.controller {
            self.players[controller].is_offside = false;
        }
    }

    /// The foremost of the toucher's team-mates who are in an offside position.
    pub(super) fn offside_team_mate_of(&mut self, toucher: usize) -> Option<usize> {
        let team = self.players[toucher].team;
        let line = self.offside_line(team);
        let advance = |seat: &usize| self.players[*seat].position.x * forward(team);
        let mates =
            self.present_players().filter(|(seat, player)| player.team == team && *seat != toucher);
        let mut offenders: PerPlayer<usize> =
            mates.map(|(seat, _)| seat).filter(|seat| advance(seat) > line).collect();
        let foremost = offenders.iter().map(advance).fold(line, f64::max);
        offenders.retain(|seat| advance(seat) == foremost);
        self.rng.pick(&offenders)
    }

    /// How far forward a player of `team` may be.
    fn offside_line(&self, team: usize) -> f64 {
        let ball = self.ball.position.x * forward(team);
        if !self.rules.has_offside || self.call.mode != Mode::Play || ball <= 0.0 {
            return f64::INFINITY;
        }
        let (mut last, mut second_last) = (f64::NEG_INFINITY, f64::NEG_INFINITY);
        for (_, opponent) in self.present_players().filter(|(_, player)| player.team != team) {
            let depth = opponent.position.x * forward(team);
            second_last = second_last.max(depth.min(last));
            last = last.max(depth);
        }
        ball.max(second_last)
    }
}
