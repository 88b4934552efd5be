//! A coach's powers over the match in a room.

use botliga_games::{Intervention, MatchResult};
use botliga_protocol::wire::{Coaching, Notice, Token, code};

use super::Room;
use crate::context::ServerContext;
use crate::outbox::Link;

const SPEEDS: std::ops::RangeInclusive<f64> = 0.01..=100.0;

impl Room {
    pub(super) fn coach_with_secret(
        &mut self,
        token: Token,
        link: Link,
        secret: &str,
        coaching: Coaching,
        context: &mut ServerContext,
    ) -> Result<(), Notice> {
        context
            .check_admin(link.address, secret)
            .map_err(|why| Notice::new(code::BAD_PASSWORD, why))?;
        self.coach(Some(token), coaching, context)
            .map_err(|why| Notice::new(code::BAD_COACHING, why))
    }

    /// `coach` is the member who asks, or `None` for the console. The error says why it cannot be.
    pub fn coach(
        &mut self,
        coach: Option<Token>,
        coaching: Coaching,
        context: &mut ServerContext,
    ) -> Result<(), &'static str> {
        let play = self.play.as_mut().ok_or("no match is on")?;
        match coaching {
            Coaching::Pause | Coaching::Step => {
                play.clock.pause(coaching == Coaching::Step);
                self.paused_by = coach;
                self.announce_pause(true, context);
            }
            Coaching::Resume => {
                play.resume(context.now);
                self.paused_by = None;
                self.announce_pause(false, context);
            }
            Coaching::Speed { times } if SPEEDS.contains(&times) => play.speed = times,
            Coaching::Speed { .. } => return Err("a speed runs from 0.01 to 100"),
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
        context: &mut ServerContext,
    ) -> Result<(), &'static str> {
        let play = self.play.as_mut().ok_or("no match is on")?;
        if !play.intervene(intervention) {
            return Err("the game does not allow that here and now");
        }
        let is_over = play.game.is_over();
        // A running match shows it with its next turn.
        if play.clock.is_paused() || is_over {
            self.show_frame_again(context);
        }
        if is_over {
            self.end_match(MatchResult::STOPPED, context);
        }
        Ok(())
    }
}
