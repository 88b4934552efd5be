//! A room's dealings with Tao of Soccer's clients.

use botliga_games::text::plain_name;
use botliga_games::{Events, Frame, Match};
use botliga_protocol::tos::{
    self, Board, Command, Connect, Control, Grant, Release, Request, Scoresheet,
};
use botliga_protocol::wire::{Coaching, Dialect, Token};

use super::{Member, Room};
use crate::config::ServerConfig;
use crate::context::ServerContext;
use crate::outbox::Link;

/// What a member has if it is a text client.
pub(crate) struct TextSession {
    pub grant: Grant,
    pub is_coach: bool,
    pub may_steer: bool,
    /// The player that a 2.2 viewer has taken over.
    pub steered_seat: Option<usize>,
    /// A 2.2 player dies of a referee packet before its first `see`, so it is sent nothing else.
    pub awaits_first_see: bool,
}

pub(crate) struct TextPlace {
    pub name: String,
    pub seats: Vec<usize>,
    pub grant: Grant,
}

/// What a room remembers for its text clients.
#[derive(Default)]
pub(super) struct TextLedger {
    /// The seat that was freed last is handed out first.
    pub freed_seats: Vec<usize>,
    /// The first name that a 2.2 player gave for each side.
    pub team_names: [Option<String>; 2],
    pub earlier_goals: [i64; 2],
    /// What the referee's last packet said.
    pub last_call: Vec<u8>,
}

impl Room {
    /// A place for a new client, whose team's name is noted. `None` if there is no room.
    pub fn find_text_place(
        &mut self,
        connect: &Connect,
        config: &ServerConfig,
    ) -> Option<TextPlace> {
        if connect.is_viewer {
            let is_taken = |number| self.grants().any(|grant| grant == Grant::Viewer { number });
            let number = (1..).find(|number| !is_taken(*number))?;
            let place = TextPlace {
                name: format!("viewer {number}"),
                seats: Vec::new(),
                grant: Grant::Viewer { number },
            };
            return (self.viewer_count() < config.viewer_full).then_some(place);
        }
        // Of equally empty sides, the right one.
        let team = connect.team.or((0..2).max_by_key(|&team| self.free_seats_of(team).len()))?;
        let free = self.free_seats_of(team);
        let last_freed = self.text.freed_seats.iter().rev().find(|seat| free.contains(seat));
        let seat = *last_freed.or(free.first())?;
        let number = self.seats_of(team).position(|other| other == seat)? + 1;

        let is_keeper =
            |grant| matches!(grant, Grant::Player { team: of, role: 'g', .. } if of == team);
        let is_second_keeper = connect.role == 'g' && self.grants().any(is_keeper);
        let role = if is_second_keeper { 'f' } else { connect.role };
        if let Some(name) = &connect.team_name {
            self.text.team_names[team].get_or_insert_with(|| plain_name(name, "team"));
        }
        let name = self.team_names(config).swap_remove(team);
        Some(TextPlace { name, seats: vec![seat], grant: Grant::Player { team, number, role } })
    }

    /// Whether `connect` is a repeat, and not another program that now has the same port.
    pub fn is_same_text_client(&self, token: Token, connect: &Connect) -> bool {
        self.members.get(&token).is_some_and(|member| {
            let is_same_release =
                matches!(member.link.dialect, Dialect::Text(d) if d.release == connect.release);
            is_same_release && member.is_viewer() == connect.is_viewer
        })
    }

    /// Returns whether the request was of any use.
    pub fn handle_text(
        &mut self,
        token: Token,
        request: Request,
        is_latin1: bool,
        context: &mut ServerContext,
    ) -> bool {
        let Some(member) = self.members.get_mut(&token) else {
            return false;
        };
        member.heard_at = context.now;
        if let Dialect::Text(dialect) = &mut member.link.dialect {
            dialect.is_latin1 |= is_latin1;
        }
        match request {
            Request::Connect(Connect { team: Some(team), steers: Some(number), .. }) => {
                return self.start_steering(token, team, number, context);
            }
            Request::Connect(_) => self.greet_text(token, context),
            Request::Command(command) => return self.take_command(token, command),
            Request::Control(control) => return self.take_control(token, control, context),
            Request::KeepAlive => {}
            Request::StopSteering => self.set_steering(token, None),
            Request::Bye => self.remove(token, None, context),
            Request::Terminate => {
                self.remove(token, None, context);
                return false;
            }
        }
        true
    }

