//! What a bot's page shows, and what its entrant does there.

use axum::Json;
use axum::extract::Path;
use axum::http::StatusCode;
use botliga_league::{EntrantId, League, LeagueError, MatchFilter, OwnMatch, Player, Reasons, now};
use serde::Deserialize;
use serde_json::{Value, json};

use super::paging::names_of;
use super::searching::{describe, entrants_in};
use super::{Answer, Hosted, Query, Upload, entrant_with_id};
use crate::refusal::Refusal;
use crate::visitor::Visitor;

const MAX_MATCHES: usize = 30;
const MAX_VERSIONS: usize = 100;
const MAX_RIVALS: usize = 250;

#[derive(Deserialize)]
pub(super) struct BotQuery {
    /// Whose reasons to show. `None` is the version that plays.
    version: Option<u32>,
}

pub(super) async fn bot(
    Hosted(host): Hosted,
    Path(id): Path<EntrantId>,
    Query(query): Query<BotQuery>,
    visitor: Visitor,
) -> Answer {
    host.ask(move |host, league| {
        let (entrant, is_privy) = (entrant_with_id(league, id)?, visitor.is_privy_to(id));
        let (results, ratings) = (host.cup_results(league)?, host.ladder.ratings(league)?);
        let barring_report = match results.cups.last().filter(|_| is_privy) {
            Some(cup) => league.barring_report(cup.number, id)?,
            None => None,
        };
        let (versions, playing) = (league.versions(id)?, league.playing_version(id)?);
        if query.version.is_some_and(|asked| versions.iter().all(|it| it.number != asked)) {
            return Err(Refusal::missing("there is no such version"));
        }
        let newest = versions.last().filter(|_| is_privy);
        let problem = newest.map(|newest| league.problem_of(id, newest.number)).transpose()?;
        let listed = versions.iter().rev().enumerate();
        let listed = listed.filter(|(place, it)| *place < MAX_VERSIONS || Some(it.number) == playing);
        let listed = listed.map(|(_, version)| {
            let mut described = json!(version);
            described["rating"] = json!(ratings.of(&Player::Version { entrant: id, version: version.number }));
            described
        });
        let mut reasons = query.version.or(playing).map(|it| league.reasons(&ratings, id, it)).transpose()?;
        reasons.iter_mut().for_each(keep_most_met_rivals);
        let own_matches = MatchFilter { entrant: Some(entrant.name.clone()), ..MatchFilter::default() };
        let matches = league.search(&own_matches, MAX_MATCHES)?;
        let mentioned = entrants_in(&matches).chain(reasons.iter().flat_map(mentioned_in));
        let options = league.options()?;
        Ok(Json(json!({
            "name": entrant.name,
            "row": league.table_of(&results.careers)?.iter().find(|row| row.entrant == id),
            "has_ladder": options.has_ladder,
            "ladder_row": league.ladder_table(&ratings)?.iter().find(|row| row.entrant == id),
            "reasons": reasons.as_ref().map(|it| describe_reasons(league, it, is_privy)).transpose()?,
            "playing_version": playing,
            "versions": listed.collect::<Value>(),
            "newest_problem": problem.flatten(),
            "history": results.careers.history(id),
            "matches": matches.iter().map(describe).collect::<Value>(),
            "names": names_of(league, mentioned.chain([id]))?,
            "is_privy": is_privy,
            "is_own": visitor.entrant.as_ref().is_some_and(|own| own.id == id),
            "may_challenge": visitor.entrant.is_some() && playing.is_some() && !entrant.is_retired,
            "may_choose": visitor.is_admin() || (is_privy && !options.is_frozen_at(now())),
            "team": is_privy.then(|| league.team(id)).transpose()?.map(|team| team.mates),
            "barring_report": barring_report,
        })))
    })
    .await
}

fn keep_most_met_rivals(Reasons { rivals, .. }: &mut Reasons) {
    rivals
        .sort_by_key(|rival| (rival.player.entrant().is_some(), u32::MAX - rival.record.played()));
    rivals.truncate(MAX_RIVALS);
    rivals.sort_by(|left, right| right.rating.total_cmp(&left.rating));
}

fn mentioned_in(reasons: &Reasons) -> impl Iterator<Item = EntrantId> {
    let matches = reasons.replays.iter().map(|replay| &replay.own).chain(&reasons.forfeits);
    let rivals = reasons.rivals.iter().filter_map(|rival| rival.player.entrant());
    rivals.chain(entrants_in(matches.map(|own| &own.played)))
}

/// A forfeit's report may quote the bot's source, so only those who are privy get it.
fn describe_reasons(
    league: &League,
    reasons: &Reasons,
    is_privy: bool,
) -> Result<Value, LeagueError> {
    let forfeit = |OwnMatch { played, side }: &OwnMatch| {
        let report = if is_privy { league.forfeit_report(played.id, *side)? } else { None };
        Ok(json!({"played": describe(played), "side": side, "report": report}))
    };
    let mut described = json!(reasons);
    described["forfeits"] =
        reasons.forfeits.iter().map(forfeit).collect::<Result<_, LeagueError>>()?;
    for (place, replay) in reasons.replays.iter().enumerate() {
        described["replays"][place]["played"] = describe(&replay.own.played);
    }
    Ok(described)
}

pub(super) fn check_is_privy(visitor: &Visitor, id: EntrantId, to: &str) -> Result<(), Refusal> {
    let problem = format!("only its entrant and the organiser may {to}");
    visitor.is_privy_to(id).then_some(()).ok_or(Refusal::new(StatusCode::FORBIDDEN, problem))
}

pub(super) async fn source(
    Hosted(host): Hosted,
    Path((id, version)): Path<(EntrantId, u32)>,
    visitor: Visitor,
) -> Result<Json<Upload>, Refusal> {
    check_is_privy(&visitor, id, "see a bot's source")?;
    host.ask(move |_, league| {
        let entry = league.source(id, version)?;
        Ok(Json(Upload::of(&entry.ok_or(Refusal::missing("there is no such version"))?)))
    })
    .await
}

pub(super) async fn choose_version(
    Hosted(host): Hosted,
    Path((id, version)): Path<(EntrantId, u32)>,
    visitor: Visitor,
) -> Result<(), Refusal> {
    check_is_privy(&visitor, id, "choose a bot's version")?;
    host.ask(move |host, league| {
        if !visitor.is_admin() {
            league.check_deadline()?;
        }
        league.choose_version(id, version)?;
        host.ladder.wake();
        Ok(())
    })
    .await
}
