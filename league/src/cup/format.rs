//! Who plays whom in a cup, worked out from its seed and the results so far. It does no I/O.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use botliga_games::MAX_SEED;
use serde::Serialize;

use crate::{EntrantId, PlayedMatch};

const POINTS_FOR_A_WIN: u32 = 3;
const POINTS_FOR_A_DRAW: u32 = 1;
const MOST_IN_THE_KNOCKOUT: usize = 8;
const MOST_PAIRS_IN_A_TIE: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pairing {
    pub number: u32,
    pub round: u32,
    pub is_knockout: bool,
    pub seed: u64,
    pub sides: [EntrantId; 2],
}

/// A line of the round robin's table. The scores of forfeited matches do not count.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct GroupRow {
    pub entrant: EntrantId,
    pub points: u32,
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    pub scored: i64,
    pub conceded: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tie {
    /// The one that was placed higher in the round robin comes first.
    pub sides: [EntrantId; 2],
    pub wins: [u32; 2],
    pub score: [i64; 2],
    pub matches: Vec<u32>,
    pub winner: Option<EntrantId>,
    pub decided_by: Option<Decider>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    Wins,
    Score,
    Place,
}

/// A cup as far as it has been played.
#[derive(Default)]
pub(crate) struct Course {
    pub group: Vec<GroupRow>,
    pub rounds: Vec<Vec<Tie>>,
    /// What can be played now. Nothing, once the cup is over.
    pub due: Vec<Pairing>,
    pub champion: Option<EntrantId>,
}

/// A number that only the cup's seed and `purpose` decide.
pub(crate) fn lot(cup_seed: u64, purpose: &str) -> u64 {
    let hash = blake3::hash(format!("{cup_seed} {purpose}").as_bytes());
    let first_bytes = hash.as_bytes().first_chunk().expect("a hash is longer than 8 bytes");
    u64::from_le_bytes(*first_bytes) & MAX_SEED
}

/// `drawn` are two or more entrants, in the order of the draw.
pub(crate) fn course(seed: u64, drawn: &[EntrantId], played: &[PlayedMatch]) -> Course {
    let played = played.iter().map(|played| (played.number, played)).collect();
    let mut planner = Planner { seed, played, round: 0, next_pair: 0, due: Vec::new() };
    let group = planner.round_robin(drawn);
    if !planner.due.is_empty() {
        return Course { group, due: planner.due, ..Course::default() };
    }

    let mut places = seeding(1 << group.len().min(MOST_IN_THE_KNOCKOUT).ilog2());
    let mut rounds = Vec::new();
    while places.len() > 1 && planner.due.is_empty() {
        planner.round += 1;
        let (mut ties, mut winners) = (Vec::new(), Vec::new());
        for rivals in places.chunks(2) {
            let rivals = [rivals[0].min(rivals[1]), rivals[0].max(rivals[1])];
            let tie = planner.tie(rivals.map(|place| group[place].entrant));
            winners.extend(rivals.iter().find(|place| Some(group[**place].entrant) == tie.winner));
            ties.push(tie);
        }
        rounds.push(ties);
        places = winners;
    }
    let champion = planner.due.is_empty().then(|| group[places[0]].entrant);
    Course { group, rounds, due: planner.due, champion }
}

/// Places in the order of a bracket in which the best two can meet only in the final.
fn seeding(size: usize) -> Vec<usize> {
    if size == 1 {
        return vec![0];
    }
    seeding(size / 2).into_iter().flat_map(|place| [place, size - 1 - place]).collect()
}

struct Planner<'a> {
    seed: u64,
    played: BTreeMap<u32, &'a PlayedMatch>,
    round: u32,
    next_pair: u32,
    due: Vec<Pairing>,
}

impl<'a> Planner<'a> {
    /// By the circle method, so that everybody plays once in a round.
    fn round_robin(&mut self, drawn: &[EntrantId]) -> Vec<GroupRow> {
        let mut circle: Vec<Option<usize>> = (0..drawn.len()).map(Some).collect();
        circle.resize(drawn.len().next_multiple_of(2), None);
        let mut rows: Vec<GroupRow> = drawn.iter().copied().map(GroupRow::new).collect();
        for _ in 1..circle.len() {
            self.round += 1;
            for rivals in circle.iter().zip(circle.iter().rev()).take(circle.len() / 2) {
                let (&Some(first), &Some(second)) = rivals else { continue };
                for played in self.pair(self.next_pair, [drawn[first], drawn[second]], false) {
                    rows[first].add(played);
                    rows[second].add(played);
                }
                self.next_pair += 1;
            }
            circle[1..].rotate_right(1);
        }
        // The sort is stable, so the draw settles what is still level.
        rows.sort_by_key(|row| Reverse((row.points, row.scored - row.conceded, row.scored)));
        rows
    }

    fn tie(&mut self, sides: [EntrantId; 2]) -> Tie {
        // Each tie has numbers for all of its pairs, so that none depends on another tie's length.
        let pairs = self.next_pair..self.next_pair + MOST_PAIRS_IN_A_TIE;
        self.next_pair = pairs.end;
        let mut rows = sides.map(GroupRow::new);
        let mut matches = Vec::new();
        let mut decision = Some((0, Decider::Place));
        for pair in pairs {
            let legs = self.pair(pair, sides, true);
            for played in &legs {
                rows.iter_mut().for_each(|row| row.add(played));
                matches.push(played.number);
            }
            let lead = leader(&rows);
            if legs.len() < 2 || lead.is_some() {
                decision = lead.filter(|_| legs.len() == 2);
                break;
            }
        }
        Tie {
            sides,
            wins: rows.each_ref().map(|row| row.won),
            score: rows.each_ref().map(|row| row.scored),
            matches,
            winner: decision.map(|(side, _)| sides[side]),
            decided_by: decision.map(|(_, decider)| decider),
        }
    }

    /// Two matches on one seed with the sides swapped. Returns those that have been played.
    fn pair(
        &mut self,
        pair: u32,
        rivals: [EntrantId; 2],
        is_knockout: bool,
    ) -> Vec<&'a PlayedMatch> {
        let seed = lot(self.seed, &format!("pair {pair}"));
        let mut legs = Vec::new();
        for (number, sides) in (2 * pair + 1..).zip([rivals, [rivals[1], rivals[0]]]) {
            match self.played.get(&number) {
                Some(played) => legs.push(*played),
                None => {
                    self.due.push(Pairing { number, round: self.round, is_knockout, seed, sides })
                }
            }
        }
        legs
    }
}

fn leader([first, second]: &[GroupRow; 2]) -> Option<(usize, Decider)> {
    let by_wins = (first.won.cmp(&second.won), Decider::Wins);
    let by_score = (first.scored.cmp(&second.scored), Decider::Score);
    let (order, decider) = [by_wins, by_score].into_iter().find(|(order, _)| order.is_ne())?;
    Some((usize::from(order == Ordering::Less), decider))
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
            self.points += POINTS_FOR_A_WIN;
        } else if played.is_draw() {
            self.drawn += 1;
            self.points += POINTS_FOR_A_DRAW;
        } else {
            self.lost += 1;
        }
        if !played.is_forfeit() {
            self.scored += played.score[side];
            self.conceded += played.score[1 - side];
        }
    }
}

#[cfg(test)]
mod tests;
