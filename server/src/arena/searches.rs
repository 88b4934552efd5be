//! The line of rooms that wait for their house bots to search.

use std::time::Instant;

use super::{Arena, RoomId};
use crate::search::{Search, SearchOutcome, Ticket};

impl Arena {
    /// The search of the room that has waited longest. Call it when a thread is free to run one.
    pub fn poll_search(&mut self) -> Option<Search> {
        let id = self.rooms_awaiting_search.pop_front()?;
        self.searches_begun += 1;
        let ticket = Ticket { room: id, number: self.searches_begun };
        self.with_room(id, |room, _| room.begin_search(ticket))?
    }

    pub fn handle_search(&mut self, now: Instant, outcome: SearchOutcome) {
        self.context.now = now;
        self.with_room(outcome.ticket.room, |room, context| room.finish_search(outcome, context));
    }

    /// Keeps a room in the line exactly while it needs a search, so it is there at most once.
    pub(super) fn update_search_line(&mut self, id: RoomId) {
        let Some(room) = self.rooms.get_mut(&id) else {
            return;
        };
        let needs_search = room.needs_search();
        match (std::mem::replace(&mut room.is_in_search_line, needs_search), needs_search) {
            (false, true) => self.rooms_awaiting_search.push_back(id),
            (true, false) => self.rooms_awaiting_search.retain(|waiting| *waiting != id),
            _ => {}
        }
    }
}
