//! Who plays whom in a cup, worked out from its seed and the results so far. It does no I/O.

mod swiss;

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeSet;

use botliga_games::MAX_SEED;
use serde::{Deserialize, Serialize};

use crate::seating::rotations;
use crate::{EntrantId, GroupRow, PlayedMatch};

const MOST_IN_THE_KNOCKOUT: usize = 8;
const MOST_PAIRS_IN_A_TIE: u32 = 3;

/// The rules that turn a cup's results into its order and its winner. A cup keeps its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CupFormat {
    /// Of the first release. Forfeits do not order equal entries, and barred entries are seeded.
    First,
    /// Of every new cup.
    Second,
}

/// How a cup pairs its entries before the knockout.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CupSystem {
    /// Everybody meets everybody.
    RoundRobin,
    /// In each of a few rounds, entries meet others that have done about as well.
    Swiss,
}

/// All that decides a cup besides its results.
pub(crate) struct Draw {
    pub seed: u64,
    pub format: CupFormat,
    pub system: CupSystem,
    /// How many sides a match has. With more than two, the system is Swiss.
    pub teams: usize,
    /// Two or more, in the order of the draw.
    pub entrants: Vec<EntrantId>,
    pub barred: BTreeSet<EntrantId>,
}

/// A match that is due.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pairing {
    pub number: u32,
    pub round: u32,
    pub is_knockout: bool,
    pub seed: u64,
    /// A house bot takes any further side.
    pub sides: Vec<EntrantId>,
}

/// A round of the knockout. Its slots are numbered from the top of the bracket.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Round {
    /// 1 for the final, 2 for the semi-finals, and so on. A slot has a tie, a bye or nobody.
    pub slots: usize,
    /// The meetings.
    pub ties: Vec<Tie>,
    /// Those who go through without playing, because their opponent is barred.
    pub byes: Vec<Bye>,
}

/// An entrant that has no opponent in a round.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bye {
    /// Its place in the round.
    pub slot: usize,
    /// Who goes through.
    pub entrant: EntrantId,
}

/// A meeting of two entrants in the knockout.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Tie {
    /// Its place in the round.
    pub slot: usize,
    /// The one that was placed higher in the round robin comes first.
    pub sides: [EntrantId; 2],
    /// The matches that each has won.
    pub wins: [u32; 2],
    /// The total of each, in the matches that nobody forfeited.
    pub score: [i64; 2],
    /// The numbers of the matches that have been played.
    pub matches: Vec<u32>,
    /// `None` while it is being played.
    pub winner: Option<EntrantId>,
    /// Why the winner won.
    pub decided_by: Option<Decider>,
}

/// What decides a tie. Each counts only if those before it are equal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Decider {
    /// More wins.
    Wins,
    /// Fewer forfeits.
    Forfeits,
    /// The higher total score.
    Score,
    /// The higher place in the round robin.
    Place,
}

/// A cup as far as it has been played.
#[derive(Default)]
pub(crate) struct CupPlan {
    pub group: Vec<GroupRow>,
    pub rounds: Vec<Round>,
    /// In place of the knockout, if a match has more than two sides. Best first.
    pub final_heat: Vec<GroupRow>,
    /// What can be played now. Nothing, once the cup is over.
    pub due: Vec<Pairing>,
    /// `None` until the end, and if every entry is barred.
    pub champion: Option<EntrantId>,
}

/// A random number that only the cup's seed and `purpose` decide.
pub(crate) fn derived_seed(cup_seed: u64, purpose: &str) -> u64 {
    let hash = blake3::hash(format!("{cup_seed} {purpose}").as_bytes());
    let first_bytes = hash.as_bytes().first_chunk().expect("a hash is longer than 8 bytes");
    u64::from_le_bytes(*first_bytes) & MAX_SEED
}

impl Draw {
    pub fn plan(&self, played: &[PlayedMatch]) -> CupPlan {
        let mut planner = Planner::new(self, played);
        let group = match self.system {
            CupSystem::RoundRobin => planner.round_robin(),
            CupSystem::Swiss => planner.swiss_rounds(),
        };
        if !planner.due.is_empty() {
            return CupPlan { group, due: planner.due, ..CupPlan::default() };
        }
        if self.teams > 2 {
            let final_heat = planner.final_heat(&group);
            let champion =
                final_heat.first().filter(|_| planner.due.is_empty()).map(|it| it.entrant);
            return CupPlan { group, rounds: Vec::new(), final_heat, due: planner.due, champion };
        }

        // A barred entry leaves its place empty. A smaller knockout would cost others theirs.
        let size = 1 << group.len().min(MOST_IN_THE_KNOCKOUT).ilog2();
        let if_seeded = |place: usize| (!self.is_left_out(group[place].entrant)).then_some(place);
        let mut places: Vec<Option<usize>> = seeding(size).into_iter().map(if_seeded).collect();
        let mut rounds = Vec::new();
        while places.len() > 1 && planner.due.is_empty() {
            rounds.push(planner.knockout_round(&group, &mut places));
        }
        let champion = places[0].filter(|_| planner.due.is_empty());
        let champion = champion.map(|place| group[place].entrant);
        CupPlan { group, rounds, final_heat: Vec::new(), due: planner.due, champion }
    }

    fn is_left_out(&self, entrant: EntrantId) -> bool {
        self.format != CupFormat::First && self.barred.contains(&entrant)
    }
}

