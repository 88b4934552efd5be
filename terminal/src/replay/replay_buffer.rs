//! A recording in memory, read a little at a time so that it can be shown at once.

use std::path::Path;

use botliga_games::{Events, Frame, MAX_SEATS, MatchResult, codec};
use botliga_protocol::recording::{Ending, Header, Input, Line, ReadError, Reader};
use botliga_protocol::wire::{Chat, Occupant, Roster, RosterSeat};
use ratatui::text;
use serde_json::{Value, from_value};

use crate::paint;
use crate::scene::{self, MAX_LINE_BYTES, TICKER_LINES};

const MAX_MEGABYTES: usize = 256;
/// The memory that each turn or remark takes beyond its own bytes.
const OVERHEAD_BYTES: usize = 128;

/// Turns are found by their index, from 0. A coach can make their numbers jump.
pub struct ReplayBuffer {
    pub(super) header: Header,
    /// Until the reading has ended.
    reader: Option<Reader>,
    /// Each turn's number and encoded frame. There is always one.
    turns: Vec<(u64, Box<[u8]>)>,
    remarks: Vec<(usize, text::Line<'static>)>,
    /// From which index a seat has a name.
    namings: Vec<(usize, usize, String)>,
    /// The indices of goals and knock-outs, each with its team.
    pub(super) highlights: Vec<(usize, usize)>,
    pub(super) result: Option<MatchResult>,
    /// Why the buffer ends before the match did.
    pub(super) flaw: Option<String>,
    roster: Roster,
    bytes_left: usize,
}

impl ReplayBuffer {
    /// Reads as far as the first turn.
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        Self::new(Reader::open(path)?, MAX_MEGABYTES << 20)
    }

    fn new(mut reader: Reader, max_bytes: usize) -> Result<Self, ReadError> {
        let no_turns = ReadError::Damaged { line: 2, cause: "it is cut before any turn".into() };
        let first = reader.next_line()?.ok_or(no_turns)?;
        let mut replay_buffer = Self {
            header: reader.header.clone(),
            roster: first_roster(&reader.header),
            reader: Some(reader),
            turns: Vec::new(),
            remarks: Vec::new(),
            namings: Vec::new(),
            highlights: Vec::new(),
            result: None,
            flaw: None,
            bytes_left: max_bytes,
        };
        replay_buffer.add(first)?;
        Ok(replay_buffer)
    }

    pub(super) fn is_loading(&self) -> bool {
        self.reader.is_some()
    }

    /// Reads one more line. Whatever goes wrong, the turns before it can still be seen.
    pub(super) fn load_line(&mut self) {
        let Some(mut reader) = self.reader.take() else {
            return;
        };
        let has_added = reader.next_line().and_then(|line| line.map(|l| self.add(l)).transpose());
        match has_added {
            Ok(Some(())) if self.bytes_left == 0 => {
                self.flaw = Some(format!("is too long: a replay holds {MAX_MEGABYTES} MB of it"));
            }
            Ok(Some(())) => self.reader = Some(reader),
            Ok(None) if reader.ending() == Ending::Whole => {}
            Ok(None) => self.flaw = Some("is cut short".into()),
            Err(error) => self.flaw = Some(error.to_string()),
        }
    }

    pub(super) fn last_index(&self) -> usize {
        self.turns.len() - 1
    }

    pub(super) fn turn_at(&self, index: usize) -> u64 {
        self.turns[index].0
    }

    /// Of that turn, or else of the first after it, or else of the last.
    pub(super) fn index_of(&self, turn: u64) -> usize {
        self.turns.partition_point(|(number, _)| *number < turn).min(self.last_index())
    }

    pub(super) fn frame_at(&self, index: usize) -> Option<Frame> {
        codec::decode(&self.turns[index].1).ok()
    }

    pub(super) fn roster_at(&self, index: usize) -> Roster {
        let mut roster = first_roster(&self.header);
        for (_, seat, name) in self.namings.iter().take_while(|(since, ..)| *since <= index) {
            roster.seats[*seat].name.clone_from(name);
        }
        roster
    }

