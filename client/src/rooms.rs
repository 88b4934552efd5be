//! Asks a server for its rooms.

use std::time::Duration;

use botliga_protocol::wire::{self, ClientMessage, Dialect, RoomList, RoomSummary, RoomsQuery};
use botliga_protocol::wire::{ServerMessage, code};

use crate::Error;
use crate::address::{MAX_DATAGRAM_BYTES, Routes};
use crate::connection::datagram_of;

const TRY_GAP: Duration = Duration::from_millis(200);
const TRIES_A_PAGE: usize = 12;
/// No server may have more rooms.
const MAX_ROOMS: usize = 100_000;

/// *Unstable.* Asks a server for all its rooms.
pub async fn list_rooms(server: &str) -> Result<Vec<RoomSummary>, Error> {
    let mut asker = Asker {
        routes: Routes::resolve(server).await?,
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
    routes: Routes,
    query: RoomsQuery,
    dialect: Dialect,
}

impl Asker {
    async fn next_page(&mut self) -> Result<RoomList, Error> {
        let mut buffer = vec![0; MAX_DATAGRAM_BYTES];
        for _ in 0..TRIES_A_PAGE {
            self.routes.send(&datagram_of(&ClientMessage::Rooms(self.query.clone()), self.dialect));
            let Ok(length) = tokio::time::timeout(TRY_GAP, self.routes.receive(&mut buffer)).await
            else {
                self.routes.try_next_address();
                continue;
            };
            match wire::decode_server(&buffer[..length], None) {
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
        Err(Error::NoAnswer(self.routes.server.clone()))
    }
}
