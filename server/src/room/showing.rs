//! Sends frames to those who watch a room.

use botliga_games::{Events, Frame, Match};

use super::{Room, RoomContext, RoomEvent, ShownFrame};

impl Room {
    /// The frame and the tick of the match or exhibition that is on.
    pub fn current_frame(&self) -> Option<(Frame, u64)> {
        self.play.as_ref().map(|play| (play.game.state().frame(), play.tick()))
    }

    /// The frame with which a match in this room begins.
    pub fn opening_frame(&self) -> Option<Frame> {
        Match::new(self.setup.clone()).ok().map(|game| game.state().frame())
    }

    pub(super) fn show_frame(&mut self, context: &mut RoomContext) {
        if let Some(play) = self.play.as_ref().filter(|_| self.is_watched()) {
            self.show(play.game.events().clone(), context);
        }
    }

    /// For use after a coach's move, when the turn's events have been sent already.
    pub(super) fn show_frame_again(&mut self, context: &mut RoomContext) {
        self.show(self.setup.game.no_events(), context);
    }

    fn is_watched(&self) -> bool {
        self.members().any(|member| member.sees_frames() || member.is_adapted())
    }

    fn show(&mut self, events: Events, context: &mut RoomContext) {
        let Some(play) = &self.play else {
            return;
        };
        let frame = play.game.state().frame();
        if self.has_adapted_members() {
            self.events.push(RoomEvent::Shown(Box::new(ShownFrame {
                match_number: self.matches_played,
                tick: play.tick(),
                frame: frame.clone(),
                events: events.clone(),
            })));
        }
        let audience = self.members().filter(|member| member.sees_frames());
        let message = play.frame_message(frame, events);
        context.outbox.broadcast(audience.map(|member| member.link), &message);
    }
}
