//! A match in a room: who drives each seat, and when a turn is played.

use std::time::{Duration, Instant};

use botliga_games::{Action, Answer, Events, Frame, HouseBot, Intervention, Match, MatchResult};
use botliga_protocol::recording::{Input, Last, Turn};
use botliga_protocol::tos::Grant;
use botliga_protocol::wire::{Chat, FrameMessage, Obs, ServerMessage};

use super::clock::{Stepping, TurnClock};
use super::inbox::{Inbox, MAX_LATE_TICKS};
use super::member::Member;
use super::searched::Searched;
use crate::context::{MatchId, Report, ServerContext};
use crate::metrics::Metrics;
use crate::outbox::{Link, Outbox};

/// In real time, the house bot drives a seat that has been silent for this long.
const SILENCE: Duration = Duration::from_secs(2);
/// The most chat lines, and the most joins and leaves, that one turn of a recording keeps.
const MAX_NOTES_A_TURN: usize = 256;
/// A paused turn lasts for as long as its coach likes, and a drag is many moves.
const MAX_INPUTS_WITH_COACHING: usize = 8192;

pub(super) struct Play {
    /// Its id, and its number among the room's matches. An exhibition has neither.
    pub billing: Option<(MatchId, u32)>,
    pub game: Match,
    pub clock: TurnClock,
    /// A coach's multiple of the server's speed.
    pub speed: f64,
    first_tick: u64,
    /// Who drives each seat when no player does.
    pub house_bots: Vec<Option<HouseBot>>,
    pub searched: Searched,
    /// `None` for a seat that no player holds.
    players: Vec<Option<Player>>,
    /// By seat.
    note_bytes: Vec<usize>,
    answers: Vec<Answer>,
    chat: Vec<Chat>,
    inputs: Vec<Input>,
}

