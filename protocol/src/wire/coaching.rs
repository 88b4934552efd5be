//! What a coach can do to a match.

botliga_games::tagged_enum! {
    tag = "kind";
    /// One command of a coach.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Coaching {
        Pause,
        Resume,
        /// Pauses, and plays one turn.
        Step,
        /// Plays this many times as fast as the server's own speed.
        Speed { times: f64 },
        NextPeriod,
        /// Puts a seat's player, or with no seat the ball, at a place in the frame's units.
        Place { seat: Option<usize>, x: i64, y: i64 },
    }
}
