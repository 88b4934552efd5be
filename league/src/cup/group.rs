//! An entrant's totals over some matches, and the order that they give.

use serde::Serialize;

use crate::{CupFormat, EntrantId, PlayedMatch};

const POINTS_FOR_A_WIN: u32 = 3;
const POINTS_FOR_A_DRAW: u32 = 1;

/// A line of a cup's table.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct GroupRow {
    /// Whose line it is.
    pub entrant: EntrantId,
    /// 3 for each win, and 1 for each draw.
    pub points: u32,
    /// Matches won.
    pub won: u32,
    /// Matches drawn.
    pub drawn: u32,
    /// Matches lost.
    pub lost: u32,
    /// How many of its losses were forfeits.
    pub forfeited: u32,
    /// How many of its wins were its opponent's forfeits.
    pub won_by_forfeit: u32,
    /// Its own scores, in the matches that nobody forfeited.
    pub scored: i64,
    /// Its opponents' scores in those matches.
    pub conceded: i64,
}

impl GroupRow {
    pub(crate) fn new(entrant: EntrantId) -> Self {
        Self { entrant, ..Self::default() }
    }

    /// `played` is one of this entrant's matches.
    pub(crate) fn add(&mut self, played: &PlayedMatch) {
        let side = usize::from(played.sides[1] == self.entrant);
        if played.winner == Some(side) {
            self.won += 1;
            self.won_by_forfeit += u32::from(played.is_forfeit());
            self.points += POINTS_FOR_A_WIN;
        } else if played.is_draw() {
            self.drawn += 1;
            self.points += POINTS_FOR_A_DRAW;
        } else {
            self.lost += 1;
            self.forfeited += u32::from(played.faults[side].is_some());
        }
        if !played.is_forfeit() {
            self.scored += played.score[side];
            self.conceded += played.score[1 - side];
        }
    }

    /// A round without an opponent counts as a pair that was won.
    pub(crate) fn add_bye(&mut self) {
        self.won += 2;
        self.points += 2 * POINTS_FOR_A_WIN;
    }

    /// Its points for each million results.
    pub(crate) fn mean_points(&self) -> u64 {
        let results = self.won + self.drawn + self.lost;
        u64::from(self.points) * 1_000_000 / u64::from(results.max(1))
    }

    /// Wins by forfeit, less its own forfeits. It is compared before any score, so a forfeit is
    /// worse than a loss by any margin, and better for the opponent than a win by any margin.
    pub(crate) fn forfeit_balance(&self, format: CupFormat) -> i64 {
        match format {
            CupFormat::First => 0,
            CupFormat::Second => i64::from(self.won_by_forfeit) - i64::from(self.forfeited),
        }
    }

    /// A greater key is a better place in the round robin.
    pub(crate) fn order_key(&self, format: CupFormat) -> impl Ord + use<> {
        (self.points, self.forfeit_balance(format), self.scored - self.conceded, self.scored)
    }
}
