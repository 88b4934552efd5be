//! A coach's powers over the match in a room.

use botliga_games::{Intervention, MatchResult};
use botliga_protocol::wire::{Coaching, Token};

use super::{Room, RoomContext, RoomEvent};

const SPEEDS: std::ops::RangeInclusive<f64> = 0.01..=100.0;

/// Why a coach's command was not carried out.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum CoachingError {
    /// There is nothing to coach.
    #[error("no match is on")]
    NoMatch,
    /// The speed is out of range.
    #[error("a speed runs from {} to {}", SPEEDS.start(), SPEEDS.end())]
    Speed,
    /// The game refused the move.
    #[error("the game does not allow that here and now")]
    NotAllowed,
    /// The console named a room that does not exist.
    #[error("there is no such room; `status` lists them")]
    NoSuchRoom,
    /// The console named no room, and several could be meant.
    #[error("several matches are on; put the room's name last")]
    SeveralMatches,
}

impl Room {
    /// `coach` is the member who asks, or `None` for the console.
    pub fn coach(
        &mut self,
        coach: Option<Token>,
        coaching: Coaching,
        context: &mut RoomContext,
    ) -> Result<(), CoachingError> {
        let play = self.play.as_mut().ok_or(CoachingError::NoMatch)?;
        match coaching {
            Coaching::Pause | Coaching::Step => {
                play.clock.pause(coaching == Coaching::Step);
                self.paused_by = coach;
                self.events.push(RoomEvent::Paused);
            }
            Coaching::Resume => {
                play.resume(context.now);
                self.paused_by = None;
                self.events.push(RoomEvent::Resumed);
            }
            Coaching::Speed { times } if SPEEDS.contains(&times) => play.speed = times,
            Coaching::Speed { .. } => return Err(CoachingError::Speed),
            Coaching::NextPeriod => return self.intervene(Intervention::NextPeriod, context),
            Coaching::Place { seat, x, y } => {
                return self.intervene(Intervention::Place { seat, x, y }, context);
            }
        }
        self.send_roster(context);
        Ok(())
    }

    fn intervene(
        &mut self,
        intervention: Intervention,
        context: &mut RoomContext,
    ) -> Result<(), CoachingError> {
        let play = self.play.as_mut().ok_or(CoachingError::NoMatch)?;
        if !play.intervene(intervention) {
            return Err(CoachingError::NotAllowed);
        }
        let is_over = play.game.is_over();
        // A running match shows the change with its next turn.
        if play.clock.is_paused() || is_over {
            self.show_frame_again(context);
        }
        if is_over {
            self.end_match(MatchResult::STOPPED, context);
        }
        Ok(())
    }
}