    /// The init comes before anything else, or a 1.3 client gives up. The referee's packet follows,
    /// but for a 2.2 player only after its first `see`.
    pub(super) fn greet_text(&mut self, token: Token, context: &mut ServerContext) {
        let Some(Member { text: Some(session), link, seats, .. }) = self.members.get_mut(&token)
        else {
            return;
        };
        let is_2_2 = matches!(link.dialect, Dialect::Text(d) if d.release == Release::V2_2);
        session.awaits_first_see = is_2_2 && !seats.is_empty();
        let (grant, is_told_now) = (session.grant, !session.awaits_first_see);

        let member = &self.members[&token];
        self.send_init(member, grant, context);
        let sheet = self.scoresheet(&context.config);
        if let Some(play) = &mut self.play {
            play.seat_now(member, &mut context.outbox);
            if is_told_now && let Some(board) = Board::new(&play.game.state().frame(), play.tick())
            {
                context
                    .outbox
                    .send_text(member.link, |dialect, out| board.referee(&sheet, dialect, out));
            }
        }
    }

    /// Sends one step's packets in Tao of Soccer's order: referee, see or view, hear.
    pub(super) fn narrate(
        &mut self,
        frame: &Frame,
        events: &Events,
        tick: u64,
        context: &mut ServerContext,
    ) {
        let Some(mut board) = Board::new(frame, tick) else {
            return;
        };
        let sheet = self.scoresheet(&context.config);
        let call = board.call(&sheet);
        let has_new_call = std::mem::replace(&mut self.text.last_call, call) != self.text.last_call;
        let steered: Vec<usize> =
            self.text_sessions().filter_map(|session| session.steered_seat).collect();
        board.steered = &steered;

        let outbox = &mut context.outbox;
        if has_new_call {
            outbox.broadcast_text(self.text_audience(), |dialect, out| {
                board.referee(&sheet, dialect, out)
            });
        }
        for Member { text, seats, link, .. } in self.members.values_mut() {
            // One who joined during a pause is not on the field until the next step.
            let seat = seats.first().filter(|seat| board.shows(**seat));
            let (Some(session), Some(&seat)) = (text, seat) else {
                continue;
            };
            outbox.send_text(*link, |dialect, out| board.see(seat, dialect, out));
            if std::mem::take(&mut session.awaits_first_see) {
                outbox.send_text(*link, |dialect, out| board.referee(&sheet, dialect, out));
            }
        }
        let viewers = self.members().filter(|member| member.is_viewer()).map(|member| member.link);
        outbox.broadcast_text(viewers, |dialect, out| board.view(dialect, out));
        outbox
            .broadcast_text(self.text_audience(), |dialect, out| board.hear(events, dialect, out));
        outbox.broadcast_text(self.text_audience(), |dialect, out| board.keepers(dialect, out));
    }

    pub(super) fn announce_pause(&self, is_paused: bool, context: &mut ServerContext) {
        context.outbox.broadcast_text(self.text_audience(), |dialect, out| {
            tos::write_paused(is_paused, dialect, out)
        });
    }

    pub(super) fn has_text_clients(&self) -> bool {
        self.text_sessions().next().is_some()
    }

    /// The text clients that may be sent any packet.
    fn text_audience(&self) -> impl Iterator<Item = Link> {
        let is_ready = |session: &TextSession| !session.awaits_first_see;
        let ready = self.members().filter(move |member| member.text.as_ref().is_some_and(is_ready));
        ready.map(|member| member.link)
    }

    fn text_sessions(&self) -> impl Iterator<Item = &TextSession> {
        self.members().filter_map(|member| member.text.as_ref())
    }

    fn grants(&self) -> impl Iterator<Item = Grant> {
        self.text_sessions().map(|session| session.grant)
    }

    fn scoresheet(&self, config: &ServerConfig) -> Scoresheet {
        Scoresheet {
            names: self.team_names(config),
            earlier_goals: if config.resets_score { [0, 0] } else { self.text.earlier_goals },
            game: self.matches_played,
            games: config.match_limit.unwrap_or(self.matches_played.into()),
        }
    }

