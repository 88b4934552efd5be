//! The sums of a season's ladder matches: all that ratings and pairings are worked out from.

use std::collections::{HashMap, VecDeque};

use botliga_games::GameKind;

use super::fit::{Estimate, MIDDLE, Meeting, fit};
use super::{LadderRating, LadderRatings, Record};
use crate::table::to_tenths;
use crate::{EntrantId, MatchId, MatchRecord, Player};

/// These house bots hold the scale in place, so a rating means the same from day to day.
const HOUSE_RATINGS: [(&str, f64); 7] = [
    ("idle", 600.0),
    ("random", 750.0),
    ("rookie", 1150.0),
    ("greedy", MIDDLE),
    ("club", 1800.0),
    ("pro", 2100.0),
    ("master", 2450.0),
];
/// An entrant's share of the ladder is measured over this many of the newest matches.
pub(super) const RECENT_MATCHES: usize = 1000;

/// A player's number in a [`Tally`].
pub(super) type PlayerIndex = usize;

/// The house bots that have a fixed rating, weakest first.
pub(super) fn anchors(game: GameKind) -> Vec<(Player, f64)> {
    let known = HOUSE_RATINGS.into_iter().filter(|(name, _)| game.house_bots().contains(name));
    let mut anchors: Vec<_> = known.map(|(name, rating)| (Player::house(name), rating)).collect();
    let usual_opponent = Player::house(game.default_opponent());
    if anchors.iter().all(|(player, _)| *player != usual_opponent) {
        anchors.push((usual_opponent, MIDDLE));
    }
    anchors.sort_by(|left, right| left.1.total_cmp(&right.1));
    anchors
}

pub(super) struct PlayerTotals {
    pub player: Player,
    /// The rating of an anchor.
    pub fixed: Option<f64>,
    pub record: Record,
    pub thinking_ms: u64,
}

#[derive(Default)]
pub(super) struct Tally {
    /// The anchors come first.
    pub players: Vec<PlayerTotals>,
    indexes: HashMap<Player, PlayerIndex>,
    meetings: Vec<Meeting>,
    /// By two players, the lower first.
    meeting_indexes: HashMap<[u32; 2], u32>,
    /// For each recent match, how long each of its entrants thought, in ms.
    pub recent: VecDeque<Vec<(EntrantId, u64)>>,
    /// As of the last fit. Players that are newer than that have none.
    estimates: Vec<Estimate>,
    pub match_count: u64,
    pub last_match: MatchId,
    /// In Unix seconds.
    pub first_played_at: Option<i64>,
}

impl Tally {
    pub fn new(game: GameKind) -> Self {
        let mut tally = Self::default();
        for (player, rating) in anchors(game) {
            let index = tally.index_or_new(&player);
            tally.players[index].fixed = Some(rating);
        }
        tally.refit();
        tally
    }

    pub fn add(&mut self, played: &MatchRecord) {
        let indexes: Vec<_> = played.sides.iter().map(|it| self.index_or_new(&it.player)).collect();
        for (side, index) in indexes.iter().enumerate() {
            self.players[*index].record.add(played, side);
            self.players[*index].thinking_ms += played.sides[side].thinking_ms;
        }
        // The results in one match of many sides are not independent, so each counts for less.
        let worth = 2.0 / indexes.len() as f64;
        for mut sides in played.rival_sides() {
            sides.sort_by_key(|side| indexes[*side]);
            let players = sides.map(|side| indexes[side] as u32);
            if let Some(order) =
                played.compare(sides[0], sides[1]).filter(|_| players[0] != players[1])
            {
                let meeting = self.meeting_or_new(players);
                meeting.matches += worth;
                meeting.first_wins += worth * f64::from(order as i8 + 1) / 2.0;
            }
        }
        let sides = played.sides.iter();
        self.recent.push_back(
            sides.filter_map(|it| Some((it.player.entrant()?, it.thinking_ms))).collect(),
        );
        if self.recent.len() > RECENT_MATCHES {
            self.recent.pop_front();
        }
        self.match_count += 1;
        self.last_match = played.id;
        self.first_played_at.get_or_insert(played.played_at);
    }

    pub fn refit(&mut self) {
        let fixed: Vec<_> = self.players.iter().map(|player| player.fixed).collect();
        self.estimates = fit(&fixed, &self.meetings, &self.estimates);
    }

    pub fn index(&self, player: &Player) -> Option<PlayerIndex> {
        self.indexes.get(player).copied()
    }

    /// It is rounded, so that the last digits of a fit, which depend on its start, decide nothing.
    pub fn estimate(&self, index: PlayerIndex) -> Option<Estimate> {
        let Estimate { rating, deviation } = *self.estimates.get(index)?;
        Some(Estimate { rating: to_tenths(rating), deviation: to_tenths(deviation) })
    }

    /// How many matches the results between two players are worth.
    pub fn matches_between(&self, first: PlayerIndex, second: PlayerIndex) -> f64 {
        let players = [first.min(second), first.max(second)].map(|index| index as u32);
        self.meeting_indexes.get(&players).map_or(0.0, |it| self.meetings[*it as usize].matches)
    }

    /// As of the last fit.
    pub fn ratings(&self) -> LadderRatings {
        let rating = |(index, totals): (_, &PlayerTotals)| {
            let Estimate { rating, deviation } = self.estimate(index)?;
            Some((totals.player.clone(), LadderRating { rating, deviation, record: totals.record }))
        };
        let by_player = self.players.iter().enumerate().filter_map(rating).collect();
        LadderRatings { by_player, match_count: self.match_count }
    }

    fn index_or_new(&mut self, player: &Player) -> PlayerIndex {
        self.index(player).unwrap_or_else(|| {
            let (player, record) = (player.clone(), Record::default());
            self.indexes.insert(player.clone(), self.players.len());
            self.players.push(PlayerTotals { player, fixed: None, record, thinking_ms: 0 });
            self.players.len() - 1
        })
    }

    fn meeting_or_new(&mut self, players: [u32; 2]) -> &mut Meeting {
        let index = *self.meeting_indexes.entry(players).or_insert_with(|| {
            self.meetings.push(Meeting { players, matches: 0.0, first_wins: 0.0 });
            self.meetings.len() as u32 - 1
        });
        &mut self.meetings[index as usize]
    }
}
