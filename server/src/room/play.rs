//! A match in a room: who drives each seat, and when a turn is played.

use std::time::{Duration, Instant};

use botliga_games::{Answer, HouseBot, Match};
use botliga_protocol::recording::{Input, Turn};
use botliga_protocol::wire::{Chat, FrameMessage, Obs, ServerMessage};

use super::clock::{Stepping, TurnClock};
use super::inbox::{Inbox, MAX_LATE_TICKS};
use super::member::Member;
use crate::outbox::{Link, Outbox};
use crate::venue::{MatchId, Report, Venue};

/// In real time, the house bot drives a seat that has been silent for this long.
const SILENCE: Duration = Duration::from_secs(2);
/// The most chat lines, and the most joins and leaves, that one turn of a recording keeps.
const MAX_NOTES_A_TURN: usize = 256;

pub(super) struct Play {
    pub id: MatchId,
    /// Counts the room's matches from 1.
    pub number: u32,
    pub game: Match,
    pub clock: TurnClock,
    first_tick: u64,
    fill: Option<HouseBot>,
    /// `None` for a seat that no player holds.
    players: Vec<Option<Player>>,
    answers: Vec<Answer>,
    chat: Vec<Chat>,
    inputs: Vec<Input>,
}

/// A member's hold on one seat.
struct Player {
    link: Link,
    name: String,
    is_person: bool,
    /// Otherwise the house bot drives, until this player answers.
    is_driving: bool,
    silent_since: Option<Instant>,
    inbox: Inbox,
}

/// What a room makes of an answer's tick.
#[derive(PartialEq)]
pub(super) enum Timing {
    Wanted,
    /// A repeat, or the answer to a turn that a fast room has played.
    Unwanted,
    TooLate,
}

impl Play {
    pub fn new(
        (id, number): (MatchId, u32),
        mut game: Match,
        first_tick: u64,
        fill: Option<HouseBot>,
        venue: &Venue,
    ) -> Self {
        let seats = 0..game.seats().len();
        for seat in seats.clone() {
            game.name_seat(seat, fill.map_or("", HouseBot::name));
        }
        Self {
            id,
            number,
            game,
            clock: TurnClock::for_first_turn(venue.now, venue.config.turn_timeout),
            first_tick,
            fill,
            players: seats.map(|_| None).collect(),
            answers: Vec::new(),
            chat: Vec::new(),
            inputs: Vec::new(),
        }
    }

    pub fn tick(&self) -> u64 {
        self.first_tick + u64::from(self.game.turns_played())
    }

    /// Seats a member from the lobby, who drives from the first turn.
    pub fn seat_at_start(&mut self, member: &Member) {
        for &seat in &member.seats {
            self.players[seat] = Some(Player::new(member, true));
            self.game.name_seat(seat, &member.name);
        }
    }

    /// Seats a member in the middle of the match, or follows one to a new address.
    pub fn seat_now(&mut self, member: &Member, outbox: &mut Outbox) {
        for &seat in &member.seats {
            match &mut self.players[seat] {
                Some(player) => player.link = member.link,
                None => {
                    self.players[seat] = Some(Player::new(member, false));
                    self.note(Input::Join { seat, name: member.name.clone() });
                }
            }
            self.ask(seat, outbox);
        }
    }

    pub fn unseat(&mut self, member: &Member) {
        for &seat in &member.seats {
            self.note(Input::Leave { seat });
            if self.players[seat].take().is_some_and(|player| player.is_driving) {
                self.note_house_takeover(seat);
            }
        }
    }

    pub fn note_chat(&mut self, chat: &Chat) {
        if self.chat.len() < MAX_NOTES_A_TURN {
            self.chat.push(chat.clone());
        }
    }

    pub fn timing_of(&self, seat: usize, tick: u64) -> Timing {
        let is_repeat = self.players[seat].as_ref().is_some_and(|p| p.inbox.has_answered(tick));
        if is_repeat || !(self.first_tick..=self.tick()).contains(&tick) {
            return Timing::Unwanted;
        }
        match self.tick() - tick {
            0 => Timing::Wanted,
            _ if !self.clock.is_on_the_clock() => Timing::Unwanted,
            1..=MAX_LATE_TICKS => Timing::Wanted,
            _ => Timing::TooLate,
        }
    }

