//! A practice: one match or one lesson's tries, played by a bot that runs in the editor.
//!
//! All of a lesson's tries are played together, so that a turn of each takes one trip over the network.

use std::collections::HashSet;
use std::sync::Arc;

use botliga_bots::AnswerLine;
use botliga_games::settings::Settings;
use botliga_games::text::{plain, quoted};
use botliga_games::{Answer, GameKind, HouseBot, MAX_SEED, Match, Setup};
use botliga_protocol::notes::{Drawing, MAX_BYTES_A_SEAT, Note};
use botliga_runner::{Lesson, RemoteMatch};
use serde::Deserialize;
use serde_json::{Value, json};

use super::practice_recordings::RecordingFolder;
use crate::{Refusal, Site};

const MAX_NAME_BYTES: usize = 200;
/// The most different warnings that one practice gives.
const MAX_WARNINGS: usize = 50;
/// For all seats and tries together.
const MAX_DRAWN_BYTES: usize = MAX_BYTES_A_SEAT;

/// What the editor wants to play.
#[derive(Deserialize)]
pub(super) struct Request {
    game: String,
    /// The bot's name in the replay.
    name: String,
    /// With a lesson, the fields below are not used.
    lesson: Option<String>,
    variant: Option<String>,
    opponent: Option<String>,
    seed: Option<u64>,
    /// The league's settings take the place of the server's.
    #[serde(default)]
    is_for_league: bool,
}

pub(super) struct Practice {
    matches: Vec<RemoteMatch>,
    /// What `botliga match` needs to play the same match.
    flags: Vec<String>,
    remarks: Remarks,
}

/// What the bot has drawn, and what its author is told.
#[derive(Default)]
struct Remarks {
    /// By match.
    drawings: Vec<Vec<Note>>,
    drawn_bytes: usize,
    given_warnings: HashSet<String>,
    unsent_warnings: Vec<Value>,
}

impl Practice {
    pub fn new(site: &Site, request: &Request) -> Result<Self, Refusal> {
        let game: GameKind = request.game.parse().map_err(refusal)?;
        let name = plain(&request.name, MAX_NAME_BYTES);
        let (matches, flags) = match &request.lesson {
            Some(lesson) => (lesson_tries(game, lesson, &name)?, Vec::new()),
            None => {
                let setup = setup_for(site, game, request)?;
                let flags = flags_for(&setup)?;
                let opponent = request.opponent.as_deref().unwrap_or(game.default_opponent());
                let unknown = || refusal(format!("there is no house bot {}", quoted(opponent)));
                let opponent = HouseBot::named(game, opponent).ok_or_else(unknown)?;
                let started = Match::new(setup.without_waits()).map_err(refusal)?;
                let played = RemoteMatch::against(started, &name, opponent);
                (vec![played.map_err(Refusal::hosts_fault)?], flags)
            }
        };
        let remarks = Remarks { drawings: vec![Vec::new(); matches.len()], ..Remarks::default() };
        Ok(Self { matches, flags, remarks })
    }

    pub fn is_over(&self) -> bool {
        self.matches.iter().all(RemoteMatch::is_over)
    }

    /// What each of the bot's seats sees now. An observation goes as text, as a program gets it.
    pub fn question(&mut self) -> Value {
        let mut seen = Vec::new();
        for (index, played) in self.matches.iter().enumerate().filter(|it| !it.1.is_over()) {
            let state = played.game().state();
            for seat in played.remote_seats() {
                let observation = state.observe(seat);
                if let Some(warning) = observation.warning() {
                    self.remarks.warn(index, state.turn(), seat, warning.to_owned());
                }
                let text = serde_json::to_string(&observation).unwrap_or_default();
                seen.push(
                    json!({"match": index, "turn": state.turn(), "seat": seat, "text": text}),
                );
            }
        }
        let warnings = std::mem::take(&mut self.remarks.unsent_warnings);
        json!({"type": "turn", "seen": seen, "warnings": warnings})
    }

    /// Plays a turn of each match. `lines` answer the last question, in its order.
    pub fn step(&mut self, lines: &[String]) -> Result<(), Refusal> {
        let mut lines = lines.iter();
        for (index, played) in self.matches.iter_mut().enumerate().filter(|it| !it.1.is_over()) {
            let answer_of = |game: &Match, seat| match lines.next() {
                Some(line) => self.remarks.read_answer(index, game, seat, line),
                None => Answer::Missed,
            };
            played.step(answer_of).map_err(Refusal::hosts_fault)?;
        }
        Ok(())
    }

