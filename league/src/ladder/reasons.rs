//! Why a version has its rating: how it compares with the last one, whom it beats, how it fails,
//! and which replays show that best.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::standings::interval;
use super::{LadderRating, LadderRatings, Record};
use crate::error::Result;
use crate::table::to_tenths;
use crate::{EntrantId, League, MatchId, MatchKind, MatchRecord, Player};

/// Of a version's matches, only the newest are read.
const MOST_MATCHES: usize = 2000;
const MOST_FORFEITS: usize = 3;

/// What a bot's page says about one version.
#[derive(Clone, Debug, Serialize)]
pub struct Reasons {
    /// The version's number.
    pub version: u32,
    /// `None` until it has played on the ladder.
    pub rating: Option<LadderRating>,
    /// `None` unless it and an older version have ratings.
    pub change: Option<Change>,
    /// Each entrant and house bot that it has met on the ladder, strongest first.
    pub rivals: Vec<Rival>,
    /// Its newest forfeits, in matches of any kind.
    pub forfeits: Vec<OwnMatch>,
    /// How many matches of any kind it has forfeited.
    pub forfeit_count: usize,
    /// Up to three matches that are worth watching.
    pub replays: Vec<Replay>,
}

/// How a version compares with the one before it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    /// The older version's number.
    pub from_version: u32,
    /// By how many points the rating has risen.
    pub points: f64,
    /// The true rise lies in it 95 times in 100.
    pub interval: [f64; 2],
    /// What that interval proves.
    pub trend: Trend,
    /// Its matches against the older version.
    pub record: Record,
}

/// Whether a version is better than the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trend {
    /// It is.
    Better,
    /// It is worse.
    Worse,
    /// The matches so far cannot tell.
    Unclear,
}

/// The results against one entrant or house bot.
#[derive(Clone, Debug, Serialize)]
pub struct Rival {
    /// Of an entrant, the newest version that it has met. The record is against that one.
    #[serde(flatten)]
    pub player: Player,
    /// The rival's own rating.
    pub rating: f64,
    /// How the matches ended for the version.
    #[serde(flatten)]
    pub record: Record,
}

/// A match, and the side that the version played.
#[derive(Clone, Debug, Serialize)]
pub struct OwnMatch {
    /// The match.
    pub played: MatchRecord,
    /// The version's side in it.
    pub side: usize,
}

/// A match that is worth watching.
#[derive(Clone, Debug, Serialize)]
pub struct Replay {
    /// Why.
    pub why: Highlight,
    /// Which match.
    #[serde(flatten)]
    pub own: OwnMatch,
}

/// Why a match is worth watching. The first three that a version has are shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Highlight {
    /// Its win against the strongest opponent.
    BestWin,
    /// Its loss to the weakest opponent.
    WorstLoss,
    /// Its loss by the widest score.
    HeaviestLoss,
    /// The match with the closest score.
    Closest,
    /// Its win by the widest score.
    WidestWin,
    /// The last match that it played.
    Newest,
}

impl Highlight {
    const ALL: [Self; 6] = [
        Self::BestWin,
        Self::WorstLoss,
        Self::HeaviestLoss,
        Self::Closest,
        Self::WidestWin,
        Self::Newest,
    ];
    const SHOWN: usize = 3;

    /// Higher is better. `None` if the match is not of this kind.
    fn merit(self, duel: &Duel) -> Option<[i64; 2]> {
        let (rating, lead) = (duel.opponent_rating as i64, duel.lead);
        match (self, duel.order) {
            (Self::BestWin, Ordering::Greater) => Some([rating, lead]),
            (Self::WorstLoss, Ordering::Less) => Some([-rating, -lead]),
            (Self::HeaviestLoss, Ordering::Less) => Some([-lead, -rating]),
            (Self::Closest, _) => Some([-lead.abs(), rating]),
            (Self::WidestWin, Ordering::Greater) => Some([lead, rating]),
            (Self::Newest, _) => Some([duel.own.played.id, 0]),
            _ => None,
        }
    }
}

/// A version's result against one other side of a ladder match.
struct Duel<'a> {
    own: &'a OwnMatch,
    opponent: &'a Player,
    opponent_rating: f64,
    order: Ordering,
    /// In score.
    lead: i64,
}

