//! Why a report cannot be made, or leaves something out.

use std::fmt;
use std::path::{Path, PathBuf};

use botliga_games::GameKind;
use botliga_games::text::{plain, quoted};
use serde::{Serialize, Serializer};

use crate::RunError;

/// How many names or warnings an error lists.
const MAX_LISTED: usize = 10;
const MAX_PATH_BYTES: usize = 4096;

/// Why there is no report.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum ReportError {
    #[error("{} cannot be read: {cause}", path.display())]
    Missing { path: PathBuf, cause: std::io::Error },
    #[error("there is no recording to report on{}", reasons(.0))]
    NothingUsable(Vec<Warning>),
    #[error("there is no team {team}; these matches have teams 0 to {last}")]
    NoSuchTeam { team: usize, last: usize },
    #[error("{} played in none of these matches; those who did are {}", quoted(.name), some_of(.players))]
    NoSuchBot { name: String, players: Vec<String> },
    #[error(transparent)]
    Run(#[from] RunError),
}

fn reasons(warnings: &[Warning]) -> String {
    let lines: String = warnings.iter().take(MAX_LISTED).map(|one| format!("\n{one}")).collect();
    if lines.is_empty() {
        "; `botliga match … --record FILE` makes one".to_owned()
    } else {
        lines
    }
}

fn some_of(names: &[String]) -> String {
    let more = if names.len() > MAX_LISTED { ", and more" } else { "" };
    names[..names.len().min(MAX_LISTED)].join(", ") + more
}

/// Something that a report lacks of one recording.
#[derive(Debug, Serialize)]
pub struct Warning {
    /// The file.
    #[serde(serialize_with = "as_text")]
    pub recording: PathBuf,
    /// What is wrong with it.
    #[serde(flatten, serialize_with = "with_message")]
    pub problem: Problem,
}

/// What is wrong with a recording. Each message follows the file's name.
#[derive(Debug, PartialEq, Serialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Problem {
    #[error("{cause}, so it is left out")]
    Unreadable { cause: String },
    #[error("is of {game}, so it is left out; `--game {game}` reports on that game")]
    OtherGame { game: GameKind },
    #[error("has no turn of play, so it is left out")]
    Empty,
    #[error("is cut short, so only the turns that it holds are counted")]
    CutShort,
    #[error("{cause}, so only the turns before that are counted")]
    Damaged { cause: String },
    #[error("is from Tao of Soccer and holds no actions, so it shows no kicks and no mistakes")]
    Imported,
    #[error("is of a game or of rules that this Botliga does not have, so it shows no mistakes")]
    OtherRules,
    #[error("differs from the rules at turn {turn}, so it shows no mistakes after that")]
    Differs { turn: u32 },
    #[error("took too long to analyse, so only a part is shown; `botliga report` has no limit")]
    OutOfTime,
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let file = plain(&self.recording.to_string_lossy(), MAX_PATH_BYTES);
        write!(out, "{file} {}", self.problem)
    }
}

/// A path that is not UTF-8 has no JSON form of its own.
pub(super) fn as_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

fn with_message<S: Serializer>(problem: &Problem, serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct WithMessage<'a> {
        #[serde(flatten)]
        problem: &'a Problem,
        message: String,
    }
    WithMessage { problem, message: problem.to_string() }.serialize(serializer)
}