    /// Ends each match as it stands, and keeps its recording.
    pub fn finish(self, folder: &RecordingFolder) -> Result<Value, Refusal> {
        let mut outcomes = Vec::new();
        for (played, drawings) in self.matches.into_iter().zip(self.remarks.drawings) {
            let (verdict, is_over) = (played.verdict(), played.is_over());
            let last_events = played.game().events().clone();
            let (result, recording) = played.finish().map_err(Refusal::hosts_fault)?;
            outcomes.push(json!({
                "recording": folder.keep(&recording, drawings)?,
                "result": result,
                "verdict": verdict,
                "is_over": is_over,
                "last_events": last_events,
            }));
        }
        let (flags, warnings) = (self.flags, self.remarks.unsent_warnings);
        Ok(json!({"type": "end", "outcomes": outcomes, "flags": flags, "warnings": warnings}))
    }
}

impl Remarks {
    fn read_answer(&mut self, index: usize, game: &Match, seat: usize, line: &str) -> Answer {
        let AnswerLine { answer, drawing, warnings } = AnswerLine::read(line, game.setup().game);
        let turn = game.state().turn();
        warnings.into_iter().for_each(|warning| self.warn(index, turn, seat, warning));
        self.draw(index, turn, seat, drawing);
        answer
    }

    fn draw(&mut self, index: usize, turn: u32, seat: usize, drawing: Drawing) {
        if drawing.is_empty() {
            return;
        }
        let note = Note::drawing(turn, seat, drawing);
        self.drawn_bytes = self.drawn_bytes.saturating_add(note.json_bytes());
        if self.drawn_bytes <= MAX_DRAWN_BYTES {
            return self.drawings[index].push(note);
        }
        let text = format!("drew more than {} MB; the rest is dropped", MAX_DRAWN_BYTES >> 20);
        self.warn(index, turn, seat, text);
    }

    /// Each warning is given once.
    fn warn(&mut self, index: usize, turn: u32, seat: usize, text: String) {
        if self.given_warnings.len() < MAX_WARNINGS && self.given_warnings.insert(text.clone()) {
            let warning = json!({"match": index, "turn": turn, "seat": seat, "text": text});
            self.unsent_warnings.push(warning);
        }
    }
}

fn lesson_tries(game: GameKind, lesson: &str, name: &str) -> Result<Vec<RemoteMatch>, Refusal> {
    let lesson = Lesson::named(game, lesson).ok_or(Refusal::missing("there is no such lesson"))?;
    let drill = Arc::new(lesson.drill().map_err(Refusal::hosts_fault)?);
    let seeds = (Lesson::FIRST_SEED..).take(drill.tries as usize);
    let start = |seed| RemoteMatch::drill_try(drill.clone(), seed, name);
    seeds.map(start).collect::<Result<_, _>>().map_err(Refusal::hosts_fault)
}

fn setup_for(site: &Site, game: GameKind, request: &Request) -> Result<Setup, Refusal> {
    let setup = match site.league.as_ref().filter(|_| request.is_for_league) {
        Some(host) => host.league()?.rules().setup.clone(),
        None => {
            let given = site.config.as_ref().map(|config| config.given.clone());
            Setup::new(game, request.variant.as_deref(), &given.unwrap_or_default())
                .map_err(refusal)?
        }
    };
    if setup.game != game {
        return Err(refusal(format!("this league plays {}", setup.game)));
    }
    let seed = match request.seed {
        Some(seed) => seed,
        // A short one, which is easy to type.
        None => u64::from(getrandom::u32().map_err(Refusal::hosts_fault)? % 1_000_000),
    };
    Ok(setup.with_seed(seed & MAX_SEED))
}

fn flags_for(setup: &Setup) -> Result<Vec<String>, Refusal> {
    let usual = Setup::new(setup.game, Some(&setup.variant), &Settings::default());
    let usual = usual.map_err(refusal)?.settings.0;
    let changed = setup.settings.0.iter().filter(|(key, value)| usual.get(*key) != Some(value));
    let settings = changed.map(|(key, value)| format!("--set {key}={value}"));
    let own = [format!("--variant {}", setup.variant), format!("--seed {}", setup.seed)];
    Ok(own.into_iter().chain(settings).collect())
}

fn refusal(problem: impl ToString) -> Refusal {
    Refusal::unacceptable(problem.to_string())
}