    /// Takes an answer whose timing is [`Timing::Wanted`].
    pub fn receive(&mut self, seat: usize, tick: u64, answer: Answer) {
        let Some(player) = &mut self.players[seat] else {
            return;
        };
        let is_pass = answer == Answer::Missed;
        player.inbox.receive(tick, answer);
        if is_pass {
            return;
        }
        player.silent_since = None;
        if !player.is_driving {
            player.is_driving = true;
            let name = player.name.clone();
            self.game.name_seat(seat, &name);
            self.note(Input::Takeover { seat, name, house: false });
        }
    }

    /// When this match next needs the clock.
    pub fn deadline(&self) -> Instant {
        match (self.awaits_answers(), self.clock.is_on_the_clock()) {
            (true, _) => self.clock.resend_at.min(self.clock.due_at),
            (false, true) => self.clock.due_at,
            (false, false) => self.clock.asked_at,
        }
    }

    pub fn is_turn_due(&self, now: Instant) -> bool {
        now >= self.clock.due_at || !(self.clock.is_on_the_clock() || self.awaits_answers())
    }

    /// Sends the observation to each player that has not answered it.
    pub fn ask_all(&mut self, venue: &mut Venue) {
        for seat in 0..self.players.len() {
            self.ask(seat, &mut venue.outbox);
        }
        self.clock.note_resend(venue.now);
    }

    pub fn frame_message(&self) -> ServerMessage {
        ServerMessage::Frame(FrameMessage {
            match_number: self.number,
            tick: self.tick(),
            state: self.game.state().frame(),
            events: self.game.events().clone(),
        })
    }

    /// Plays the turn, and starts the next one's clock.
    pub fn play_turn(&mut self, next: Stepping, venue: &mut Venue) {
        self.answers.clear();
        for seat in 0..self.players.len() {
            self.cover_for_silence(seat, venue.now);
            let answer = self.answer_of(seat);
            self.answers.push(answer);
        }
        let (chat, inputs) = (std::mem::take(&mut self.chat), std::mem::take(&mut self.inputs));
        if venue.records() {
            let turn = Turn { chat, inputs, ..Turn::new(&self.game, &self.answers) };
            venue.reports.push_back(Report::Played(self.id, Box::new(turn)));
        }
        self.game.step(&self.answers);
        self.clock = self.clock.next_turn(next, venue.now);
        for player in self.players.iter_mut().flatten() {
            player.silent_since.get_or_insert(venue.now);
        }
    }

    pub fn has_people(&self) -> bool {
        self.players.iter().flatten().any(|player| player.is_person)
    }

    /// People are never waited for.
    fn awaits_answers(&self) -> bool {
        let mut programs = self.players.iter().flatten().filter(|player| !player.is_person);
        programs.any(|player| !player.inbox.has_answered(self.tick()))
    }

    fn ask(&self, seat: usize, outbox: &mut Outbox) {
        let tick = self.tick();
        if let Some(player) = &self.players[seat]
            && !player.inbox.has_answered(tick)
        {
            let obs = self.game.state().observe(seat);
            let message = Obs { match_number: self.number, tick, seat, obs };
            outbox.send(player.link, &ServerMessage::Obs(message));
        }
    }

    fn cover_for_silence(&mut self, seat: usize, now: Instant) {
        if let Some(player) = &mut self.players[seat]
            && player.is_driving
            && self.fill.is_some()
            && self.clock.is_on_the_clock()
            && player.silent_since.is_some_and(|since| now >= since + SILENCE)
        {
            player.is_driving = false;
            self.note_house_takeover(seat);
        }
    }

    fn answer_of(&mut self, seat: usize) -> Answer {
        let tick = self.tick();
        match (&mut self.players[seat], self.fill) {
            (Some(player), _) if player.is_driving => player.inbox.take(tick),
            (_, Some(bot)) => Answer::OnTime(self.game.state().house_action(bot, seat)),
            (_, None) => Answer::Missed,
        }
    }

    fn note_house_takeover(&mut self, seat: usize) {
        if let Some(bot) = self.fill {
            self.note(Input::Takeover { seat, name: bot.name().to_owned(), house: true });
        }
    }

    fn note(&mut self, input: Input) {
        if self.inputs.len() < MAX_NOTES_A_TURN {
            self.inputs.push(input);
        }
    }
}

impl Player {
    fn new(member: &Member, is_driving: bool) -> Self {
        Self {
            link: member.link,
            name: member.name.clone(),
            is_person: member.is_person,
            is_driving,
            silent_since: None,
            inbox: Inbox::default(),
        }
    }
}
