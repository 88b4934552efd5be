//! Commands typed on the server's standard input.

use std::io::{BufRead, IsTerminal, Read};
use std::time::{Duration, Instant};

use botliga_games::text::{quoted, suggestion};
use botliga_protocol::wire::Coaching;
use tokio::sync::mpsc;

use crate::Arena;

const MAX_LINE_BYTES: u64 = 1024;
const COMMANDS: [(&str, &str, &str); 12] = [
    ("status", "", "list the rooms and who is in them"),
    ("kick", "WHO", "remove a client, by its name or its number in status"),
    ("left_name", "NAME", "name the left team"),
    ("right_name", "NAME", "name the right team"),
    ("pause", "[ROOM]", "stop the match's clock"),
    ("resume", "[ROOM]", "start it again"),
    ("step", "[ROOM]", "pause, and play one turn"),
    ("speed", "TIMES [ROOM]", "play this many times as fast"),
    ("next_period", "[ROOM]", "end the half, the wait or the fight"),
    ("move", "ball|SEAT X Y [ROOM]", "put the ball or a player there"),
    ("help", "", "show these commands"),
    ("quit", "", "finish the recordings, tell the clients and stop"),
];

/// Carries out one line, and returns what to print.
pub(crate) fn run_command(arena: &mut Arena, now: Instant, line: &str) -> Option<String> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let (word, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (word, argument) = (word.to_lowercase(), argument.trim());
    Some(match (word.as_str(), argument) {
        ("", _) => return None,
        ("help", _) => help(),
        ("status", _) => arena.status(),
        ("quit", _) => {
            arena.shut_down(now);
            return None;
        }
        ("kick" | "left_name" | "right_name", "") => format!("{word} needs a name after it"),
        ("kick", who) => arena.kick(now, who).unwrap_or_else(|problem| problem),
        ("left_name", name) => format!("the left team is {}", arena.name_team(0, name)),
        ("right_name", name) => format!("the right team is {}", arena.name_team(1, name)),
        ("pause" | "resume" | "step" | "speed" | "next_period" | "move", _) => {
            let outcome = match parse_coaching(&word, argument) {
                Some((coaching, room)) => {
                    let room = Some(room).filter(|room| !room.is_empty());
                    match arena.coach(now, room, coaching) {
                        Ok(()) => "done".to_owned(),
                        Err(error) => error.to_string(),
                    }
                }
                None => "that is not how it is written; see `help`".to_owned(),
            };
            format!("{word}: {outcome}")
        }
        _ => {
            let hint = suggestion(&word, COMMANDS.map(|(name, ..)| name));
            format!("{} is an unknown command, and `help` lists the known{hint}", quoted(&word))
        }
    })
}

/// The command, and the rest of the line.
fn parse_coaching<'a>(word: &str, mut rest: &'a str) -> Option<(Coaching, &'a str)> {
    let mut next = || {
        let (first, after) = rest.split_once(' ').unwrap_or((rest, ""));
        rest = after.trim_start();
        first
    };
    let coaching = match word {
        "pause" => Coaching::Pause,
        "resume" => Coaching::Resume,
        "step" => Coaching::Step,
        "next_period" => Coaching::NextPeriod,
        "speed" => Coaching::Speed { times: next().parse().ok()? },
        _ => {
            let seat =
                Some(next()).filter(|thing| *thing != "ball").map(str::parse).transpose().ok()?;
            Coaching::Place { seat, x: next().parse().ok()?, y: next().parse().ok()? }
        }
    };
    Some((coaching, rest))
}

fn help() -> String {
    let line = |(name, argument, effect)| format!("{:26} {effect}", format!("{name} {argument}"));
    COMMANDS.map(line).join("\n")
}

/// Lines from standard input, until it closes. A thread reads them, since that blocks.
pub(crate) fn read_lines() -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        keep_running_in_background();
        let mut input = std::io::stdin().lock();
        let mut line = Vec::new();
        loop {
            line.clear();
            match input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line) {
                // A background job cannot read its terminal until it is in the foreground again.
                Err(_) if input.is_terminal() => std::thread::sleep(Duration::from_secs(1)),
                Ok(0) | Err(_) => return,
                Ok(_) => {
                    if sender.blocking_send(String::from_utf8_lossy(&line).into_owned()).is_err() {
                        return;
                    }
                }
            }
        }
    });
    receiver
}

/// Blocks SIGTTIN, which would stop `botliga-server &` at its first read of the terminal.
fn keep_running_in_background() {
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal};
        let _ = SigSet::from(Signal::SIGTTIN).thread_block();
    }
}
