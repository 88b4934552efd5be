//! A borrowed view of a match.

use super::vision::Sight;
use super::{BallView, Caps, Indirect, PendingRestart, Phase, Pitch, RobotView, Soccer};
use super::{Message, VisionView};

/// *Unstable.* Reads the fields of an [`Observation`](super::Observation) without copying them all.
#[derive(Clone, Copy)]
pub struct StateView<'a> {
    game: &'a Soccer,
    /// With `None`, everything is exact.
    sight: Option<&'a Sight>,
}

impl<'a> StateView<'a> {
    pub(crate) fn exact(game: &'a Soccer) -> Self {
        Self { game, sight: None }
    }

    /// Whether this is a vision variant.
    #[inline]
    pub fn has_vision(self) -> bool {
        self.game.additions.vision.is_some()
    }

    /// The same match, with the robots and the ball as `seat` knows them.
    #[inline]
    pub fn seen_by(self, seat: usize) -> Self {
        let sight = self.game.additions.vision.as_ref().map(|vision| &vision.sights[seat]);
        Self { sight, ..self }
    }
}

/// Each method gives the observation's field of the same name.
#[allow(missing_docs)]
impl<'a> StateView<'a> {
    pub fn caps(self) -> &'a Caps {
        &self.game.rules.caps
    }

    pub fn pitch(self) -> &'a Pitch {
        &self.game.rules.pitch
    }

    pub fn team_size(self) -> usize {
        self.game.rules.team_size
    }

    #[inline]
    pub fn robot(self, seat: usize) -> RobotView {
        self.sight.map_or_else(|| self.game.robot_view(seat), |sight| sight.robots[seat])
    }

    #[inline]
    pub fn ball(self) -> BallView {
        self.sight.map_or_else(|| self.game.ball_view(), |sight| sight.ball)
    }

    pub fn score(self) -> &'a [i64; 2] {
        &self.game.score
    }

    pub fn phase(self) -> Phase {
        self.game.phase
    }

    #[inline]
    pub fn last_toucher(self) -> i64 {
        self.game.last_toucher_number()
    }

    pub fn restart(self) -> Option<PendingRestart> {
        self.game.additions.restart
    }

    pub fn foul_ticks(self) -> [i64; 2] {
        self.game.additions.foul_ticks
    }

    /// As a seat of `team` sees it.
    pub fn may_score(self, team: usize) -> bool {
        self.game.may_score(team)
    }

    pub fn indirect(self) -> Option<Indirect> {
        self.game.additions.indirect
    }

    pub fn vision(self, seat: usize) -> Option<VisionView> {
        self.game.vision_view(seat)
    }

    pub fn heard(self, seat: usize) -> impl Iterator<Item = &'a Message> {
        self.game.heard_by(seat)
    }

    pub fn turn(self) -> u32 {
        self.game.turn
    }

    #[inline]
    pub fn max_turns(self) -> u32 {
        self.game.rules.max_turns()
    }
}
