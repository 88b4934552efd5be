//! Reads a Tao of Soccer recording, which is a viewer's packets a line each, as one of ours.

use std::collections::VecDeque;

use botliga_games::classic::{self, Event, PlayerFrame};
use botliga_games::settings::Settings;
use botliga_games::text::plain_name;
use botliga_games::{Frame, MAX_SEATS, Match, MatchResult, Setup};
use serde_json::{Value, json};

use super::codes::{mode_of, period_of, team_of};
use super::line_up::{TEAM_SIZE, seat_of, seated};
use super::words::Words;
use super::{GAME, Release, decode_text};
use crate::recording::Header;

/// The teams' names come with the first referee packet. Up to this many turns wait for it.
const MAX_TURNS_BEFORE_HEADER: usize = 7000;
/// Later releases step twice as often, and a recording does not say its step.
const LATER_TICK_MS: u32 = 50;

/// Give it each line with [`Import::push`], then [`Import::finish`], and drain [`Import::pop`].
pub(crate) struct Import {
    game: Match,
    frame: classic::Frame,
    names: Option<Vec<String>>,
    has_given_header: bool,
    is_finished: bool,
    /// For the next view.
    events: Vec<Event>,
    /// The newest view stays here, since a `hear` comes after the view of its step.
    turns: VecDeque<(classic::Frame, Vec<Event>)>,
    turns_read: u32,
}

impl Import {
    pub fn new() -> Self {
        // Tao of Soccer has none of the laws that later rules added.
        let settings = Settings::default().with_rules_version(1);
        let game = Setup::new(GAME, None, &settings).and_then(Match::new);
        let game = game.expect("the default settings are valid");
        let Frame::Classic(frame) = game.state().frame() else {
            unreachable!("the game is Classic");
        };
        Self {
            game,
            frame: classic::Frame::unscheduled(frame),
            names: None,
            has_given_header: false,
            is_finished: false,
            events: Vec::new(),
            turns: VecDeque::new(),
            turns_read: 0,
        }
    }

    /// `None` if the line is no packet.
    pub fn push(&mut self, line: &[u8]) -> Option<()> {
        let text = decode_text(line);
        if text.trim().is_empty() {
            return Some(());
        }
        let (letter, mut words) = Words::open(&text)?;
        if words.is_numbered {
            self.frame.tick_ms = LATER_TICK_MS;
        }
        if "vrh".contains(letter) {
            let _time: i64 = words.whole()?;
        }
        match letter {
            'v' => self.read_view(words),
            'r' => self.read_referee(words),
            'h' => self.read_hear(words),
            'i' | 'a' | 'b' => Some(()),
            _ => None,
        }
    }

    pub fn finish(&mut self) {
        self.is_finished = true;
    }

    /// The next line of our own format that is ready: the header, then the turns.
    pub fn pop(&mut self) -> Option<Value> {
        if !self.has_given_header {
            let is_known = self.names.is_some() || self.turns.len() > MAX_TURNS_BEFORE_HEADER;
            self.has_given_header = is_known || self.is_finished;
            return self.has_given_header.then(|| self.header());
        }
        if self.turns.len() < 2 && !self.is_finished {
            return None;
        }
        let (mut frame, events) = self.turns.pop_front()?;
        frame.tick_ms = self.frame.tick_ms;
        Some(json!({"turn": frame.turn, "state": frame, "events": events}))
    }

    pub fn last_line(&self) -> Value {
        let mut result = self.game.result(MatchResult::STOPPED);
        let [left, right] = self.frame.score;
        result.winner = (left != right).then_some(usize::from(right > left));
        (result.score, result.turns, result.hash) =
            (vec![left, right], self.turns_read, String::new());
        result.stats.clear();
        json!({"result": result, "state": self.frame, "events": self.events})
    }

    fn header(&mut self) -> Value {
        let names = self.names.clone().unwrap_or_else(|| vec!["left".into(), "right".into()]);
        for seat in 0..MAX_SEATS {
            self.game.name_seat(seat, &names[seat / TEAM_SIZE]);
        }
        let mut header = Header::new(&self.game, names);
        header.tick_ms = self.frame.tick_ms;
        header.is_imported = true;
        header.setup.settings = Default::default();
        json!(header)
    }

