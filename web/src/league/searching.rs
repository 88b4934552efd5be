//! Finds a league's matches, and sends their recordings in bulk.

use std::io::{Cursor, Write};

use axum::Json;
use axum::extract::Path;
use axum::http::header;
use axum::response::{AppendHeaders, IntoResponse};
use botliga_league::{EntrantId, League, MatchFilter, MatchId, MatchRecord};
use serde_json::{Value, json};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::paging::names_of;
use super::replays::{match_named, replay_name};
use super::{Answer, Hosted, Query};
use crate::recordings::OLDER_HEADER;
use crate::refusal::Refusal;
use crate::visitor::Visitor;

const MATCHES_ON_A_PAGE: usize = 50;
const MAX_MATCHES_IN_A_ZIP: usize = 200;
/// A zip ends with the recording that takes it over this size.
const MAX_ZIP_BYTES: usize = 8 << 20;

pub(super) async fn matches(
    Hosted(host): Hosted,
    Query(filter): Query<MatchFilter>,
    _: Visitor,
) -> Answer {
    host.ask(move |_, league| {
        let (matches, older) = league.search_page(&filter, MATCHES_ON_A_PAGE)?;
        let mut answer = describe_all(league, &matches)?;
        answer["older"] = json!(older);
        Ok(Json(answer))
    })
    .await
}

pub(super) async fn match_of_replay(
    Hosted(host): Hosted,
    Path(name): Path<String>,
    _: Visitor,
) -> Answer {
    let played = host.ask(move |_, league| Ok(match_named(&name, league))).await?;
    Ok(Json(describe(&played.ok_or(Refusal::missing("there is no such match"))?)))
}

/// The recordings of the matches that a search finds, and `matches.json`. It has no bot's log.
pub(super) async fn recordings_zip(
    Hosted(host): Hosted,
    Query(filter): Query<MatchFilter>,
    _: Visitor,
) -> Result<impl IntoResponse, Refusal> {
    let (zip, older) = host.ask(move |_, league| find_and_zip(league, &filter)).await?;
    let older = AppendHeaders(older.map(|id| (OLDER_HEADER, id.to_string())));
    Ok(([(header::CONTENT_TYPE, "application/zip")], older, zip))
}

/// Also returns the `before` that gives the next zip, if there is one.
fn find_and_zip(
    league: &League,
    filter: &MatchFilter,
) -> Result<(Vec<u8>, Option<MatchId>), Refusal> {
    let (mut matches, mut older) = league.search_page(filter, MAX_MATCHES_IN_A_ZIP)?;
    let (mut files, mut bytes) = (Vec::new(), 0);
    for (place, played) in matches.iter().enumerate() {
        if bytes > MAX_ZIP_BYTES {
            older = Some(matches[place - 1].id);
            break;
        }
        if let Some(recording) = league.recording_path(played).and_then(|it| std::fs::read(it).ok())
        {
            bytes += recording.len();
            files.push((format!("match-{}", played.id), recording));
        }
    }
    matches.retain(|played| Some(played.id) >= older);
    files.push(("matches.json".to_owned(), describe_all(league, &matches)?.to_string().into()));
    Ok((zipped(files).map_err(Refusal::hosts_fault)?, older))
}

fn zipped(files: Vec<(String, Vec<u8>)>) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    // Recordings are compressed already.
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, content) in files {
        archive.start_file(name, options)?;
        archive.write_all(&content)?;
    }
    Ok(archive.finish()?.into_inner())
}

/// The matches, and the names of their entrants.
pub(super) fn describe_all(league: &League, matches: &[MatchRecord]) -> Result<Value, Refusal> {
    let described: Value = matches.iter().map(describe).collect();
    Ok(json!({"matches": described, "names": names_of(league, entrants_in(matches))?}))
}

/// With the name of its replay, and each side's forfeit in words.
pub(super) fn describe(played: &MatchRecord) -> Value {
    let mut described = json!(played);
    described["replay"] = json!(played.has_recording.then(|| replay_name(played)));
    for (place, side) in played.sides.iter().enumerate() {
        described["sides"][place]["forfeit"] = json!(side.fault.map(|fault| fault.to_string()));
    }
    described
}

pub(super) fn entrants_in<'a>(
    matches: impl IntoIterator<Item = &'a MatchRecord>,
) -> impl Iterator<Item = EntrantId> {
    matches.into_iter().flat_map(|played| &played.sides).filter_map(|side| side.player.entrant())
}
