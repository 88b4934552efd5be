//! The driver that plays a few plans forward under the real rules, and follows the best.

use botliga_engine::Rng;

use super::evaluation::{self, MarkValues};
use super::forecast::{Conduct, play_tick};
use super::long_view::{HIT_POINT, LongView};
use super::manoeuvres::{self, Manoeuvre, Timing};
use super::plans::{FEW_OPENINGS, MANY_OPENINGS, Opening, THROUGHOUT};
use super::skills::Matchup;
use super::{Controls, lure};
use crate::rumble::{Observation, PerRobot, Rumble, WeaponKind};

/// How hard a bot thinks.
#[derive(Clone, Copy)]
pub(super) struct Skill {
    /// The share of turns on which it chooses new tracks.
    alert_percent: u32,
    /// How far it plays each plan forward.
    ticks_ahead: i64,
    timing: Timing,
    judgement: Judgement,
}

/// Which plans a bot tries, and how it rates them.
#[derive(Clone, Copy)]
enum Judgement {
    /// A few plans, with fixed values for the judges' marks.
    Quick(MarkValues),
    /// Many plans, with a closer guess at the enemy and a [`LongView`] of the result.
    Thorough,
}

impl Skill {
    pub const CLUB: Self = Self {
        alert_percent: 25,
        ticks_ahead: 6,
        timing: Timing::Patient,
        judgement: Judgement::Quick(MarkValues { aggression: 2, control: 1 }),
    };
    pub const PRO: Self = Self {
        alert_percent: 50,
        ticks_ahead: 8,
        timing: Timing::Eager,
        judgement: Judgement::Quick(MarkValues { aggression: 8, control: 6 }),
    };
    pub const MASTER: Self = Self {
        alert_percent: 100,
        ticks_ahead: 14,
        timing: Timing::Eager,
        judgement: Judgement::Thorough,
    };
}

/// From farther than this, a bot closes in without a search.
const SEARCH_RANGE_MM: i64 = 3500;

pub(super) fn fight(seen: &Observation, matchup: &Matchup, skill: Skill) -> Controls {
    let attack = Conduct { manoeuvre: Manoeuvre::Attack, timing: skill.timing };
    let is_helpless = matchup.me.is_stranded() || matchup.me.view.break_ticks > 1;
    let conduct = if is_helpless || matchup.distance_mm() > SEARCH_RANGE_MM {
        attack
    } else if Rng::new(matchup.nonce.into()).below(100) < skill.alert_percent as usize {
        let best = match skill.judgement {
            Judgement::Quick(mark_values) => choose_quickly(seen, skill, mark_values),
            Judgement::Thorough => choose_thoroughly(seen, matchup, skill),
        };
        best.unwrap_or(attack)
    } else {
        return (None, manoeuvres::trigger(matchup, skill.timing));
    };
    (Some(conduct.manoeuvre.tracks(matchup)), manoeuvres::trigger(matchup, conduct.timing))
}

fn choose_quickly(seen: &Observation, skill: Skill, mark_values: MarkValues) -> Option<Conduct> {
    let search = Search {
        start: Rumble::as_seen(seen)?,
        seat: seen.you,
        guesses: seen.robots.iter().map(|view| Conduct::rough_guess(view, skill.timing)).collect(),
        attack: Manoeuvre::Attack,
        ticks_ahead: skill.ticks_ahead,
    };
    let rated = FEW_OPENINGS.iter().map(|&opening| {
        let end = search.play(opening, skill.timing, |_| {});
        let conduct = Conduct { manoeuvre: opening.0, timing: skill.timing };
        (evaluation::value(&end, seen.you, mark_values), conduct)
    });
    first_best(rated).map(|(_, conduct)| conduct)
}

fn choose_thoroughly(seen: &Observation, matchup: &Matchup, skill: Skill) -> Option<Conduct> {
    /// The lure pays long after a forecast ends, so it is credited with this much in advance.
    const WORTH_OF_LURE: i64 = 150 * HIT_POINT;
    let search = Search {
        // Blows have their mean strength, or the best plan would often be only the luckiest.
        start: Rumble { is_without_luck: true, ..Rumble::as_seen(seen)? },
        seat: seen.you,
        guesses: seen.robots.iter().map(Conduct::close_guess).collect(),
        attack: Manoeuvre::Rush,
        ticks_ahead: skill.ticks_ahead,
    };
    let long_view = LongView::new(seen, matchup.caps);
    let rate = |opening: Opening, timing: Timing| {
        let mut value = if matches!(opening.0, Manoeuvre::Lure) { WORTH_OF_LURE } else { 0 };
        let end = search.play(opening, timing, |fight| value -= long_view.exposure(fight));
        (value + long_view.value(&end), (opening, timing))
    };
    let lure = lure::is_worth_trying(matchup, seen.turn).then_some((Manoeuvre::Lure, THROUGHOUT));
    let openings = MANY_OPENINGS.iter().copied().chain(lure);
    let best @ (_, (best_opening, _)) =
        first_best(openings.map(|opening| rate(opening, skill.timing)))?;

    // A flipper has few shots, so it also tries its likeliest openings without firing at a guard.
    let has_shots = matchup.me.spec.weapon.kind == WeaponKind::Flipper && matchup.me.view.gas > 0;
    let likeliest = [MANY_OPENINGS[0], best_opening].into_iter().chain(lure);
    let patient = likeliest.filter(|_| has_shots).map(|opening| rate(opening, Timing::Patient));
    let (_, ((manoeuvre, _), timing)) = first_best([best].into_iter().chain(patient))?;
    Some(Conduct { manoeuvre, timing })
}

/// The first of the things with the highest value.
fn first_best<T>(rated: impl Iterator<Item = (i64, T)>) -> Option<(i64, T)> {
    rated.reduce(|best, other| if other.0 > best.0 { other } else { best })
}

/// What the plans of one turn have in common.
struct Search {
    start: Rumble,
    seat: usize,
    /// What each robot is expected to do.
    guesses: PerRobot<Conduct>,
    /// The manoeuvre that follows every opening.
    attack: Manoeuvre,
    ticks_ahead: i64,
}

impl Search {
    /// The fight at the end of a plan. `watch` sees it after each tick.
    fn play(&self, opening: Opening, timing: Timing, mut watch: impl FnMut(&Rumble)) -> Rumble {
        let (first, opening_ticks) = opening;
        let mut fight = self.start.clone();
        let mut conducts = self.guesses.clone();
        for tick in 0..self.ticks_ahead {
            let manoeuvre = if tick < opening_ticks { first } else { self.attack };
            conducts[self.seat] = Conduct { manoeuvre, timing };
            play_tick(&mut fight, &conducts);
            watch(&fight);
        }
        fight
    }
}
