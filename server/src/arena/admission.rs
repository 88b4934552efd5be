//! Holds a newcomer to the server's limits, and closes deserted rooms to make space for it.

use std::time::Duration;

use super::{Arena, RoomId};
use crate::limits::{Host, LimitReached, Usage};
use crate::room::Room;

/// A person whose page has closed may only be reloading it, so their room is kept for this long.
const RELOAD_TIME: Duration = Duration::from_secs(10);

impl Arena {
    /// Whether a client may have `wanted` in place of `given_up`. It never closes a room in `spared`.
    pub(super) fn make_space(
        &mut self,
        wanted: Usage,
        given_up: Option<Usage>,
        spared: &[Option<RoomId>],
    ) -> Result<(), LimitReached> {
        loop {
            let Err(limit) = self.limits.check(wanted, given_up, self.rooms.count(), &self.config)
            else {
                return Ok(());
            };
            let id = self.longest_deserted_room(wanted.host, spared).ok_or(limit)?;
            self.with_room(id, Room::remove_everybody);
        }
    }

    /// Of the rooms that `host` has made, the one whose clients have all been disconnected longest.
    fn longest_deserted_room(&self, host: Host, spared: &[Option<RoomId>]) -> Option<RoomId> {
        if self.limits.rooms_made.of(host) == 0 {
            return None;
        }
        let own = self
            .rooms
            .iter()
            .filter(|(id, room)| room.maker == Some(host) && !spared.contains(&Some(*id)));
        let deserted = own.filter_map(|(id, room)| {
            let since = room.disconnected_since()?;
            let has_people = room.members().any(|member| member.is_person());
            (!has_people || self.now >= since + RELOAD_TIME).then_some((since, id))
        });
        deserted.min().map(|(_, id)| id)
    }
}
