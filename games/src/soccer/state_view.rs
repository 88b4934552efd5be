//! A borrowed view of a match.

use super::{BallView, Caps, Indirect, PendingRestart, Phase, Pitch, RobotView, Soccer};

/// *Unstable.* Reads the fields of an [`Observation`](super::Observation) without copying them all.
#[derive(Clone, Copy)]
pub struct StateView<'a>(pub(crate) &'a Soccer);

/// Each method gives the observation's field of the same name.
#[allow(missing_docs)]
impl<'a> StateView<'a> {
    pub fn caps(self) -> &'a Caps {
        &self.0.rules.caps
    }

    pub fn pitch(self) -> &'a Pitch {
        &self.0.rules.pitch
    }

    pub fn team_size(self) -> usize {
        self.0.rules.team_size
    }

    #[inline]
    pub fn robot(self, seat: usize) -> RobotView {
        self.0.robot_view(seat)
    }

    #[inline]
    pub fn ball(self) -> BallView {
        self.0.ball_view()
    }

    pub fn score(self) -> &'a [i64; 2] {
        &self.0.score
    }

    pub fn phase(self) -> Phase {
        self.0.phase
    }

    #[inline]
    pub fn last_toucher(self) -> i64 {
        self.0.last_toucher_number()
    }

    pub fn restart(self) -> Option<PendingRestart> {
        self.0.additions.restart
    }

    pub fn foul_ticks(self) -> [i64; 2] {
        self.0.additions.foul_ticks
    }

    /// As a seat of `team` sees it.
    pub fn may_score(self, team: usize) -> bool {
        self.0.may_score(team)
    }

    pub fn indirect(self) -> Option<Indirect> {
        self.0.additions.indirect
    }

    pub fn turn(self) -> u32 {
        self.0.turn
    }

    #[inline]
    pub fn max_turns(self) -> u32 {
        self.0.rules.max_turns()
    }
}
