//! Asks a server for its rooms.

use std::path::Path;
use std::time::Duration;

use botliga_protocol::wire::{self, ClientMessage, Dialect, RoomList, RoomSummary, RoomsQuery};
use botliga_protocol::wire::{ServerMessage, code};

use crate::Error;
use crate::connection::datagram_of;
use crate::link::Link;

const TRY_GAP: Duration = Duration::from_millis(200);
const TRIES_A_PAGE: usize = 12;
/// No server may have more rooms.
const MAX_ROOMS: usize = 100_000;

/// *Unstable.* Asks a server for all its rooms.
pub async fn list_rooms(server: &str, ca_cert: Option<&Path>) -> Result<Vec<RoomSummary>, Error> {
    let mut asker = Asker {
        link: Link::open(server, ca_cert).await?,
        query: RoomsQuery::default(),
        dialect: Dialect::Binary,
    };
    let mut rooms = Vec::new();
    loop {
        let page = asker.next_page().await?;
        let is_last = page.rooms.is_empty() || rooms.len() >= MAX_ROOMS;
        rooms.extend(page.rooms);
        match page.next {
            Some(next) if !is_last => asker.query.from = next,
            _ => return Ok(rooms),
        }
    }
}

struct Asker {
    link: Link,
    query: RoomsQuery,
    dialect: Dialect,
}

impl Asker {
    async fn next_page(&mut self) -> Result<RoomList, Error> {
        for _ in 0..TRIES_A_PAGE {
            self.link.send(datagram_of(&ClientMessage::Rooms(self.query.clone()), self.dialect));
            let Ok(datagram) = tokio::time::timeout(TRY_GAP, self.link.receive()).await else {
                self.link.try_next_address();
                continue;
            };
            match wire::decode_server(datagram?, None) {
                Ok(ServerMessage::Challenge { cookie }) => self.query.cookie = Some(cookie),
                // A repeat of the page before has this page as its `next`.
                Ok(ServerMessage::Rooms(page))
                    if page.next.is_none_or(|next| next > self.query.from) =>
                {
                    return Ok(page);
                }
                Ok(ServerMessage::Error(notice)) if notice.code == code::BAD_VERSION => {
                    self.dialect = Dialect::Json;
                }
                _ => {}
            }
        }
        Err(self.link.no_answer())
    }
}
