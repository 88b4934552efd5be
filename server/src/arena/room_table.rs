//! All rooms, and which of them needs attention next.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Instant;

use crate::room::Room;
use crate::search::SearchId;

/// Counts rooms in the order of their making, from 1.
pub(super) type RoomId = u64;

#[derive(Default)]
pub(super) struct RoomTable {
    entries: BTreeMap<RoomId, Entry>,
    rooms_made: RoomId,
    /// In lower case.
    names: BTreeSet<(String, RoomId)>,
    deadlines: BTreeSet<(Instant, RoomId)>,
    /// The rooms that wait for a thread to search for their house bots. Each is there at most once.
    search_queue: VecDeque<RoomId>,
    searches_begun: u64,
}

struct Entry {
    room: Room,
    deadline: Option<Instant>,
    is_in_search_queue: bool,
}

impl RoomTable {
    pub fn add(&mut self, room: Room) -> RoomId {
        self.rooms_made += 1;
        self.names.insert((room.name.to_ascii_lowercase(), self.rooms_made));
        let entry = Entry { room, deadline: None, is_in_search_queue: false };
        self.entries.insert(self.rooms_made, entry);
        self.rooms_made
    }

    pub fn remove(&mut self, id: RoomId) {
        self.schedule(id, None, false);
        if let Some(entry) = self.entries.remove(&id) {
            self.names.remove(&(entry.room.name.to_ascii_lowercase(), id));
        }
    }

    pub fn count(&self) -> usize {
        self.entries.len()
    }

    pub fn get(&self, id: RoomId) -> Option<&Room> {
        self.entries.get(&id).map(|entry| &entry.room)
    }

    pub fn get_mut(&mut self, id: RoomId) -> Option<&mut Room> {
        self.entries.get_mut(&id).map(|entry| &mut entry.room)
    }

    /// The room of this name, whatever its capitals.
    pub fn named(&self, name: &str) -> Option<(RoomId, &Room)> {
        let name = name.to_ascii_lowercase();
        let (_, id) = self.names.range((name.clone(), 0)..=(name, RoomId::MAX)).next_back()?;
        Some((*id, self.get(*id)?))
    }

    /// Oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (RoomId, &Room)> + Clone {
        self.entries.iter().map(|(id, entry)| (*id, &entry.room))
    }

    pub fn ids_from(&self, first: RoomId) -> impl Iterator<Item = RoomId> {
        self.entries.range(first..).map(|(id, _)| *id)
    }

    /// Notes what a room is waiting for.
    pub fn schedule(&mut self, id: RoomId, deadline: Option<Instant>, needs_search: bool) {
        let Some(entry) = self.entries.get_mut(&id) else {
            return;
        };
        if deadline != entry.deadline {
            if let Some(old) = std::mem::replace(&mut entry.deadline, deadline) {
                self.deadlines.remove(&(old, id));
            }
            self.deadlines.extend(deadline.map(|deadline| (deadline, id)));
        }
        match (std::mem::replace(&mut entry.is_in_search_queue, needs_search), needs_search) {
            (false, true) => self.search_queue.push_back(id),
            (true, false) => self.search_queue.retain(|waiting| *waiting != id),
            _ => {}
        }
    }

    pub fn next_deadline(&self) -> Option<Instant> {
        self.deadlines.first().map(|(deadline, _)| *deadline)
    }

    /// The rooms whose deadlines have come.
    pub fn due(&self, now: Instant) -> Vec<RoomId> {
        self.deadlines.range(..=(now, RoomId::MAX)).map(|(_, id)| *id).collect()
    }

    /// Takes the room that has waited longest for a search out of the queue.
    pub fn next_search(&mut self) -> Option<SearchId> {
        let room = self.search_queue.pop_front()?;
        self.searches_begun += 1;
        Some(SearchId { room, number: self.searches_begun })
    }
}
