//! Plays a recording's actions again from its seed, and compares every turn.

use botliga_games::MatchResult;
use serde::Deserialize;

use super::{Ending, ReadError, Reader, Replay, ReplayError};

/// What playing a recording again has shown.
#[derive(Debug, PartialEq)]
pub enum Verdict {
    /// Every turn and the result are what the rules give.
    Confirmed(MatchResult),
    /// The turns that are there agree.
    CutShort { turns: u32 },
    /// On this turn the recording is not what the rules give.
    Differs { turn: u32, difference: String },
    /// It comes from Tao of Soccer.
    NoActions,
    /// It is from a later Botliga with newer rules, so nothing can be compared.
    OtherRules { recorded: u32, current: u32 },
}

/// Plays the whole recording again.
pub fn verify(reader: Reader) -> Result<Verdict, ReadError> {
    Replay::new(reader).and_then(play_to_the_end).or_else(|error| match error {
        ReplayError::Read(error) => Err(error),
        ReplayError::NoActions => Ok(Verdict::NoActions),
        ReplayError::OtherRules { recorded, current } => {
            Ok(Verdict::OtherRules { recorded, current })
        }
        ReplayError::Differs { turn, difference } => Ok(Verdict::Differs { turn, difference }),
    })
}

fn play_to_the_end(mut replay: Replay) -> Result<Verdict, ReplayError> {
    let mut result = None;
    while let Some(line) = replay.next_line()? {
        if line.is_result() {
            let recorded = MatchResult::deserialize(&line.json["result"]);
            result = Some(recorded.map_err(|cause| line.damaged(cause))?);
        }
    }
    Ok(match (result, replay.ending()) {
        (Some(result), Ending::Whole) => Verdict::Confirmed(result),
        _ => Verdict::CutShort { turns: replay.game().turns_played() },
    })
}