/// Places in the order of a bracket in which the best two can meet only in the final.
fn seeding(size: usize) -> Vec<usize> {
    if size == 1 {
        return vec![0];
    }
    seeding(size / 2).into_iter().flat_map(|place| [place, size - 1 - place]).collect()
}

struct Planner<'a> {
    draw: &'a Draw,
    /// In the order of their matches' numbers.
    played: Vec<&'a PlayedMatch>,
    round: u32,
    next_pair: u32,
    due: Vec<Pairing>,
}

impl<'a> Planner<'a> {
    fn new(draw: &'a Draw, results: &'a [PlayedMatch]) -> Self {
        let mut played: Vec<_> = results.iter().collect();
        played.sort_by_key(|result| result.number);
        Self { draw, played, round: 0, next_pair: 0, due: Vec::new() }
    }

    /// By the circle method, so that everybody plays once in a round.
    fn round_robin(&mut self) -> Vec<GroupRow> {
        let draw = self.draw;
        let drawn = &draw.entrants;
        let mut circle: Vec<Option<usize>> = (0..drawn.len()).map(Some).collect();
        circle.resize(drawn.len().next_multiple_of(2), None);
        let mut rows: Vec<GroupRow> = drawn.iter().copied().map(GroupRow::new).collect();
        for _ in 1..circle.len() {
            self.round += 1;
            for rivals in circle.iter().zip(circle.iter().rev()).take(circle.len() / 2) {
                let (&Some(first), &Some(second)) = rivals else { continue };
                for played in self.meeting(self.next_pair, &[drawn[first], drawn[second]], false) {
                    rows[first].add(played);
                    rows[second].add(played);
                }
                self.next_pair += 1;
            }
            circle[1..].rotate_right(1);
        }
        // The sort is stable, so the draw settles what is still level.
        rows.sort_by_key(|row| {
            (draw.is_left_out(row.entrant), Reverse(row.order_key(draw.format)))
        });
        rows
    }

    /// `places` are places in `group`, two for each slot. It leaves the winners there.
    fn knockout_round(&mut self, group: &[GroupRow], places: &mut Vec<Option<usize>>) -> Round {
        self.round += 1;
        let mut round = Round { slots: places.len() / 2, ties: Vec::new(), byes: Vec::new() };
        let mut winners = Vec::new();
        for (slot, rivals) in places.chunks(2).enumerate() {
            if let [Some(first), Some(second)] = *rivals {
                let rivals = [first.min(second), first.max(second)];
                let tie = self.tie(slot, rivals.map(|place| group[place].entrant));
                winners.push(rivals.into_iter().find(|it| Some(group[*it].entrant) == tie.winner));
                round.ties.push(tie);
            } else {
                let alone = rivals[0].or(rivals[1]);
                round.byes.extend(alone.map(|place| Bye { slot, entrant: group[place].entrant }));
                winners.push(alone);
            }
        }
        *places = winners;
        round
    }

    fn tie(&mut self, slot: usize, sides: [EntrantId; 2]) -> Tie {
        // Each tie has numbers for all of its pairs, so that none depends on another tie's length.
        let pairs = self.next_pair..self.next_pair + MOST_PAIRS_IN_A_TIE;
        self.next_pair = pairs.end;
        let mut rows = sides.map(GroupRow::new);
        let mut matches = Vec::new();
        let mut decision = Some((0, Decider::Place));
        for pair in pairs {
            let legs = self.meeting(pair, &sides, true);
            for played in &legs {
                rows.iter_mut().for_each(|row| row.add(played));
                matches.push(played.number);
            }
            let lead = leader(&rows, self.draw.format);
            if legs.len() < 2 || lead.is_some() {
                decision = lead.filter(|_| legs.len() == 2);
                break;
            }
        }
        Tie {
            slot,
            sides,
            wins: rows.each_ref().map(|row| row.won),
            score: rows.each_ref().map(|row| row.scored),
            matches,
            winner: decision.map(|(side, _)| sides[side]),
            decided_by: decision.map(|(_, decider)| decider),
        }
    }

    /// Matches on one seed, with each rival on each side once. Returns the results so far.
    fn meeting(
        &mut self,
        pair: u32,
        rivals: &[EntrantId],
        is_knockout: bool,
    ) -> Vec<&'a PlayedMatch> {
        let seed = derived_seed(self.draw.seed, &format!("pair {pair}"));
        let mut legs = Vec::new();
        let first_number = self.draw.teams as u32 * pair + 1;
        for (number, sides) in (first_number..).zip(rotations(rivals)) {
            let later = &self.played[self.played.partition_point(|it| it.number < number)..];
            match &later[..later.partition_point(|it| it.number == number)] {
                [] => {
                    self.due.push(Pairing { number, round: self.round, is_knockout, seed, sides })
                }
                results => legs.extend(results),
            }
        }
        legs
    }
}

/// The side that is ahead in a tie, and why.
fn leader([first, second]: &[GroupRow; 2], format: CupFormat) -> Option<(usize, Decider)> {
    let orders = [
        (first.won.cmp(&second.won), Decider::Wins),
        (first.forfeit_balance(format).cmp(&second.forfeit_balance(format)), Decider::Forfeits),
        (first.scored.cmp(&second.scored), Decider::Score),
    ];
    let (order, decider) = orders.into_iter().find(|(order, _)| order.is_ne())?;
    Some((usize::from(order == Ordering::Less), decider))
}

#[cfg(test)]
mod fairness_tests;
#[cfg(test)]
mod tests;
