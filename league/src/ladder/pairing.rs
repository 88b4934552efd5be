//! Chooses who meets next: the version that most needs matches, and the opponents that would
//! teach most about it. It does no I/O, and has no clock.

use std::collections::{HashMap, HashSet};
use std::f64::consts::PI;

use super::fit::{Estimate, MIDDLE, PER_POINT, PRIOR_DEVIATION, win_share};
use super::standings::MARGIN_IN_DEVIATIONS;
use super::tally::{PlayerIndex, RECENT_MATCHES, Tally};
use super::{LadderRatings, Record};
use crate::store::LineUpEntry;
use crate::{EntrantId, Player};

/// A version plays until its rating is this sure, or until it has played this many matches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    margin: f64,
    most_matches: u32,
}

impl Goal {
    /// A version that is short of this goal goes before all that have reached it.
    const PLACED: Self = Self { margin: 90.0, most_matches: 120 };
    pub const USUAL: Self = Self { margin: 50.0, most_matches: 400 };
    /// After the deadline, when the order is final.
    pub const FINAL: Self = Self { margin: 25.0, most_matches: 1500 };
}

/// For this long after its upload, a version is placed before all others.
const FRESH_S: i64 = 300;
/// They are few, since an entrant could make its old version lose to the new one on purpose.
const MATCHES_WITH_PREDECESSOR: f64 = 6.0;
/// One meeting in this many is with an anchor, which ties all ratings to the scale.
const MEETINGS_FOR_EACH_ANCHOR: u32 = 8;
/// A version rests if it has forfeited this many matches, and that is most of them.
const FORFEITS_OF_A_BROKEN_VERSION: u32 = 6;
/// Of the recent matches. An entrant that has had more waits for all others.
const MOST_SHARE: f64 = 0.2;
/// A match costs at least about this, to start its bots and to play its turns.
const LEAST_USUAL_THINKING_MS: u64 = 250;
/// A version is slow if each of its matches costs as much as this many usual ones.
const SLOW_COST: f64 = 4.0;

/// All that the choice depends on.
pub(super) struct Situation<'a> {
    pub tally: &'a Tally,
    pub ratings: &'a LadderRatings,
    pub line_up: &'a [LineUpEntry],
    /// The meetings that are being played.
    pub in_play: &'a [Vec<Player>],
    /// The versions that this host cannot play now.
    pub set_aside: &'a HashSet<Player>,
    pub teams: usize,
    pub goal: Goal,
    /// How many of the meetings in play may have a slow version.
    pub most_slow_meetings: usize,
    /// Whether the meetings in play are one batch. That ends when the first in line must wait for
    /// its results, since a longer batch would only make it wait longer.
    pub is_one_batch: bool,
    /// In Unix seconds.
    pub now: i64,
}

/// A version or an anchor, as the choice sees it.
#[derive(Clone, Debug)]
struct Candidate {
    player: Player,
    index: Option<PlayerIndex>,
    rating: f64,
    /// As it will be once the meetings in play have ended.
    variance: f64,
    record: Record,
    /// With those in play.
    matches: u32,
    /// Of one of its matches, in usual matches.
    cost: f64,
    is_over_share: bool,
    is_fresh: bool,
    predecessor: Option<Player>,
}

impl Candidate {
    fn is_short_of(&self, goal: Goal) -> bool {
        MARGIN_IN_DEVIATIONS * self.variance.sqrt() > goal.margin
            && self.matches < goal.most_matches
    }

    fn is_broken(&self) -> bool {
        let Record { forfeited, .. } = self.record;
        forfeited >= FORFEITS_OF_A_BROKEN_VERSION && 2 * forfeited > self.record.played()
    }

    /// A version may turn out to be slow or broken, so it gets no more at once than it has played.
    fn has_enough_in_play(&self) -> bool {
        let played = self.record.played();
        self.matches - played >= played.max(1)
    }
}

/// Chooses meetings in one situation.
pub(super) struct Chooser<'a> {
    situation: &'a Situation<'a>,
    anchors: Vec<Candidate>,
    /// Those that could play now.
    versions: Vec<Candidate>,
    usual_thinking_ms: f64,
    /// By entrant, what its recent matches cost.
    recent_costs: HashMap<EntrantId, f64>,
}