impl League {
    /// Why a version has its rating in this season.
    pub fn reasons(
        &self,
        ratings: &LadderRatings,
        entrant: EntrantId,
        version: u32,
    ) -> Result<Reasons> {
        let player = Player::Version { entrant, version };
        let own = |played: MatchRecord| {
            Some(OwnMatch { side: played.sides.iter().position(|it| it.player == player)?, played })
        };
        let matches = self.matches_of_version(entrant, version, MOST_MATCHES)?;
        let matches: Vec<OwnMatch> = matches.into_iter().filter_map(own).collect();
        let duels: Vec<Duel> = matches.iter().flat_map(|own| duels_in(own, ratings)).collect();
        let forfeits = matches.iter().filter(|own| own.played.sides[own.side].fault.is_some());
        let mut records = records_of(&duels);
        let rating = ratings.of(&player).copied();
        let change = ratings.predecessor(entrant, version).and_then(|from_version| {
            let old = Player::Version { entrant, version: from_version };
            let record = records.get(&old).copied().unwrap_or_default();
            Some(Change::new(from_version, ratings.of(&old)?, &rating?, record))
        });
        records.retain(|rival, _| rival.entrant() != Some(entrant));
        Ok(Reasons {
            version,
            rating,
            change,
            rivals: rivals_of(records, ratings),
            forfeit_count: forfeits.clone().count(),
            forfeits: forfeits.take(MOST_FORFEITS).cloned().collect(),
            replays: highlights(&duels),
        })
    }

    /// The matches that the pages of the playing versions point to.
    pub(crate) fn matches_on_pages(&self, ratings: &LadderRatings) -> Result<HashSet<MatchId>> {
        let mut ids = HashSet::new();
        for entry in self.line_up()? {
            let Reasons { forfeits, replays, .. } =
                self.reasons(ratings, entry.entrant, entry.version)?;
            ids.extend(replays.iter().map(|it| &it.own).chain(&forfeits).map(|own| own.played.id));
        }
        Ok(ids)
    }
}

impl Change {
    fn new(from_version: u32, old: &LadderRating, new: &LadderRating, record: Record) -> Self {
        let points = to_tenths(new.rating - old.rating);
        let interval = interval(points, new.deviation.hypot(old.deviation));
        let trend = match interval {
            [least, _] if least > 0.0 => Trend::Better,
            [_, most] if most < 0.0 => Trend::Worse,
            _ => Trend::Unclear,
        };
        Self { from_version, points, interval, trend, record }
    }
}

fn duels_in<'a>(own: &'a OwnMatch, ratings: &'a LadderRatings) -> impl Iterator<Item = Duel<'a>> {
    let OwnMatch { played, side } = own;
    let others = (0..played.sides.len())
        .filter(move |other| other != side && played.kind == MatchKind::Ladder);
    others.filter_map(move |other| {
        let opponent = &played.sides[other].player;
        Some(Duel {
            own,
            opponent,
            opponent_rating: ratings.of(opponent)?.rating,
            order: played.compare(*side, other)?,
            lead: played.sides[*side].score - played.sides[other].score,
        })
    })
}

fn records_of(duels: &[Duel]) -> BTreeMap<Player, Record> {
    let mut records: BTreeMap<Player, Record> = BTreeMap::new();
    for Duel { own, opponent, order, .. } in duels {
        let record = records.entry((*opponent).clone()).or_default();
        record.forfeited += u32::from(own.played.sides[own.side].fault.is_some());
        match order {
            Ordering::Greater => record.won += 1,
            Ordering::Equal => record.drawn += 1,
            Ordering::Less => record.lost += 1,
        }
    }
    records
}

fn rivals_of(records: BTreeMap<Player, Record>, ratings: &LadderRatings) -> Vec<Rival> {
    let rival =
        |(player, record)| Some(Rival { rating: ratings.of(&player)?.rating, player, record });
    let mut rivals: Vec<Rival> = records.into_iter().rev().filter_map(rival).collect();
    rivals.dedup_by(|older, newer| {
        older.player.entrant().is_some_and(|it| Some(it) == newer.player.entrant())
    });
    rivals.sort_by(|left, right| right.rating.total_cmp(&left.rating));
    rivals
}

/// Only matches that were played out, and still have their recordings.
fn highlights(duels: &[Duel]) -> Vec<Replay> {
    let mut replays: Vec<Replay> = Vec::new();
    for why in Highlight::ALL {
        let unused = duels.iter().filter(|duel| {
            let played = &duel.own.played;
            let is_shown = replays.iter().any(|replay| replay.own.played.id == played.id);
            played.has_recording && !played.is_forfeit() && !is_shown
        });
        let best = unused.filter_map(|duel| Some((why.merit(duel)?, duel))).max_by_key(|it| it.0);
        replays.extend(best.map(|(_, duel)| Replay { why, own: duel.own.clone() }));
    }
    replays.truncate(Highlight::SHOWN);
    replays
}