/// A member's hold on one seat.
struct Player {
    link: Link,
    name: String,
    /// It is sent observations and is waited for. People and text clients are not.
    is_asked: bool,
    /// It said that it is its team's goalkeeper.
    is_keeper: bool,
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
        billing: Option<(MatchId, u32)>,
        mut game: Match,
        first_tick: u64,
        house_bots: Vec<Option<HouseBot>>,
        context: &ServerContext,
    ) -> Self {
        for (seat, bot) in house_bots.iter().enumerate() {
            game.name_seat(seat, bot.map_or("", HouseBot::name));
        }
        Self {
            billing,
            game,
            clock: TurnClock::for_first_turn(context.now, context.config.turn_timeout),
            speed: 1.0,
            first_tick,
            players: house_bots.iter().map(|_| None).collect(),
            note_bytes: vec![0; house_bots.len()],
            house_bots,
            searched: Searched::default(),
            answers: Vec::new(),
            chat: Vec::new(),
            inputs: Vec::new(),
        }
    }

    pub fn is_exhibition(&self) -> bool {
        self.billing.is_none()
    }

    /// 0 for an exhibition.
    pub fn number(&self) -> u32 {
        self.billing.map_or(0, |(_, number)| number)
    }

    pub fn tick(&self) -> u64 {
        self.first_tick + u64::from(self.game.turns_played())
    }

    /// The turn of a tick of this match that has come.
    pub fn turn_of(&self, tick: u64) -> Option<u32> {
        let ticks_ago = self.tick().checked_sub(tick).filter(|_| tick >= self.first_tick)?;
        self.game.state().turn().checked_sub(ticks_ago as u32)
    }

    /// Returns the seat's total.
    pub fn spend_on_notes(&mut self, seat: usize, bytes: usize) -> usize {
        self.note_bytes[seat] = self.note_bytes[seat].saturating_add(bytes);
        self.note_bytes[seat]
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
        if !is_pass {
            self.hear_from(seat);
        }
    }

    /// Changes the action that `seat` has given so far for this turn.
    pub fn amend(&mut self, seat: usize, amended: impl FnOnce(Option<Action>) -> Action) {
        let tick = self.tick();
        if let Some(player) = &mut self.players[seat] {
            player.inbox.amend(tick, amended);
            self.hear_from(seat);
        }
    }

    /// A coach's move. Returns whether it changed the match.
    pub fn intervene(&mut self, intervention: Intervention) -> bool {
        self.inputs.len() < MAX_INPUTS_WITH_COACHING && self.apply(intervention)
    }

    /// In a game where players walk on, puts on the field exactly those that somebody drives.
    pub fn update_presence(&mut self) {
        if !self.game.setup().game.is_walk_on() {
            return;
        }
        for seat in 0..self.players.len() {
            let player = self.players[seat].as_ref();
            let is_keeper = player.is_some_and(|player| player.is_keeper);
            if player.is_some() || self.house_bots[seat].is_some() {
                self.apply(Intervention::Enter { seat });
            } else {
                self.apply(Intervention::Exit { seat });
            }
            if is_keeper {
                self.apply(Intervention::Keeper { seat });
            }
        }
    }

    pub fn resume(&mut self, now: Instant) {
        self.clock.resume(now);
        for player in self.players.iter_mut().flatten() {
            player.silent_since = None;
        }
    }

    /// When this match next needs the clock.
    pub fn deadline(&self) -> Option<Instant> {
        let awaits_answers = self.awaits_answers();
        let resend_at = awaits_answers.then_some(self.clock.resend_at);
        self.turn_at(awaits_answers).into_iter().chain(resend_at).min()
    }

    pub fn is_turn_due(&self, now: Instant) -> bool {
        self.turn_at(self.awaits_answers()).is_some_and(|due| due <= now)
    }

    pub fn awaits_search(&self) -> bool {
        self.unsearched().next().is_some()
    }

    /// The seats that a searching house bot drives, and whose actions are not known yet.
    pub fn unsearched(&self) -> impl Iterator<Item = (usize, HouseBot)> {
        self.house_bots.iter().enumerate().filter_map(|(seat, bot)| {
            let bot = bot.filter(|bot| bot.searches())?;
            let has_driver = self.players[seat].as_ref().is_some_and(|player| player.is_driving);
            (!has_driver && self.searched.action_of(seat).is_none()).then_some((seat, bot))
        })
    }

    /// The recording's last line.
    pub fn into_last(self, result: MatchResult) -> Last {
        Last { inputs: self.inputs, ..Last::new(&self.game, result) }
    }

    /// Sends the observation to each player that has not answered it.
    pub fn ask_all(&mut self, context: &mut ServerContext) {
        for seat in 0..self.players.len() {
            self.ask(seat, &mut context.outbox);
        }
        self.clock.note_resend(context.now);
    }

    pub fn ask_again(&mut self, context: &mut ServerContext) {
        if context.repeats.spend(context.now, (), self.awaited().count()) {
            self.ask_all(context);
        } else {
            self.clock.note_resend(context.now);
        }
    }

    pub fn frame_message(&self, state: Frame, events: Events) -> ServerMessage {
        ServerMessage::Frame(FrameMessage {
            match_number: self.number(),
            tick: self.tick(),
            state,
            events,
        })
    }

    /// Plays the turn, and starts the next one's clock.
    pub fn play_turn(&mut self, next: Stepping, context: &mut ServerContext) {
        let searched = std::mem::take(&mut self.searched);
        self.update_presence();
        self.answers.clear();
        for seat in 0..self.players.len() {
            self.cover_for_silence(seat, context.now);
            let answer = self.answer_of(seat, &searched, &context.metrics);
            self.answers.push(answer);
        }
        let (chat, inputs) = (std::mem::take(&mut self.chat), std::mem::take(&mut self.inputs));
        if let Some((id, _)) = self.billing.filter(|_| context.records()) {
            let turn = Turn { chat, inputs, ..Turn::new(&self.game, &self.answers) };
            context.reports.push_back(Report::Played(id, Box::new(turn)));
        }
        self.game.step(&self.answers);
        context.metrics.turns.inc();
        if let Some(lateness) = self.clock.lateness(context.now) {
            context.metrics.tick_lateness_s.observe(lateness.as_secs_f64());
        }
        self.clock = self.clock.next_turn(next, context.now, &mut context.tick_spreader);
        for player in self.players.iter_mut().flatten() {
            player.silent_since.get_or_insert(context.now);
        }
    }

    /// A turn waits for its search however long that takes, so load never changes a match.
    fn turn_at(&self, awaits_answers: bool) -> Option<Instant> {
        self.clock.turn_at(awaits_answers).filter(|_| !self.awaits_search())
    }

    fn awaits_answers(&self) -> bool {
        self.awaited().next().is_some()
    }

    fn awaited(&self) -> impl Iterator<Item = &Player> {
        let asked = self.players.iter().flatten().filter(|player| player.is_asked);
        asked.filter(|player| !player.inbox.has_answered(self.tick()))
    }

    /// A player who answers drives its seat.
    fn hear_from(&mut self, seat: usize) {
        let Some(player) = &mut self.players[seat] else {
            return;
        };
        player.silent_since = None;
        if !player.is_driving {
            player.is_driving = true;
            let name = player.name.clone();
            self.game.name_seat(seat, &name);
            self.note(Input::Takeover { seat, name, house: false });
        }
    }

    /// What changes the match is always recorded, or the recording would not verify.
    fn apply(&mut self, intervention: Intervention) -> bool {
        let has_changed = self.game.intervene(intervention);
        if has_changed {
            self.inputs.push(Input::Intervention(intervention));
            self.searched = Searched::default();
        }
        has_changed
    }

    fn ask(&self, seat: usize, outbox: &mut Outbox) {
        let tick = self.tick();
        if let Some(player) = &self.players[seat]
            && player.is_asked
            && !player.inbox.has_answered(tick)
        {
            let obs = self.game.state().observe(seat);
            let message = Obs { match_number: self.number(), tick, seat, obs };
            outbox.send(player.link, &ServerMessage::Obs(message));
        }
    }

    fn cover_for_silence(&mut self, seat: usize, now: Instant) {
        if let Some(player) = &mut self.players[seat]
            && player.is_driving
            && self.house_bots[seat].is_some()
            && self.clock.is_on_the_clock()
            && !self.clock.is_paused()
            && player.silent_since.is_some_and(|since| now >= since + SILENCE)
        {
            player.is_driving = false;
            self.note_house_takeover(seat);
        }
    }

    fn answer_of(&mut self, seat: usize, searched: &Searched, metrics: &Metrics) -> Answer {
        let tick = self.tick();
        match (&mut self.players[seat], self.house_bots[seat]) {
            (Some(player), _) if player.is_driving => {
                let answer = player.inbox.take(tick);
                metrics.count_answer(&answer);
                answer
            }
            // A seat that has only just been taken from a silent player has no action yet.
            (_, Some(bot)) if bot.searches() => {
                searched.action_of(seat).cloned().map_or(Answer::Missed, Answer::OnTime)
            }
            (_, Some(bot)) => Answer::OnTime(self.game.state().house_action(bot, seat)),
            (_, None) => Answer::Vacant,
        }
    }

    fn note_house_takeover(&mut self, seat: usize) {
        if let Some(bot) = self.house_bots[seat] {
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
            is_asked: !member.is_person() && member.text.is_none(),
            is_keeper: member
                .text
                .as_ref()
                .is_some_and(|text| matches!(text.grant, Grant::Player { role: 'g', .. })),
            is_driving,
            silent_since: None,
            inbox: Inbox::default(),
        }
    }
}
