//! Turns what happens in a room into Tao of Soccer's packets.

use botliga_protocol::tos::{self, Board, Grant, Release, Scoresheet, TextDialect};
use botliga_protocol::wire::Token;

use super::{TosAdapter, TosClient};
use crate::config::ServerConfig;
use crate::outbox::{Outbox, Peer};
use crate::room::{Room, RoomContext, RoomEvent, ShownFrame};

impl TosAdapter {
    /// Takes every event of the adapter's room, in order.
    pub fn handle_event(&mut self, event: RoomEvent, room: &Room, context: &mut RoomContext) {
        match event {
            RoomEvent::Started => self.last_call.clear(),
            RoomEvent::Shown(shown) => self.send_step(&shown, room, context),
            RoomEvent::Paused => self.send_paused(true, context.outbox),
            RoomEvent::Resumed => self.send_paused(false, context.outbox),
            RoomEvent::Ended(score) => {
                for (total, goals) in self.earlier_goals.iter_mut().zip(score) {
                    *total += goals;
                }
            }
            RoomEvent::Left { token, seats } => self.forget(token, &seats),
            RoomEvent::Failed => {
                self.send_farewell(context.outbox);
                self.clients.clear();
            }
        }
    }

    /// Tells every client that the server has done with it.
    pub fn send_farewell(&self, outbox: &mut Outbox) {
        outbox.write_to_all(self.clients.values().map(TosClient::recipient), tos::write_farewell);
    }

    /// Sends the init first, or a 1.3 client gives up. The referee's packet follows it, but a 2.2
    /// player gets that only after its first `see`.
    pub(super) fn greet(&mut self, token: Token, room: &Room, context: &mut RoomContext) {
        let sheet = self.scoresheet(room, room.match_number(), context.config);
        let Some(client) = self.clients.get_mut(&token) else {
            return;
        };
        client.awaits_first_see = client.dialect.release == Release::V2_2 && client.seat.is_some();
        client.send_init(client.grant, room, context.outbox);
        if !client.awaits_first_see
            && let Some((frame, tick)) = room.current_frame()
            && let Some(board) = Board::new(&frame, tick)
        {
            client.send(context.outbox, |dialect, out| board.referee(&sheet, dialect, out));
        }
    }

    /// Sends one step's packets in Tao of Soccer's order: referee, see or view, hear.
    fn send_step(&mut self, shown: &ShownFrame, room: &Room, context: &mut RoomContext) {
        let Some(mut board) = Board::new(&shown.frame, shown.tick) else {
            return;
        };
        let sheet = self.scoresheet(room, shown.match_number, context.config);
        let call = board.call(&sheet);
        let has_new_call = std::mem::replace(&mut self.last_call, call) != self.last_call;
        let steered: Vec<usize> =
            self.clients.values().filter_map(|client| client.steered_seat).collect();
        board.steered = &steered;

        let outbox = &mut *context.outbox;
        let referee = |dialect, out: &mut Vec<u8>| board.referee(&sheet, dialect, out);
        if has_new_call {
            outbox.write_to_all(self.audience(), referee);
        }
        for client in self.clients.values_mut() {
            // One who joined during a pause is not on the field until the next step.
            let Some(seat) = client.seat.filter(|seat| board.shows(*seat)) else {
                continue;
            };
            client.send(outbox, |dialect, out| board.see(seat, dialect, out));
            if std::mem::take(&mut client.awaits_first_see) {
                client.send(outbox, referee);
            }
        }
        let viewers = self.clients.values().filter(|client| client.seat.is_none());
        outbox.write_to_all(viewers.map(TosClient::recipient), |dialect, out| {
            board.view(dialect, out)
        });
        outbox
            .write_to_all(self.audience(), |dialect, out| board.hear(&shown.events, dialect, out));
        outbox.write_to_all(self.audience(), |dialect, out| board.keepers(dialect, out));
    }

    fn send_paused(&self, is_paused: bool, outbox: &mut Outbox) {
        outbox.write_to_all(self.audience(), |dialect, out| {
            tos::write_paused(is_paused, dialect, out)
        });
    }

    /// The clients that may be sent any packet.
    fn audience(&self) -> impl Iterator<Item = (Peer, TextDialect)> {
        self.clients.values().filter(|client| !client.awaits_first_see).map(TosClient::recipient)
    }

    fn scoresheet(&self, room: &Room, match_number: u32, config: &ServerConfig) -> Scoresheet {
        Scoresheet {
            names: room.team_names(config),
            earlier_goals: if config.reset_score { [0, 0] } else { self.earlier_goals },
            game: match_number,
            games: config.matches.unwrap_or(match_number.into()),
        }
    }
}

impl TosClient {
    pub(super) fn send_init(&self, grant: Grant, room: &Room, outbox: &mut Outbox) {
        let frame = room.current_frame().map(|(frame, _)| frame).or_else(|| room.opening_frame());
        if let Some(board) = frame.as_ref().and_then(|frame| Board::new(frame, 0)) {
            self.send(outbox, |dialect, out| board.init(grant, dialect, out));
        }
    }

    fn send(&self, outbox: &mut Outbox, write: impl FnOnce(TextDialect, &mut Vec<u8>)) {
        outbox.write_to(self.address, |out| write(self.dialect, out));
    }
}
