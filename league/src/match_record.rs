//! The result of a match as a league keeps it, and what it says of each two of its sides.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::{EntrantId, Fault};

/// A match's number in its league. Later matches have higher ones.
pub type MatchId = i64;

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum Player {
    /// One version of an entrant's bot.
    Version {
        /// Whose it is.
        entrant: EntrantId,
        /// Its number.
        version: u32,
    },
    /// A house bot that plays for nobody.
    House {
        /// Its name.
        house_bot: String,
    },
}

impl Player {
    pub(crate) fn house(name: &str) -> Self {
        Self::House { house_bot: name.to_owned() }
    }

    /// `None` for a house bot.
    pub fn entrant(&self) -> Option<EntrantId> {
        match self {
            Self::Version { entrant, .. } => Some(*entrant),
            Self::House { .. } => None,
        }
    }
}

/// What a match was played for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchKind {
    /// It counts in the league's table.
    Cup,
    /// It counts on the ladder.
    Ladder,
    /// It counts nowhere.
    Challenge,
}

impl MatchKind {
    /// As JSON and the database have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cup => "cup",
            Self::Ladder => "ladder",
            Self::Challenge => "challenge",
        }
    }
}

/// Where a match stands in its cup.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct CupPlace {
    /// The cup's number.
    pub cup: u32,
    /// Its number in the cup. Some numbers are not used.
    pub number: u32,
    /// From 1, on through the knockout.
    pub round: u32,
    /// False before the knockout.
    pub is_knockout: bool,
}

/// One side of a stored match.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchSide {
    /// Who played it.
    #[serde(flatten)]
    pub player: Player,
    /// As it stood at the end, even after a forfeit.
    pub score: i64,
    /// Why it forfeited, if it did.
    pub fault: Option<Fault>,
    /// How long the match waited for its answers.
    #[serde(skip)]
    pub thinking_ms: u64,
}

/// A stored match of any kind.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct MatchRecord {
    /// Its number in the league.
    pub id: MatchId,
    /// The season's number.
    pub season: u32,
    /// What it was played for.
    pub kind: MatchKind,
    /// `None` outside a cup.
    #[serde(flatten)]
    pub in_cup: Option<CupPlace>,
    /// The match's own seed.
    pub seed: u64,
    /// In Unix seconds.
    pub played_at: i64,
    /// One for each team.
    pub sides: Vec<MatchSide>,
    /// A side. `None` is a draw, or a forfeit that left no single side.
    pub winner: Option<usize>,
    /// False if it was decided before it began, or if its recording has been deleted.
    pub has_recording: bool,
}

impl MatchRecord {
    /// Whether any side forfeited.
    pub fn is_forfeit(&self) -> bool {
        self.sides.iter().any(|side| side.fault.is_some())
    }

    /// Whether one side did better than another. The winner comes first, and the others follow by
    /// score. A forfeit ends the match, so it says nothing of two sides that both played on.
    pub(crate) fn compare(&self, first: usize, second: usize) -> Option<Ordering> {
        if self.is_forfeit() {
            let [first, second] = [first, second].map(|side| self.sides[side].fault.is_none());
            return (first != second).then(|| first.cmp(&second));
        }
        let has_places = self.sides.len() > 2;
        let rank = |side| (self.winner == Some(side), has_places.then(|| self.sides[side].score));
        Some(rank(first).cmp(&rank(second)))
    }

    /// Each two of its sides, once.
    pub(crate) fn rival_sides(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.sides.len();
        (0..count).flat_map(move |first| (first + 1..count).map(move |second| [first, second]))
    }

    /// A cup's match, as one result for each two of its entrants.
    pub(crate) fn between_entrants(&self) -> impl Iterator<Item = PlayedMatch> {
        self.rival_sides().filter_map(|[first, second]| {
            let CupPlace { cup, number, round, is_knockout } = self.in_cup?;
            let sides = [&self.sides[first], &self.sides[second]];
            let order = self.compare(first, second);
            let faults = sides.map(|side| side.fault);
            // Two forfeits are two losses.
            if order.is_none() && faults == [None; 2] {
                return None;
            }
            Some(PlayedMatch {
                cup,
                number,
                round,
                is_knockout,
                seed: self.seed,
                sides: [sides[0].player.entrant()?, sides[1].player.entrant()?],
                score: sides.map(|side| side.score),
                winner: order.filter(|order| order.is_ne()).map(|order| order.is_lt().into()),
                faults,
                has_recording: self.has_recording,
            })
        })
    }
}

/// The result between two entrants in a cup's match. A match of four entrants gives six.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct PlayedMatch {
    /// The cup's number.
    pub cup: u32,
    /// The match's number in the cup.
    pub number: u32,
    /// From 1, on through the knockout.
    pub round: u32,
    /// False before the knockout.
    pub is_knockout: bool,
    /// The match's own seed.
    pub seed: u64,
    /// The two entrants, in the order of their teams.
    pub sides: [EntrantId; 2],
    /// As it stood at the end, even after a forfeit.
    pub score: [i64; 2],
    /// A side. `None` is a draw, or a loss for both if both forfeited.
    pub winner: Option<usize>,
    /// Why each side forfeited, if it did.
    pub faults: [Option<Fault>; 2],
    /// As in [`MatchRecord`].
    pub has_recording: bool,
}

impl PlayedMatch {
    /// Whether either side forfeited.
    pub fn is_forfeit(&self) -> bool {
        self.faults.iter().any(Option::is_some)
    }

    /// Whether it was played out, and nobody won.
    pub fn is_draw(&self) -> bool {
        self.winner.is_none() && !self.is_forfeit()
    }
}
