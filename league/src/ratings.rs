//! Glicko-2 ratings, worked out from stored results alone.

use std::collections::BTreeMap;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use crate::{CupEntry, EntrantId, PlayedMatch};

/// A new version is probably like the last, but may not be.
const LEAST_DEVIATION_OF_A_NEW_VERSION: f64 = 150.0;

#[derive(Default)]
pub(crate) struct Ratings {
    /// With the version that last played.
    known: BTreeMap<EntrantId, (Glicko2Rating, u32)>,
}

impl Ratings {
    pub fn of(&self, entrant: EntrantId) -> Glicko2Rating {
        self.known.get(&entrant).map(|(rating, _)| *rating).unwrap_or_default()
    }

    /// `matches` are in the order of their numbers, so it does not matter which ended first.
    /// A round is a rating period: a whole cup as one would overshoot.
    pub fn add_cup(&mut self, entries: &[CupEntry], matches: &[PlayedMatch]) {
        for entry in entries {
            let (rating, version) = self.known.entry(entry.entrant).or_default();
            if *version != entry.version {
                *version = entry.version;
                rating.deviation = rating.deviation.max(LEAST_DEVIATION_OF_A_NEW_VERSION);
            }
        }
        for round in matches.chunk_by(|one, next| one.round == next.round) {
            self.add_round(round);
        }
    }

    fn add_round(&mut self, matches: &[PlayedMatch]) {
        let mut results: BTreeMap<EntrantId, Vec<_>> = BTreeMap::new();
        for played in matches {
            for side in 0..2 {
                let outcome = match played.winner {
                    Some(winner) if winner == side => Outcomes::WIN,
                    None if played.is_draw() => Outcomes::DRAW,
                    _ => Outcomes::LOSS,
                };
                let opponent = self.of(played.sides[1 - side]);
                results.entry(played.sides[side]).or_default().push((opponent, outcome));
            }
        }
        for (entrant, results) in results {
            let (rating, _) = self.known.entry(entrant).or_default();
            *rating = glicko2_rating_period(rating, &results, &Glicko2Config::new());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cup::Draw;

    const ENTRANTS: i64 = 30;

    fn add_round_robin(ratings: &mut Ratings, version: u32, strength: impl Fn(EntrantId) -> i64) {
        // Shuffled, as a draw is.
        let drawn: Vec<EntrantId> = (0..ENTRANTS).map(|place| place * 7 % ENTRANTS).collect();
        let entry = |entrant: &EntrantId| CupEntry {
            entrant: *entrant,
            name: String::new(),
            version: if *entrant == 0 { version } else { 1 },
            is_warmed_up: true,
            barred: None,
        };
        let due = Draw::of(drawn.clone()).plan(&[]).due;
        let played = due.iter().map(|it| PlayedMatch::with_score(it, it.both().map(&strength)));
        ratings.add_cup(&drawn.iter().map(entry).collect::<Vec<_>>(), &played.collect::<Vec<_>>());
    }

    #[test]
    fn ratings_find_the_order_of_strength_and_grow_surer() {
        let mut ratings = Ratings::default();
        add_round_robin(&mut ratings, 1, |entrant| entrant);
        let after_one_cup = ratings.of(15).deviation;
        for entrant in 3..ENTRANTS {
            assert!(ratings.of(entrant).rating > ratings.of(entrant - 3).rating, "{entrant}");
        }
        add_round_robin(&mut ratings, 1, |entrant| entrant);
        assert!(ratings.of(15).deviation < after_one_cup && after_one_cup < 100.0);
    }

    #[test]
    fn a_new_version_rises_faster_than_an_old_one_that_starts_winning() {
        let [old, new] = [1, 2].map(|version| {
            let mut ratings = Ratings::default();
            let strength = |entrant| if entrant == 0 { ENTRANTS / 2 } else { entrant };
            (0..3).for_each(|_| add_round_robin(&mut ratings, 1, strength));
            add_round_robin(
                &mut ratings,
                version,
                |entrant| if entrant == 0 { 99 } else { entrant },
            );
            ratings.of(0).rating
        });
        assert!(new > old + 100.0, "{old} {new}");
    }
}