    fn send_init(&self, member: &Member, grant: Grant, context: &mut ServerContext) {
        let frame = match &self.play {
            Some(play) => Some(play.game.state().frame()),
            None => Match::new(self.setup.clone()).ok().map(|next| next.state().frame()),
        };
        if let Some(board) = frame.as_ref().and_then(|frame| Board::new(frame, 0)) {
            context.outbox.send_text(member.link, |dialect, out| board.init(grant, dialect, out));
        }
    }

    fn take_command(&mut self, token: Token, command: Command) -> bool {
        let Some(Member { text: Some(session), seats, link, .. }) = self.members.get(&token) else {
            return false;
        };
        let (Some(seat), Dialect::Text(dialect)) =
            (seats.first().copied().or(session.steered_seat), link.dialect)
        else {
            return false;
        };
        let is_declared_keeper = matches!(session.grant, Grant::Player { role: 'g', .. });
        if command == Command::Catch && !is_declared_keeper {
            return false;
        }
        let is_overruled = command.is_movement()
            && session.steered_seat.is_none()
            && self.steerer_of(seat).is_some();
        if let Some(play) = self.play.as_mut().filter(|_| !is_overruled) {
            play.amend(seat, |so_far| command.added_to(so_far, dialect.release));
        }
        true
    }

    fn take_control(
        &mut self,
        token: Token,
        control: Control,
        context: &mut ServerContext,
    ) -> bool {
        if !self.members[&token].text.as_ref().is_some_and(|session| session.is_coach) {
            return false;
        }
        let coaching = match control {
            Control::Step => Coaching::Step,
            Control::Resume => Coaching::Resume,
            Control::NextPeriod => Coaching::NextPeriod,
            Control::Teleport { player: None, x, y } => Coaching::Place { seat: None, x, y },
            Control::Teleport { player: Some((team, number)), x, y } => {
                match self.seat_of_shirt(team, number) {
                    None => return false,
                    seat => Coaching::Place { seat, x, y },
                }
            }
        };
        if coaching == Coaching::NextPeriod {
            let _ = self.coach(Some(token), Coaching::Pause, context);
        }
        self.coach(Some(token), coaching, context).is_ok()
    }

    /// A viewer can take over only a text client's player.
    fn start_steering(
        &mut self,
        token: Token,
        team: usize,
        number: usize,
        context: &mut ServerContext,
    ) -> bool {
        let is_text_player =
            |seat: &usize| self.holder_of(*seat).is_some_and(|holder| holder.text.is_some());
        let may_steer = self.members[&token].text.as_ref().is_some_and(|session| session.may_steer);
        let Some(seat) =
            self.seat_of_shirt(team, number).filter(is_text_player).filter(|_| may_steer)
        else {
            return false;
        };
        let rival = self.steerer_of(seat).filter(|steerer| steerer.token != token);
        let grant = match rival.and_then(|rival| rival.text.as_ref()).map(|session| session.grant) {
            Some(Grant::Viewer { number }) => Grant::AlreadySteered { viewer: number },
            _ => {
                self.set_steering(token, Some(seat));
                Grant::Steering { team, number }
            }
        };
        self.send_init(&self.members[&token], grant, context);
        true
    }

    fn set_steering(&mut self, token: Token, seat: Option<usize>) {
        if let Some(Member { text: Some(session), .. }) = self.members.get_mut(&token) {
            session.steered_seat = seat;
        }
    }

    /// Notes that a seat is free, and takes it from any viewer who steers it.
    pub(super) fn note_freed_seat(&mut self, seat: usize) {
        self.text.freed_seats.retain(|freed| *freed != seat);
        self.text.freed_seats.push(seat);
        if let Some(token) = self.steerer_of(seat).map(|steerer| steerer.token) {
            self.set_steering(token, None);
        }
    }

    fn steerer_of(&self, seat: usize) -> Option<&Member> {
        let steers = |session: &TextSession| session.steered_seat == Some(seat);
        self.members().find(|member| member.text.as_ref().is_some_and(steers))
    }

    fn seat_of_shirt(&self, team: usize, number: usize) -> Option<usize> {
        self.seats_of(team).nth(number.checked_sub(1)?)
    }
}
