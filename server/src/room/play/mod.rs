//! One match or exhibition in a room, and the playing of its turns.

mod answers;
mod clock;
mod driver_tally;
mod drivers;
mod inbox;
mod turn_log;

use std::time::Instant;

use botliga_games::{Answer, Events, Frame, HouseBot, Intervention, Match, MatchResult};
use botliga_protocol::recording::{Last, Turn};
use botliga_protocol::wire::{FrameMessage, ServerMessage};

pub(super) use answers::Timing;
pub(super) use clock::Stepping;
use clock::TurnClock;
use driver_tally::DriverTally;
use drivers::{Player, Searched};
pub(super) use inbox::MAX_LATE_TICKS;
use turn_log::TurnLog;

use super::RoomContext;
use crate::matches::{MatchId, Report};

/// Which match this is.
#[derive(Clone, Copy)]
pub(super) struct MatchIdentity {
    /// Among the server's matches.
    pub id: MatchId,
    /// Among the room's matches, from 1.
    pub number: u32,
}

pub(super) struct Play {
    /// An exhibition has none.
    pub identity: Option<MatchIdentity>,
    pub game: Match,
    pub clock: TurnClock,
    /// A coach's multiple of the server's speed.
    pub speed: f64,
    /// Who drives each seat when no player does.
    pub house_bots: Vec<Option<HouseBot>>,
    pub searched: Searched,
    pub turn_log: TurnLog,
    first_tick: u64,
    /// `None` for a seat that no player holds.
    players: Vec<Option<Player>>,
    driver_tally: DriverTally,
    /// The size of each seat's log lines and drawings so far.
    note_bytes: Vec<usize>,
    /// Kept between turns, so that a turn allocates nothing for it.
    answers: Vec<Answer>,
}

impl Play {
    pub fn new(
        mut game: Match,
        first_tick: u64,
        house_bots: Vec<Option<HouseBot>>,
        context: &RoomContext,
    ) -> Self {
        let mut driver_tally = DriverTally::new(house_bots.len());
        for (seat, bot) in house_bots.iter().enumerate() {
            driver_tally.hand_over(seat, game.seats()[seat].team, bot.map(HouseBot::name), 0);
            game.name_seat(seat, bot.map_or("", HouseBot::name));
        }
        Self {
            identity: None,
            game,
            clock: TurnClock::for_first_turn(
                context.now,
                context.config.turn_timeout_ms.duration(),
            ),
            speed: 1.0,
            first_tick,
            players: house_bots.iter().map(|_| None).collect(),
            driver_tally,
            note_bytes: vec![0; house_bots.len()],
            house_bots,
            searched: Searched::default(),
            turn_log: TurnLog::default(),
            answers: Vec::new(),
        }
    }

    /// The match's number in its room, or 0 for an exhibition.
    pub fn number(&self) -> u32 {
        self.identity.map_or(0, |identity| identity.number)
    }

    /// The id to report turns and notes under, if this match is recorded.
    pub fn recorded_id(&self, context: &RoomContext) -> Option<MatchId> {
        self.identity.filter(|_| context.config.record).map(|identity| identity.id)
    }

    pub fn tick(&self) -> u64 {
        self.first_tick + u64::from(self.game.turns_played())
    }

    /// The turn that `tick` stands for. `None` if it is of another match, or has not come yet.
    pub fn turn_of(&self, tick: u64) -> Option<u32> {
        let ticks_ago = self.tick().checked_sub(tick).filter(|_| tick >= self.first_tick)?;
        self.game.state().turn().checked_sub(ticks_ago as u32)
    }

    /// Counts a log line or a drawing, and returns the seat's total.
    pub fn add_note_bytes(&mut self, seat: usize, bytes: usize) -> usize {
        self.note_bytes[seat] = self.note_bytes[seat].saturating_add(bytes);
        self.note_bytes[seat]
    }

    /// A coach's move. Returns whether it changed the match.
    pub fn intervene(&mut self, intervention: Intervention) -> bool {
        self.turn_log.has_space_for_coaching() && self.apply(intervention)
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

    /// Plays the turn, and starts the next one's clock.
    pub fn play_turn(&mut self, next: Stepping, context: &mut RoomContext) {
        let searched = std::mem::take(&mut self.searched);
        self.update_presence();
        self.answers.clear();
        for seat in 0..self.players.len() {
            self.replace_if_silent(seat, context.now);
            let answer = self.answer_of(seat, &searched, context.metrics);
            self.answers.push(answer);
        }
        let TurnLog { chat, inputs } = std::mem::take(&mut self.turn_log);
        if let Some(id) = self.recorded_id(context) {
            let turn = Turn { chat, inputs, ..Turn::new(&self.game, &self.answers) };
            context.matches.report(Report::Played(id, Box::new(turn)));
        }
        self.game.step(&self.answers);
        context.metrics.turns.inc();
        if let Some(lateness) = self.clock.lateness(context.now) {
            context.metrics.tick_lateness_s.observe(lateness.as_secs_f64());
        }
        self.clock = self.clock.next_turn(next, context.now, context.pacing);
        for player in self.players.iter_mut().flatten() {
            player.silent_since.get_or_insert(context.now);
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

    /// The result as things stand, with who drove. `reason` is used if the rules have not ended it.
    pub fn result(&self, reason: &str) -> MatchResult {
        let mut result = self.game.result(reason);
        result.drivers = self.driver_tally.drivers(result.turns);
        result
    }

    /// The recording's last line.
    pub fn last_line(&self, result: MatchResult) -> Last {
        Last { inputs: self.turn_log.inputs.clone(), ..Last::new(&self.game, result) }
    }

    /// A turn waits for its search however long that takes, so load never changes a match.
    fn turn_at(&self, awaits_answers: bool) -> Option<Instant> {
        self.clock.turn_at(awaits_answers).filter(|_| !self.awaits_search())
    }

    /// Returns whether it changed the match.
    fn apply(&mut self, intervention: Intervention) -> bool {
        let has_changed = self.game.intervene(intervention);
        if has_changed {
            self.turn_log.add_intervention(intervention);
            self.searched = Searched::default();
        }
        has_changed
    }
}
