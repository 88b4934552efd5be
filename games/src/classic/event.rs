//! What happens in a match, for viewers and recordings.

use super::{Mode, Period};

botliga_engine::tagged_enum! {
    tag = "kind";
    /// Something that happened on a turn.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    #[allow(missing_docs)]
    pub enum Event {
        /// The ball was kicked.
        Kick { seat: usize },
        /// A goalkeeper caught the ball.
        Catch { seat: usize },
        /// `team` scored. `seat` touched the ball last, and may be of either team.
        Goal { team: usize, seat: Option<usize> },
        /// A player was found offside.
        Offside { seat: usize },
        /// `team` is to restart play.
        Restart { mode: Mode, team: usize },
        /// Nobody took a restart in time, so the ball is anybody's.
        RestartLapsed,
        /// A period began.
        Period { period: Period },
        /// A player spoke.
        Say { seat: usize, text: String },
    }
}