    pub(super) fn ticker_at(&self, index: usize) -> impl Iterator<Item = text::Line<'static>> {
        let end = self.remarks.partition_point(|(made_at, _)| *made_at <= index);
        self.remarks[end.saturating_sub(TICKER_LINES)..end].iter().map(|(_, line)| line.clone())
    }

    fn add(&mut self, line: Line) -> Result<(), ReadError> {
        let (game, index, json) = (self.header.setup.game, self.turns.len(), &line.json);
        let damaged = |cause| line_error(&line, cause);
        let frame = Frame::from_json(game, &json["state"]).map_err(damaged)?;
        let events = Events::from_json(game, &json["events"]).map_err(damaged)?;
        if line.is_result() {
            self.result = Some(from_value(json["result"].clone()).map_err(damaged)?);
        }
        for input in items(&json["inputs"]).filter_map(|input| from_value(input).ok()) {
            if let Input::Takeover { seat, name, .. } = input {
                self.rename(index, seat, name);
            }
        }
        let chat = items(&json["chat"]).filter_map(|chat| from_value::<Chat>(chat).ok());
        let calls = scene::call_lines(&frame, &events, &self.roster);
        for remark in calls.into_iter().chain(chat.map(|chat| scene::chat_line(&chat))) {
            self.spend(2 * MAX_LINE_BYTES);
            self.remarks.push((index, remark));
        }
        self.highlights.extend(paint::highlight(&events, &self.roster).map(|team| (index, team)));

        let mut encoded = Vec::new();
        codec::encode(&frame, &mut encoded);
        self.spend(encoded.len());
        let turn = json["turn"].as_u64().unwrap_or(paint::painter(&frame).turn().into());
        self.turns.push((turn, encoded.into()));
        Ok(())
    }

    fn rename(&mut self, index: usize, seat: usize, name: String) {
        if let Some(known) = self.roster.seats.get_mut(seat) {
            known.name.clone_from(&name);
            self.spend(name.len());
            self.namings.push((index, seat, name));
        }
    }

    fn spend(&mut self, bytes: usize) {
        self.bytes_left = self.bytes_left.saturating_sub(bytes + OVERHEAD_BYTES);
    }
}

fn items(list: &Value) -> impl Iterator<Item = Value> {
    list.as_array().into_iter().flatten().cloned()
}

fn line_error(line: &Line, cause: serde_json::Error) -> ReadError {
    let cause = botliga_games::text::plain(&cause.to_string(), MAX_LINE_BYTES);
    ReadError::Damaged { line: line.number, cause }
}

fn first_roster(header: &Header) -> Roster {
    let seats = header.seats.iter().take(MAX_SEATS).map(|seat| RosterSeat {
        seat: seat.seat,
        team: seat.team,
        name: seat.name.clone(),
        occupant: Occupant::Program,
        ready: true,
        away: false,
    });
    let teams = header.teams.iter().take(MAX_SEATS).cloned().collect();
    Roster { teams, seats: seats.collect(), ..Roster::default() }
}

#[cfg(test)]
mod tests {
    use botliga_games::settings::Settings;
    use botliga_games::{GameKind, Match, Setup};
    use botliga_protocol::recording::Turn;
    use serde_json::json;

    use super::*;

    /// 100 turns, followed by `ending`.
    fn loaded(ending: &str, max_bytes: usize) -> ReplayBuffer {
        let setup = Setup::new(GameKind::Soccer, None, &Settings::default()).unwrap();
        let game = Match::new(setup).unwrap();
        let turns = format!("{}\n", json!(Turn::new(&game, &[]))).repeat(100);
        let text = format!("{}\n{turns}{ending}", json!(Header::new(&game, Vec::new())));
        let reader = Reader::new(std::io::Cursor::new(text)).unwrap();
        let mut replay_buffer = ReplayBuffer::new(reader, max_bytes).unwrap();
        while replay_buffer.is_loading() {
            replay_buffer.load_line();
        }
        replay_buffer
    }

    #[test]
    fn reading_stops_at_the_memory_limit() {
        let replay_buffer = loaded("", 10 * OVERHEAD_BYTES);
        assert!(replay_buffer.last_index() < 10);
        assert!(replay_buffer.flaw.unwrap().contains("too long"));
    }

    #[test]
    fn the_turns_before_damage_are_kept() {
        let replay_buffer = loaded("{\"turn\":100,\"state\":7}\n", usize::MAX);
        assert!(replay_buffer.last_index() == 99 && replay_buffer.frame_at(99).is_some());
        assert!(replay_buffer.flaw.unwrap().contains("damaged at line 102"));
    }
}
