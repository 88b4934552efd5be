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
