//! The Swiss system: a few rounds, in which neighbours in the table meet. It also serves games
//! whose matches have more than two sides.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Planner;
use crate::{EntrantId, GroupRow, PlayedMatch};

/// Beyond those that could find a lone winner, to order the others too.
const EXTRA_ROUNDS: u32 = 2;

#[derive(Default)]
struct SwissTable {
    /// In the order of the draw.
    drawn: Vec<EntrantId>,
    rows: BTreeMap<EntrantId, GroupRow>,
    opponents: BTreeMap<EntrantId, BTreeSet<EntrantId>>,
    had_bye: BTreeSet<EntrantId>,
}

impl Planner<'_> {
    /// Returns the table, best first. Barred entries play no match, and come last.
    pub(super) fn swiss_rounds(&mut self) -> Vec<GroupRow> {
        let draw = self.draw;
        let (barred, able): (Vec<_>, Vec<_>) =
            draw.entrants.iter().partition(|it| draw.is_left_out(**it));
        let mut table = SwissTable::new(able);
        for _ in 0..round_count(table.drawn.len()) {
            self.round += 1;
            let (meetings, bye) = table.next_round(draw.teams);
            for rivals in meetings {
                self.meeting(self.next_pair, &rivals, false)
                    .into_iter()
                    .for_each(|it| table.add(it));
                self.next_pair += 1;
            }
            bye.into_iter().for_each(|entrant| table.add_bye(entrant));
            if !self.due.is_empty() {
                break;
            }
        }
        table.best_first().into_iter().chain(barred.into_iter().map(GroupRow::new)).collect()
    }

    /// One meeting of the table's best. Returns its own table, best first.
    pub(super) fn final_heat(&mut self, group: &[GroupRow]) -> Vec<GroupRow> {
        let draw = self.draw;
        let able = group.iter().map(|row| row.entrant).filter(|it| !draw.is_left_out(*it));
        let mut table = SwissTable::new(able.take(draw.teams).collect());
        if table.drawn.len() > 1 {
            self.round += 1;
            self.meeting(self.next_pair, &table.drawn, true)
                .into_iter()
                .for_each(|it| table.add(it));
        }
        let mut rows: Vec<GroupRow> = table.drawn.iter().map(|it| table.rows[it].clone()).collect();
        rows.sort_by_key(|row| Reverse(row.order_key(draw.format)));
        rows
    }
}

fn round_count(entries: usize) -> u32 {
    let most_without_repeats = entries.saturating_sub(1) as u32;
    (entries.next_power_of_two().ilog2() + EXTRA_ROUNDS).min(most_without_repeats)
}

impl SwissTable {
    fn new(drawn: Vec<EntrantId>) -> Self {
        let rows = drawn.iter().map(|entrant| (*entrant, GroupRow::new(*entrant))).collect();
        Self { drawn, rows, ..Self::default() }
    }

    fn add(&mut self, played: &PlayedMatch) {
        let [first, second] = played.sides;
        for (entrant, opponent) in [(first, second), (second, first)] {
            self.rows.entry(entrant).and_modify(|row| row.add(played));
            self.opponents.entry(entrant).or_default().insert(opponent);
        }
    }

    fn add_bye(&mut self, entrant: EntrantId) {
        self.rows.entry(entrant).and_modify(GroupRow::add_bye);
        self.had_bye.insert(entrant);
    }

    /// By points for each result, since meetings may differ in size. Then by forfeits, by the
    /// opponents' points, by score, and by the draw.
    fn best_first(&self) -> Vec<GroupRow> {
        let mut rows: Vec<GroupRow> = self.drawn.iter().map(|it| self.rows[it].clone()).collect();
        rows.sort_by_cached_key(|row| {
            let opponents = self.opponents.get(&row.entrant).into_iter().flatten();
            let opponents_points: u64 = opponents.map(|it| self.rows[it].mean_points()).sum();
            let forfeit_balance = row.forfeit_balance(super::CupFormat::Second);
            Reverse((
                row.mean_points(),
                forfeit_balance,
                opponents_points,
                row.scored - row.conceded,
            ))
        });
        rows
    }

    /// Who meets whom, and who sits out. Only an odd number of entries in matches of two has a bye.
    fn next_round(&self, teams: usize) -> (Vec<Vec<EntrantId>>, Option<EntrantId>) {
        let mut waiting: Vec<EntrantId> = self.best_first().iter().map(|row| row.entrant).collect();
        let is_odd = teams == 2 && waiting.len() % 2 == 1;
        let bye = waiting.iter().rposition(|entrant| is_odd && !self.had_bye.contains(entrant));
        let bye = bye.map(|place| waiting.remove(place));
        let mut meetings: Vec<Vec<EntrantId>> = Vec::new();
        while !waiting.is_empty() {
            let size = waiting.len().div_ceil(waiting.len().div_ceil(teams));
            let mut rivals = vec![waiting.remove(0)];
            while rivals.len() < size {
                let is_new = |entrant: &EntrantId| !self.has_met(*entrant, &rivals);
                rivals.push(waiting.remove(waiting.iter().position(is_new).unwrap_or(0)));
            }
            meetings.push(rivals);
        }
        if teams == 2 {
            self.avoid_repeats(&mut meetings);
        }
        (meetings, bye)
    }

    /// Swaps partners with the nearest pair for which that leaves no repeat in either.
    fn avoid_repeats(&self, pairs: &mut [Vec<EntrantId>]) {
        let is_new = |[first, second]: [EntrantId; 2]| !self.has_met(first, &[second]);
        for index in 0..pairs.len() {
            let (first, second) = (pairs[index][0], pairs[index][1]);
            if is_new([first, second]) {
                continue;
            }
            let nearest_first = (0..index).rev().chain(index + 1..pairs.len());
            let mut swaps = nearest_first.flat_map(|other| {
                let (third, fourth) = (pairs[other][0], pairs[other][1]);
                [
                    (other, [third, first], [fourth, second]),
                    (other, [third, second], [fourth, first]),
                ]
            });
            if let Some((other, upper, lower)) = swaps.find(|it| is_new(it.1) && is_new(it.2)) {
                (pairs[other], pairs[index]) = (upper.into(), lower.into());
            }
        }
    }

    fn has_met(&self, entrant: EntrantId, others: &[EntrantId]) -> bool {
        self.opponents.get(&entrant).is_some_and(|met| others.iter().any(|it| met.contains(it)))
    }
}
