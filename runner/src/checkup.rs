//! Plays a short match, and says what is wrong with the bot of team 0.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use botliga_bots::{BotProcesses, Note, NoteKind, Notes};
use botliga_games::{Action, Answer, Match, MatchResult};

use crate::{MatchConfig, RunError, Tally};

/// After the first turn, a slow bot's match stops when it has taken this long.
const TIME_ALLOWED: Duration = Duration::from_secs(10);
const MAX_WARNINGS: usize = 20;
/// More would push the findings off the screen.
const MAX_LOG_LINES: usize = 20;
/// A busy machine makes any bot slow now and then.
const SLOW_ANSWERS_FORGIVEN_PERCENT: usize = 5;

/// What a short match showed about a bot.
pub struct Checkup {
    /// How the match ended.
    pub result: MatchResult,
    /// How long a turn lasts in real time.
    pub tick: Duration,
    /// The longest that a process took to start and to answer once.
    pub first_answer: Option<Duration>,
    /// How long each later answer took, the quickest first.
    pub thinking: Vec<Duration>,
    /// What the author should mend.
    pub problems: Vec<String>,
}

/// What the bot has been seen to do so far.
#[derive(Default)]
struct Conduct {
    first_answer: Option<Duration>,
    thinking: Vec<Duration>,
    clock_started_at: Option<Instant>,
    has_answered: bool,
    has_given_a_command: bool,
}

impl Checkup {
    /// What its first seat prints first goes to the notes of `config`, and warnings about it become problems.
    /// Its speed is judged only if `config` has a time limit.
    pub fn run(mut config: MatchConfig, seed: u64) -> Result<Self, RunError> {
        let warnings = Arc::new(Mutex::new(Vec::new()));
        config.notes = collecting(warnings.clone(), config.notes);
        let is_timed = config.turn_timeout.is_some();
        let mut conduct = Conduct::default();
        let mut tick = Duration::ZERO;
        let result = config.play_observed(seed, |game, answers, processes| {
            tick = Duration::from_millis(game.state().tick_ms().into());
            conduct.observe(game, answers, processes);
            let elapsed = conduct.clock_started_at.get_or_insert_with(Instant::now).elapsed();
            let is_time_up = is_timed && elapsed > TIME_ALLOWED;
            if is_time_up { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;

        let mut problems = warnings.lock().unwrap_or_else(PoisonError::into_inner).clone();
        problems.extend(lost_turns(&result));
        if conduct.has_answered && !conduct.has_given_a_command {
            let problem = "gave no command: every action was empty; does it return its action?";
            problems.push(problem.into());
        }
        let Conduct { first_answer, mut thinking, .. } = conduct;
        thinking.sort_unstable();
        problems.extend(slowness(&thinking, tick).filter(|_| is_timed));
        Ok(Self { result, tick, first_answer, thinking, problems })
    }
}

impl Conduct {
    fn observe(&mut self, game: &Match, answers: &[Answer], processes: &BotProcesses) {
        for seat in game.seats().iter().filter(|seat| seat.team == 0).map(|seat| seat.seat) {
            if let Some(action) = answers[seat].action() {
                self.has_answered = true;
                self.has_given_a_command |= !is_empty(action);
            }
            match processes.last_thinking_time(seat).filter(|_| answers[seat] != Answer::Missed) {
                time if game.turns_played() == 0 => self.first_answer = self.first_answer.max(time),
                time => self.thinking.extend(time),
            }
        }
    }
}

fn is_empty(action: &Action) -> bool {
    let empty = action.game().read_action(&serde_json::json!({}), &mut Vec::new());
    empty.is_ok_and(|empty| empty == *action)
}

fn collecting(warnings: Arc<Mutex<Vec<String>>>, logs: Notes) -> Notes {
    let lines_printed = AtomicUsize::new(0);
    Arc::new(move |note: Note| match note.kind {
        NoteKind::Log if note.seat != 0 => {}
        NoteKind::Log => match lines_printed.fetch_add(1, Ordering::Relaxed) {
            ..MAX_LOG_LINES => logs(note),
            MAX_LOG_LINES => {
                logs(Note { text: "… and more, which `botliga match` shows", ..note })
            }
            _ => {}
        },
        NoteKind::Warning => {
            let mut warnings = warnings.lock().unwrap_or_else(PoisonError::into_inner);
            let is_new = !warnings.iter().any(|known| known.ends_with(note.text));
            if is_new && warnings.len() < MAX_WARNINGS {
                warnings.push(format!("turn {}: {}", note.turn, note.text));
            }
        }
    })
}

fn lost_turns(result: &MatchResult) -> Option<String> {
    let mut tally = Tally::default();
    tally.add(result, 0);
    let Tally { missed, invalid, .. } = tally;
    let seats = result.seats.iter().filter(|seat| seat.team == 0).count();
    let asked = seats * result.turns as usize;
    (missed + invalid > 0)
        .then(|| format!("of {asked} answers, {missed} were missed and {invalid} were invalid"))
}

fn slowness(thinking: &[Duration], tick: Duration) -> Option<String> {
    let slow = thinking.iter().filter(|time| **time > tick).count();
    (slow * 100 > thinking.len() * SLOW_ANSWERS_FORGIVEN_PERCENT).then(|| {
        format!(
            "{slow} of {} answers took longer than the tick of {tick:?}, \
             so in real time they would be late",
            thinking.len()
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_slow_answers_are_forgiven_and_more_are_not() {
        let tick = Duration::from_millis(100);
        let times = |slow: usize| [vec![tick; 100 - slow], vec![tick * 2; slow]].concat();
        assert_eq!(slowness(&times(5), tick), None);
        assert!(slowness(&times(6), tick).unwrap().starts_with("6 of 100 answers"));
        assert_eq!(slowness(&[], tick), None);
    }
}
