//! Running an opponent down is a foul. Play goes on until the team that fouled touches the ball.

use super::{Event, Restart, Soccer};

impl Soccer {
    /// Judges a charge by `seat` that has knocked `victim` down.
    pub(super) fn judge_charge(&mut self, seat: usize, victim: usize, events: &mut Vec<Event>) {
        let (team, foul_turns) = (self.team_of(seat), self.additions.laws.foul_turns);
        if foul_turns > 0 && self.team_of(victim) != team {
            // A foul in return cancels the first one.
            self.additions.foul_ticks = [0, 0];
            self.additions.foul_ticks[team] = foul_turns;
            events.push(Event::Foul { seat, victim });
        }
    }

    pub(super) fn count_down_fouls(&mut self) {
        for ticks in &mut self.additions.foul_ticks {
            *ticks = (*ticks - 1).max(0);
        }
    }

    /// Gives a free kick if this turn's `events` hold a touch by a team that has just fouled.
    pub(super) fn call_free_kick(&mut self, events: &mut Vec<Event>) {
        let Some(team) = self.additions.foul_ticks.iter().position(|ticks| *ticks > 0) else {
            return;
        };
        let is_its_touch = |event: &Event| match *event {
            Event::Kick { seat } | Event::Touch { seat, .. } | Event::Save { seat } => {
                self.team_of(seat) == team
            }
            _ => false,
        };
        if events.iter().any(is_its_touch) {
            let spot =
                self.clear_of_goals(self.ball.position.flat().clamped(self.rules.pitch.centre()));
            self.restart(Restart::FreeKick, spot, Some(1 - team), events);
        }
    }
}