    fn read_view(&mut self, mut words: Words) -> Option<()> {
        let frame = &mut self.frame;
        (frame.ball.x, frame.ball.y) = (words.truncated()?, words.truncated()?);
        let controller = read_shirt(&mut words)?;
        let players = words.entries().map(read_player).collect::<Option<_>>()?;
        frame.players = seated(players, &frame.players).into_iter().collect();
        let controller =
            controller.and_then(|(team, number)| seat_of(&frame.players, team, number));
        frame.ball.controller = controller.map_or(-1, |seat| seat as i64);
        frame.turn = self.turns_read;
        self.turns.push_back((frame.clone(), std::mem::take(&mut self.events)));
        self.turns_read = self.turns_read.saturating_add(1);
        frame.turns_of_play = frame.turns_of_play.saturating_add(frame.period.is_half().into());
        Some(())
    }

    fn read_referee(&mut self, mut words: Words) -> Option<()> {
        let (period, mode) = (words.whole()?, words.whole()?);
        let is_numbered = words.is_numbered;
        let fields: Vec<&str> = std::iter::from_fn(|| words.word()).take(12).collect();
        let (release, teams) = match (is_numbered, &fields[..]) {
            (true, [_, _, left, left_goals, _, right, right_goals, ..]) => {
                (Release::V2_2, [(left, left_goals), (right, right_goals)])
            }
            (false, [_, left, left_goals, _, right, right_goals, _, _, _, ..]) => {
                self.frame.tick_ms = LATER_TICK_MS;
                (Release::V1_5, [(left, left_goals), (right, right_goals)])
            }
            (false, [left, left_goals, right, right_goals, ..]) => {
                (Release::V1_3, [(left, left_goals), (right, right_goals)])
            }
            _ => return None,
        };
        self.names.get_or_insert_with(|| {
            teams.iter().map(|(name, _)| plain_name(name, "team")).collect()
        });
        let score = [teams[0].1.parse().ok()?, teams[1].1.parse().ok()?];
        let period = period_of(period, release);
        let (mode, taker) = mode_of(mode, period);

        let frame = &mut self.frame;
        let scorers = (0..2).filter(|&team| score[team] > frame.score[team]);
        self.events = scorers.map(|team| Event::Goal { team, seat: None }).collect();
        self.events.extend((period != frame.period).then_some(Event::Period { period }));
        self.events.extend(taker.map(|team| Event::Restart { mode, team }));
        (frame.score, frame.period, frame.mode) = (score, period, mode);
        frame.restart_team = taker.map_or(-1, |team| team as i64);
        Some(())
    }

    fn read_hear(&mut self, mut words: Words) -> Option<()> {
        let (team, number) = read_shirt(&mut words)??;
        let seat = seat_of(&self.frame.players, team, number);
        let text = classic::shortened(words.text());
        if let Some(seat) = seat
            && let Some((_, events)) =
                self.turns.back_mut().filter(|(_, events)| events.len() < MAX_SEATS)
        {
            events.push(Event::Say { seat, text });
        }
        Some(())
    }
}

/// A team and a shirt number. The inner `None` is the `f 0` that stands for nobody.
fn read_shirt(words: &mut Words) -> Option<Option<(usize, usize)>> {
    let (side, number): (char, i64) = (words.letter()?, words.whole()?);
    Some(team_of(side).zip(usize::try_from(number).ok()))
}

/// One player of a view, who has no seat yet.
fn read_player(mut entry: Words) -> Option<PlayerFrame> {
    let mut player = PlayerFrame::default();
    (player.team, player.number) = read_shirt(&mut entry)??;
    (player.x, player.y, player.dir) = (entry.truncated()?, entry.truncated()?, entry.truncated()?);
    // In 2.2, flags follow: he is steered, and in some builds, he kicks off and he keeps goal.
    player.keeper = std::iter::from_fn(|| entry.word()).nth(2) == Some("true");
    Some(player)
}
