//! A `BOT` argument, and what the user is told about it.

use std::path::Path;

use botliga_bots::{Bot, BotError, Entry, Findings, HandInError};
use botliga_games::GameKind;
use botliga_games::text::plain;

use crate::exit::{tell, wrong_call};

/// Finds and builds a bot to play here. A source file that does not compile is a failure, and any
/// other problem with it is a wrong call.
pub fn resolve_bot(word: &str, games: &[GameKind]) -> anyhow::Result<Bot> {
    warn_of_hidden_file(word, games);
    let bot = Bot::resolve(word, games).map_err(|error| match error {
        BotError::Unknown { .. } | BotError::NotABot { .. } => wrong_call(error),
        other => other.into(),
    })?;
    if let Bot::Program(program) = &bot {
        warn(word, &program.findings, games);
    }
    Ok(bot)
}

/// Copies a bot for a league, and says what was found and left out.
pub fn read_entry(word: &str, game: GameKind) -> anyhow::Result<Entry> {
    warn_of_hidden_file(word, &[game]);
    let (entry, findings) = Entry::find(word, game).map_err(|error| match error {
        HandInError::Unknown { .. } => wrong_call(error),
        HandInError::File { .. } => error.into(),
        other => wrong_call(format_args!("{}: {other}", shown(word))),
    })?;
    warn(word, &findings, &[game]);
    findings.notes().into_iter().for_each(tell);
    Ok(entry)
}

fn warn_of_hidden_file(word: &str, games: &[GameKind]) {
    if GameKind::house_bots_of(games).contains(&word) && Path::new(word).exists() {
        tell(format_args!(
            "warning: {word} is the house bot; for your own file or folder, write ./{word}"
        ));
    }
}

fn warn(word: &str, findings: &Findings, games: &[GameKind]) {
    for warning in findings.warnings(games) {
        tell(format_args!("warning: {} {warning}", shown(word)));
    }
}

fn shown(word: &str) -> String {
    // `.` and `..` would read badly in a sentence.
    let path = Path::new(word);
    let resolved = path.canonicalize().ok().filter(|_| path.file_name().is_none());
    let text = resolved.as_deref().unwrap_or(path).to_string_lossy();
    plain(&text, text.len())
}
