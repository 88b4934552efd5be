//! Gives a Soccer bot observations that come from elsewhere, such as from a real robot.

use std::io::{BufRead, Read, Write};

use botliga_bots::{Bot, BotProcesses, Notes};
use botliga_games::{Answer, Match, Observation, soccer};
use serde_json::{Value, json};

use crate::RunError;
use crate::match_loop::{ask, seat_bot, with_processes};

const MAX_LINE_BYTES: u64 = 64 * 1024;

/// A match that has not begun, and the seat that the bot has in it.
pub struct Pipe {
    first: soccer::Observation,
}

impl Pipe {
    /// `None` unless the match is Soccer, and has this seat.
    pub fn new(game: &Match, seat: usize) -> Option<Self> {
        let seen = (seat < game.seats().len()).then(|| game.state().observe(seat));
        match seen {
            Some(Observation::Soccer(first)) => Some(Self { first }),
            _ => None,
        }
    }

    /// Prints the first observation, and then answers each line. It returns `false` if the bot
    /// has ended before the input.
    pub fn run(
        &self,
        bot: &Bot,
        notes: Notes,
        mut input: impl BufRead,
        mut output: impl Write,
    ) -> Result<bool, RunError> {
        let (game, seat) = (botliga_games::GameKind::Soccer, self.first.you);
        with_processes(BotProcesses::new(game, None, notes), async |processes| {
            let house_bot = seat_bot(bot, game, seat, processes)?;
            writeln!(output, "{}", json!(self.first))?;
            while let Some(line) = next_line(&mut input)? {
                let seen = match line.and_then(|line| self.read(&line)) {
                    Ok(seen) => seen,
                    Err(problem) => {
                        let error = format!("the observation is refused: {problem}");
                        writeln!(output, "{}", json!({"error": error}))?;
                        continue;
                    }
                };
                let answer = ask(house_bot, processes, seat, seen.turn(), &seen).await;
                let reply = match answer.action() {
                    Some(action) => json!(action),
                    None if answer == Answer::Missed => return Ok(false),
                    None => json!({"error": "the bot's answer is invalid"}),
                };
                writeln!(output, "{reply}")?;
            }
            Ok(true)
        })
    }

    fn read(&self, line: &[u8]) -> Result<Observation, String> {
        let given: Value = serde_json::from_slice(line).map_err(|error| error.to_string())?;
        let seen: soccer::Observation =
            serde_path_to_error::deserialize(given).map_err(|error| error.to_string())?;
        seen.check_against(&self.first)?;
        Ok(Observation::Soccer(seen))
    }
}

/// `None` at the end of the input. A line that is too long is skipped.
fn next_line(input: &mut impl BufRead) -> std::io::Result<Option<Result<Vec<u8>, String>>> {
    let mut line = Vec::new();
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
    if length == MAX_LINE_BYTES && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("it is longer than {MAX_LINE_BYTES} bytes"))));
    }
    Ok((length > 0).then_some(Ok(line)))
}