impl<'a> Chooser<'a> {
    pub fn new(situation: &'a Situation<'a>) -> Self {
        let recent = || situation.tally.recent.iter().flatten();
        let mut times: Vec<u64> = recent().map(|(_, thinking_ms)| *thinking_ms).collect();
        times.sort_unstable();
        // Not the median, which one slow bot that has played much would decide.
        let quick_ms = times.get(times.len() / 4).copied().unwrap_or(0);
        let mut chooser = Self {
            situation,
            anchors: Vec::new(),
            versions: Vec::new(),
            usual_thinking_ms: quick_ms.max(LEAST_USUAL_THINKING_MS) as f64,
            recent_costs: HashMap::new(),
        };
        for (entrant, thinking_ms) in recent() {
            *chooser.recent_costs.entry(*entrant).or_default() += chooser.cost(*thinking_ms as f64);
        }
        let anchors = situation.tally.players.iter().take_while(|it| it.fixed.is_some());
        chooser.anchors = anchors.map(|anchor| chooser.candidate(&anchor.player, MIDDLE)).collect();
        let versions = situation.line_up.iter().map(|entry| chooser.version(entry));
        chooser.versions = versions.filter(|version| chooser.is_free(version)).collect();
        chooser
    }

    /// The players of the next meeting, with the one for which it is played first.
    /// `None` if there is nothing to learn now.
    pub fn choose(&self) -> Option<Vec<Player>> {
        let is_due = |it: &&Candidate| {
            it.is_short_of(self.situation.goal) || self.owed_opponent(it).is_some()
        };
        let in_line = |it: &&Candidate| self.situation.is_one_batch || !it.has_enough_in_play();
        let due = self.versions.iter().filter(in_line).filter(is_due);
        let first = due.min_by_key(|version| self.place_in_line(version));
        let subject = first.filter(|version| !version.has_enough_in_play())?;
        let mut players = vec![subject.player.clone()];
        players.extend(self.owed_opponent(subject).or_else(|| self.anchor_if_due(subject)));
        while players.len() < self.situation.teams {
            let versions = self.versions.iter().filter(|other| !other.has_enough_in_play());
            let others = self.anchors.iter().chain(versions);
            let others = others.filter(|other| !players.contains(&other.player));
            let best = self
                .best_opponent(subject, others)
                .or_else(|| self.best_opponent(subject, &self.anchors));
            players.push(best?);
        }
        Some(players)
    }

    /// How many versions still need matches, without those that are held back now.
    pub fn due_count(&self) -> usize {
        self.versions.iter().filter(|version| version.is_short_of(self.situation.goal)).count()
    }

    /// The least goes first.
    fn place_in_line(&self, version: &Candidate) -> impl Ord + use<> {
        let is_unplaced =
            version.is_short_of(Goal::PLACED) || self.owed_opponent(version).is_some();
        let widest_first = -(version.variance as i64);
        (version.is_over_share, !(is_unplaced && version.is_fresh), !is_unplaced, widest_first)
    }

    /// Its predecessor first. Then each house bot once, when it is placed or is being watched.
    fn owed_opponent(&self, version: &Candidate) -> Option<Player> {
        let predecessor = version.predecessor.as_ref().map(|it| self.candidate(it, MIDDLE));
        let predecessor = predecessor.filter(|old| {
            self.is_free(old) && self.matches_between(version, old) < MATCHES_WITH_PREDECESSOR
        });
        let meets_all_anchors = version.is_fresh || !version.is_short_of(Goal::PLACED);
        let unmet = self
            .anchors
            .iter()
            .filter(|anchor| meets_all_anchors && self.matches_between(version, anchor) == 0.0);
        // Two forfeits, or a forfeit by a third side, give no result. That must not go on for ever.
        let may_owe = version.matches < Goal::USUAL.most_matches;
        predecessor
            .map(|old| old.player)
            .or_else(|| self.best_opponent(version, unmet))
            .filter(|_| may_owe)
    }

    fn anchor_if_due(&self, version: &Candidate) -> Option<Player> {
        let with_anchors: f64 =
            self.anchors.iter().map(|it| self.matches_between(version, it)).sum();
        let is_due =
            with_anchors * f64::from(MEETINGS_FOR_EACH_ANCHOR) <= f64::from(version.matches);
        self.best_opponent(version, &self.anchors).filter(|_| is_due)
    }

