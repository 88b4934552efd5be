//! Carries out the requests of Tao of Soccer's clients.

use botliga_protocol::tos::{Command, Connect, Control, Grant, Request};
use botliga_protocol::wire::{Coaching, Token};

use super::TosAdapter;
use crate::room::{Member, Room, RoomContext};

impl TosAdapter {
    /// Returns whether the request was of any use. `is_latin1` says that it was not UTF-8.
    pub fn handle_request(
        &mut self,
        token: Token,
        request: Request,
        is_latin1: bool,
        room: &mut Room,
        context: &mut RoomContext,
    ) -> bool {
        let Some(client) = self.clients.get_mut(&token) else {
            return false;
        };
        room.hear_from(token, context.now);
        client.dialect.is_latin1 |= is_latin1;
        match request {
            Request::Connect(Connect { team: Some(team), steers: Some(number), .. }) => {
                return self.start_steering(token, team, number, room, context);
            }
            Request::Connect(_) => self.greet(token, room, context),
            Request::Command(command) => return self.take_command(token, command, room),
            Request::Control(control) => {
                return client.is_coach && coach(token, control, room, context);
            }
            Request::KeepAlive => {}
            Request::StopSteering => client.steered_seat = None,
            Request::Bye => room.remove(token, None, context),
            Request::Terminate => {
                room.remove(token, None, context);
                return false;
            }
        }
        true
    }

    fn take_command(&self, token: Token, command: Command, room: &mut Room) -> bool {
        let client = &self.clients[&token];
        let Some(seat) = client.seat.or(client.steered_seat) else {
            return false;
        };
        if command == Command::Catch && !client.is_goalkeeper() {
            return false;
        }
        let is_overruled = command.is_movement()
            && client.steered_seat.is_none()
            && self.steerer_of(seat).is_some();
        if !is_overruled {
            room.amend_action(seat, |so_far| command.added_to(so_far, client.dialect.release));
        }
        true
    }

    /// A viewer can take over only a player of this protocol.
    fn start_steering(
        &mut self,
        token: Token,
        team: usize,
        number: usize,
        room: &Room,
        context: &mut RoomContext,
    ) -> bool {
        let may_steer = |seat: &usize| {
            self.clients[&token].may_steer && room.holder_of(*seat).is_some_and(Member::is_adapted)
        };
        let Some(seat) = seat_of_shirt(room, team, number).filter(may_steer) else {
            return false;
        };
        let rival = self.steerer_of(seat).filter(|(steerer, _)| *steerer != token);
        let grant = match rival.map(|(_, rival)| rival.grant) {
            Some(Grant::Viewer { number }) => Grant::AlreadySteered { viewer: number },
            _ => {
                self.clients.entry(token).and_modify(|client| client.steered_seat = Some(seat));
                Grant::Steering { team, number }
            }
        };
        self.clients[&token].send_init(grant, room, context.outbox);
        true
    }
}

/// Returns whether the room has done it.
fn coach(token: Token, control: Control, room: &mut Room, context: &mut RoomContext) -> bool {
    let coaching = match control {
        Control::Step => Coaching::Step,
        Control::Resume => Coaching::Resume,
        Control::NextPeriod => Coaching::NextPeriod,
        Control::Teleport { player: None, x, y } => Coaching::Place { seat: None, x, y },
        Control::Teleport { player: Some((team, number)), x, y } => {
            match seat_of_shirt(room, team, number) {
                None => return false,
                seat => Coaching::Place { seat, x, y },
            }
        }
    };
    if coaching == Coaching::NextPeriod {
        let _ = room.coach(Some(token), Coaching::Pause, context);
    }
    room.coach(Some(token), coaching, context).is_ok()
}

fn seat_of_shirt(room: &Room, team: usize, number: usize) -> Option<usize> {
    room.seats_of(team).nth(number.checked_sub(1)?)
}
