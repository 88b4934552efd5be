//! What a cup's page shows: its knockout, and one square of its round robin's table.

use std::collections::{BTreeMap, BTreeSet};

use axum::Json;
use axum::extract::Path;
use botliga_league::{Bracket, CupSystem, EntrantId, GroupRow, PlayedMatch};
use serde::Serialize;
use serde_json::{Value, json};

use super::cache::Cache;
use super::overview::without_seed;
use super::replays::cup_replay_name;
use super::{Answer, Hosted};
use crate::refusal::Refusal;
use crate::visitor::Visitor;

/// A page has at most this many rows and columns, and so at most its square in matches.
const PAGE_SIZE: usize = 24;

pub(super) type CupCache = Cache<(Bracket, Vec<PlayedMatch>)>;

/// Some of a round robin's entrants.
#[derive(Serialize)]
struct GroupPage<'a> {
    /// From 1.
    number: usize,
    first_place: usize,
    entrants: &'a [GroupRow],
}

pub(super) async fn first_page(host: Hosted, Path(cup): Path<u32>, visitor: Visitor) -> Answer {
    page(host, Path((cup, 1, 1)), visitor).await
}

pub(super) async fn page(
    Hosted(host): Hosted,
    Path((number, rows, columns)): Path<(u32, usize, usize)>,
    _: Visitor,
) -> Answer {
    host.ask(move |host, league| {
        let cup = league.cup(number)?.ok_or(Refusal::missing("there is no such cup"))?;
        let results = host.last_shown_cup.get(
            |(kept, _), is_fresh| kept.cup == cup && (is_fresh || cup.finished_at.is_some()),
            || {
                let matches = league.matches(number)?;
                Ok((Bracket::new(cup.clone(), league.cup_entries(number)?, &matches), matches))
            },
        )?;
        let (bracket, matches) = &*results;
        let [rows, columns] = [rows, columns].map(|page| GroupPage::of(&bracket.group, page));
        Ok(Json(describe_page(bracket, matches, &rows, &columns)))
    })
    .await
}

impl<'a> GroupPage<'a> {
    /// A page that does not exist gives the nearest that does.
    fn of(group: &'a [GroupRow], number: usize) -> Self {
        let number = number.min(group.len().div_ceil(PAGE_SIZE)).max(1);
        let entrants = group.chunks(PAGE_SIZE).nth(number - 1).unwrap_or_default();
        Self { number, first_place: (number - 1) * PAGE_SIZE + 1, entrants }
    }

    fn ids(&self) -> BTreeSet<EntrantId> {
        self.entrants.iter().map(|row| row.entrant).collect()
    }
}

fn describe_page(
    bracket: &Bracket,
    matches: &[PlayedMatch],
    rows: &GroupPage,
    columns: &GroupPage,
) -> Value {
    let (in_rows, in_columns) = (rows.ids(), columns.ids());
    let is_shown = |played: &&PlayedMatch| {
        let [first, second] = &played.sides;
        let is_in_square = in_rows.contains(first) && in_columns.contains(second);
        played.is_knockout || (is_in_square && bracket.cup.system == CupSystem::RoundRobin)
    };
    let shown: Vec<&PlayedMatch> = matches.iter().filter(is_shown).collect();
    let mut mentioned = &in_rows | &in_columns;
    // The knockout has only the best.
    mentioned.extend(GroupPage::of(&bracket.group, 1).ids());
    let entries = bracket.entries.iter().filter(|entry| mentioned.contains(&entry.entrant));
    let names: BTreeMap<_, _> = entries.map(|it| (it.entrant, &it.name)).collect();
    json!({
        "cup": without_seed(bracket.cup.clone()),
        "rounds": bracket.rounds,
        "final_heat": bracket.final_heat,
        "entrant_count": bracket.group.len(),
        "match_count": matches.chunk_by(|one, next| one.number == next.number).count(),
        "page_size": PAGE_SIZE,
        "rows": rows,
        "columns": columns,
        "matches": shown.into_iter().map(describe).collect::<Value>(),
        "names": names,
    })
}

/// In the shape that every match has on the pages.
fn describe(played: &PlayedMatch) -> Value {
    let side = |side: usize| {
        let forfeit = played.faults[side].map(|fault| fault.to_string());
        json!({"entrant": played.sides[side], "score": played.score[side], "forfeit": forfeit})
    };
    json!({
        "number": played.number,
        "is_knockout": played.is_knockout,
        "sides": [side(0), side(1)],
        "winner": played.winner,
        "replay": played.has_recording.then(|| cup_replay_name(played.cup, played.number)),
    })
}

#[cfg(test)]
mod tests {
    use botliga_league::{Cup, CupEntry, CupFormat};

    use super::*;

    const ENTRANTS: EntrantId = 300;

    fn large_cup() -> (Bracket, Vec<PlayedMatch>) {
        let cup = Cup {
            number: 1,
            seed: 9,
            rules_version: 1,
            format: CupFormat::Second,
            system: CupSystem::RoundRobin,
            teams: 2,
            season: 1,
            slot: None,
            started_at: 0,
            finished_at: None,
            champion: None,
        };
        let entry = |entrant| CupEntry {
            entrant,
            name: format!("entrant {entrant}"),
            version: 1,
            is_warmed_up: true,
            barred: None,
        };
        let played = |sides| PlayedMatch {
            cup: 1,
            number: 1,
            round: 1,
            is_knockout: false,
            seed: 1 << 50,
            sides,
            score: [0, 0],
            winner: None,
            faults: [None; 2],
            has_recording: true,
        };
        let pairs = (0..ENTRANTS).flat_map(|first| (0..ENTRANTS).map(move |other| [first, other]));
        let matches = pairs.filter(|[first, other]| first != other).map(played).collect();
        (Bracket::new(cup, (0..ENTRANTS).map(entry).collect(), &[]), matches)
    }

    #[test]
    fn a_page_of_a_cup_of_300_is_small_and_the_pages_leave_nobody_out() {
        let (bracket, matches) = large_cup();
        let page = |number| GroupPage::of(&bracket.group, number);
        let described = describe_page(&bracket, &matches, &page(1), &page(2));
        assert_eq!(described["matches"].as_array().unwrap().len(), PAGE_SIZE * PAGE_SIZE);
        assert!(described.to_string().len() < 150_000);

        let listed: Vec<_> = (1..=13).flat_map(|number| page(number).entrants.to_vec()).collect();
        assert_eq!(listed, bracket.group);
        assert_eq!([page(0).first_place, page(usize::MAX).first_place], [1, 289]);
    }
}
