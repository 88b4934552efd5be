//! What a bot's author or an organiser is told about a hand-in that was accepted.

use std::fmt;

use botliga_games::GameKind;
use botliga_games::text::plain;

use crate::entry::MAX_PATH_BYTES;
use crate::{MANIFEST, Start};

const MAX_FILES_NAMED: usize = 6;

/// What was found in a hand-in.
#[derive(Clone, Debug, Default)]
pub struct Findings {
    /// The file that starts the bot, as it was handed in. A house bot has none.
    pub main: Option<(String, Start)>,
    /// The game that the bot says it plays.
    pub game: Option<String>,
    pub remarks: Vec<Remark>,
    pub left_out: Vec<LeftOut>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    /// These could have been the bot too.
    OtherCandidates {
        chosen: String,
        others: Vec<String>,
    },
    /// The file neither defines the function nor reads its input.
    NoSignOfABot(String),
    UnchangedStarter(String),
    /// A file that was given by itself imports these.
    TakenAlong(Vec<String>),
    UnknownManifestKey {
        key: String,
        hint: String,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct LeftOut {
    /// A folder's ends with `/`.
    pub path: String,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    NotGiven,
    Link,
    Unreadable,
    OddName,
    OutsideTheBot,
    NotUsed,
    MadeByTools,
}

impl Findings {
    /// Why the bot that plays one of `games` may not be the one that was meant.
    pub fn warnings(&self, games: &[GameKind]) -> Vec<String> {
        let own = self.game.iter().filter(|own| games.iter().all(|game| game.name() != *own));
        let other_game = own.map(|own| format!("was made for {}", plain(own, MAX_PATH_BYTES)));
        let remarks = self.remarks.iter().filter(|remark| remark.is_warning());
        other_game.chain(remarks.map(Remark::to_string)).collect()
    }

    /// What was found and what was left out, a line each.
    pub fn notes(&self) -> Vec<String> {
        let found = self.main.iter().map(|(file, start)| format!("found {}, {start}", shown(file)));
        let remarks = self.remarks.iter().filter(|remark| !remark.is_warning());
        found.chain(remarks.map(Remark::to_string)).chain(self.omissions()).collect()
    }

    /// A line for each reason to leave files out.
    fn omissions(&self) -> Vec<String> {
        let mut left_out: Vec<&LeftOut> = self.left_out.iter().collect();
        left_out.sort_by_key(|it| (it.reason, &it.path));
        let line = |group: &[&LeftOut]| {
            let paths: Vec<String> = group.iter().map(|it| it.path.clone()).collect();
            format!("left out {} ({})", file_list(&paths), group[0].reason)
        };
        left_out.chunk_by(|a, b| a.reason == b.reason).map(line).collect()
    }
}

impl Remark {
    fn is_warning(&self) -> bool {
        matches!(self, Self::OtherCandidates { .. } | Self::UnknownManifestKey { .. })
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OtherCandidates { chosen, others } => write!(
                out,
                "plays {}, and not {}; to choose another, name it as \"main\" in {MANIFEST}",
                shown(chosen),
                file_list(others)
            ),
            Self::NoSignOfABot(file) => {
                write!(
                    out,
                    "{} seems neither to define `bl_act` nor to read its input",
                    shown(file)
                )
            }
            Self::UnchangedStarter(file) => write!(out, "{} is the unchanged starter", shown(file)),
            Self::TakenAlong(files) => write!(out, "also took {}, which it uses", file_list(files)),
            Self::UnknownManifestKey { key, hint } => {
                write!(out, "has the unknown key {} in {MANIFEST}{hint}", shown(key))
            }
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(match self {
            Self::NotGiven => "the code names it, so give the whole folder if it is needed",
            Self::Link => "a link or a device; put a copy there if it is needed",
            Self::Unreadable => "cannot be read",
            Self::OddName => "not every system allows such a name",
            Self::OutsideTheBot => "outside the bot's folder",
            Self::NotUsed => "the code does not use it",
            Self::MadeByTools => "hidden, or made by a tool",
        })
    }
}

pub(crate) fn shown(path: &str) -> String {
    format!("`{}`", plain(path, MAX_PATH_BYTES))
}

/// Such as "`a`, `b` and 3 more".
pub(crate) fn file_list(paths: &[String]) -> String {
    let mut names: Vec<String> = paths.iter().take(MAX_FILES_NAMED).map(|it| shown(it)).collect();
    if paths.len() > MAX_FILES_NAMED {
        names.push(format!("{} more", paths.len() - MAX_FILES_NAMED));
    }
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    }
}