    fn best_opponent<'b>(
        &self,
        subject: &Candidate,
        others: impl IntoIterator<Item = &'b Candidate>,
    ) -> Option<Player> {
        let rated = others.into_iter().map(|other| (self.worth(subject, other), other));
        let best = rated.max_by(|left, right| left.0.total_cmp(&right.0));
        best.map(|(_, other)| other.player.clone())
    }

    /// What a pair of matches would teach, for its cost. A rival that it has often met teaches
    /// less, since two bots may suit each other in a way that says nothing about the rest.
    fn worth(&self, subject: &Candidate, other: &Candidate) -> f64 {
        let doubt = PER_POINT * PER_POINT * (subject.variance + other.variance);
        let share =
            win_share((subject.rating - other.rating) / (1.0 + 3.0 * doubt / (PI * PI)).sqrt());
        let precision = 2.0 * PER_POINT * PER_POINT * share * (1.0 - share);
        let variance_removed = |own: &Candidate, opponent: &Candidate| {
            let gain = own.variance * precision / (1.0 + precision * opponent.variance);
            gain / (1.0 + gain)
        };
        let mut worth = variance_removed(subject, other);
        if !subject.is_fresh && other.is_short_of(self.situation.goal) {
            worth += variance_removed(other, subject);
        }
        let if_over_share = if other.is_over_share { 0.01 } else { 1.0 };
        if_over_share * worth / other.cost / (1.0 + self.matches_between(subject, other) / 2.0)
    }

    /// With those in play.
    fn matches_between(&self, first: &Candidate, second: &Candidate) -> f64 {
        let Situation { tally, in_play, .. } = self.situation;
        let stored =
            first.index.zip(second.index).map(|(one, other)| tally.matches_between(one, other));
        let has_both =
            |it: &&Vec<Player>| it.contains(&first.player) && it.contains(&second.player);
        stored.unwrap_or(0.0) + 2.0 * in_play.iter().filter(has_both).count() as f64
    }

    fn is_free(&self, version: &Candidate) -> bool {
        let Situation { in_play, set_aside, most_slow_meetings, .. } = *self.situation;
        let is_slow = |player: &Player| self.candidate(player, MIDDLE).cost >= SLOW_COST;
        let slow_meetings = || in_play.iter().filter(|players| players.iter().any(is_slow)).count();
        let must_wait = version.cost >= SLOW_COST && slow_meetings() >= most_slow_meetings;
        !(must_wait || version.is_broken() || set_aside.contains(&version.player))
    }

    fn cost(&self, thinking_ms: f64) -> f64 {
        (thinking_ms / self.usual_thinking_ms).max(1.0)
    }

    fn version(&self, entry: &LineUpEntry) -> Candidate {
        let Situation { tally, ratings, now, .. } = *self.situation;
        let LineUpEntry { entrant, version, added_at, .. } = *entry;
        let predecessor = ratings
            .predecessor(entrant, version)
            .map(|version| Player::Version { entrant, version });
        let guess =
            predecessor.as_ref().and_then(|old| ratings.of(old)).map_or(MIDDLE, |old| old.rating);
        let has_joined_later =
            predecessor.is_some() || tally.first_played_at.is_some_and(|first| first < added_at);
        let is_fresh = has_joined_later && now < added_at + FRESH_S;
        Candidate { is_fresh, predecessor, ..self.candidate(&entry.player(), guess) }
    }

    /// `guess` is its rating if it has none yet.
    fn candidate(&self, player: &Player, guess: f64) -> Candidate {
        let Situation { tally, in_play, teams, .. } = *self.situation;
        let index = tally.index(player);
        let totals = index.map(|index| &tally.players[index]);
        let (record, thinking_ms) =
            totals.map(|it| (it.record, it.thinking_ms)).unwrap_or_default();
        let unrated = Estimate { rating: guess, deviation: PRIOR_DEVIATION };
        let Estimate { rating, deviation } =
            index.and_then(|it| tally.estimate(it)).unwrap_or(unrated);
        let matches_in_play = teams * in_play.iter().filter(|it| it.contains(player)).count();
        let precision_to_come = matches_in_play as f64 * PER_POINT * PER_POINT / 4.0;
        let recent_cost = player.entrant().and_then(|entrant| self.recent_costs.get(&entrant));
        Candidate {
            player: player.clone(),
            index,
            rating,
            variance: 1.0 / (deviation.powi(-2) + precision_to_come),
            record,
            matches: record.played() + matches_in_play as u32,
            cost: self.cost(thinking_ms as f64 / f64::from(record.played().max(1))),
            is_over_share: recent_cost
                .is_some_and(|cost| *cost > MOST_SHARE * RECENT_MATCHES as f64),
            is_fresh: false,
            predecessor: None,
        }
    }
}
