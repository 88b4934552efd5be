//! An entrant's bot on its way in, to be tried or entered, and the limits on that.

use std::collections::HashSet;
use std::fs;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::http::StatusCode;
use botliga_bots::UploadError;
use botliga_games::MAX_SEED;
use botliga_league::{Entrant, EntrantId, Fault, Job, MAX_ENTRY_BYTES, Outcome, Side, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::allowance::Allowance;
use super::importing::ImportState;
use super::replays::{trial_name, trial_path};
use super::{Hosted, LeagueHost, Upload, lock};
use crate::refusal::Refusal;
use crate::visitor::Visitor;

/// The largest entry in base64, with its names.
const MAX_UPLOAD_BYTES: usize = MAX_ENTRY_BYTES / 2 * 3;
const UPLOAD_PATIENCE: Duration = Duration::from_secs(60);
/// The most uploads that may wait for a core. Each holds a connection and its body.
const MAX_UPLOADS_AT_ONCE: usize = 64;
const TRIALS: (usize, Duration) = (12, Duration::from_secs(60));
const SUBMISSIONS: (usize, Duration) = (10, Duration::from_secs(600));

/// The answer to a submission.
#[derive(Deserialize, Serialize)]
pub struct Receipt {
    /// The entrant.
    pub id: EntrantId,
    /// The entrant's name.
    pub name: String,
    /// The number of the version that was stored.
    pub version: u32,
    /// Why the version cannot play, or else what its author should check.
    pub warning: Option<String>,
    /// The version is stored, but it cannot play, so it is in no cup.
    #[serde(default)]
    pub is_set_aside: bool,
}

impl From<UploadError> for Refusal {
    fn from(error: UploadError) -> Self {
        Self::unacceptable(error.to_string())
    }
}

/// Where uploads wait their turn.
pub(super) struct UploadQueue {
    trials: Mutex<Allowance>,
    submissions: Mutex<Allowance>,
    /// The entrants whose upload is waiting or running.
    busy: Mutex<HashSet<EntrantId>>,
    cores: Arc<Semaphore>,
    pub import: Mutex<ImportState>,
}

impl Default for UploadQueue {
    fn default() -> Self {
        let allowance = |(times, window)| Mutex::new(Allowance::new(times, window));
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self {
            trials: allowance(TRIALS),
            submissions: allowance(SUBMISSIONS),
            busy: Mutex::default(),
            import: Mutex::default(),
            cores: Arc::new(Semaphore::new(cores)),
        }
    }
}

/// An entrant's place in the upload queue. It lasts as long as the work, even if the sender hangs up.
struct Ticket {
    host: Arc<LeagueHost>,
    entrant: Entrant,
}

impl Ticket {
    fn take(
        host: &Arc<LeagueHost>,
        entrant: Entrant,
        allowance: &Mutex<Allowance>,
    ) -> Result<Self, Refusal> {
        let too_many = |problem: String| Refusal::new(StatusCode::TOO_MANY_REQUESTS, problem);
        let mut busy = lock(&host.upload_queue.busy);
        if busy.contains(&entrant.id) {
            return Err(too_many("your last upload is still being built or played".into()));
        }
        if busy.len() >= MAX_UPLOADS_AT_ONCE {
            return Err(too_many("too many uploads are waiting; try again in a minute".into()));
        }
        lock(allowance).spend(entrant.id, Instant::now()).map_err(|wait| {
            too_many(format!("too many uploads; try again in {} s", wait.as_secs() + 1))
        })?;
        busy.insert(entrant.id);
        Ok(Self { host: host.clone(), entrant })
    }

    /// Reads the body and does the work. Only an upload with a ticket may use that memory.
    async fn serve<T: Send + 'static>(
        self,
        body: Body,
        work: fn(&LeagueHost, &Entrant, Upload) -> Result<T, Refusal>,
    ) -> Result<Json<T>, Refusal> {
        let body = receive(body, MAX_UPLOAD_BYTES, UPLOAD_PATIENCE).await?;
        let cores = self.host.upload_queue.cores.clone();
        let work = move || work(&self.host, &self.entrant, Upload::parse(&body)?);
        crate::in_turn(cores, work).await.map(Json)
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        lock(&self.host.upload_queue.busy).remove(&self.entrant.id);
    }
}

pub(super) async fn receive(
    body: Body,
    max_bytes: usize,
    patience: Duration,
) -> Result<Bytes, Refusal> {
    let too_large = format!("an upload must come whole, and have at most {} MB", max_bytes >> 20);
    let too_large = Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, too_large);
    if body.size_hint().lower() > max_bytes as u64 {
        return Err(too_large);
    }
    let received = timeout(patience, to_bytes(body, max_bytes)).await;
    let too_slow = format!("the upload took over {} s", patience.as_secs());
    let too_slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, too_slow);
    received.map_err(too_slow)?.map_err(|_| too_large)
}

pub(super) async fn submit(
    Hosted(host): Hosted,
    visitor: Visitor,
    body: Body,
) -> Result<Json<Receipt>, Refusal> {
    Ticket::take(&host, visitor.as_entrant()?, &host.upload_queue.submissions)?
        .serve(body, enter)
        .await
}

pub(super) async fn trial(
    Hosted(host): Hosted,
    visitor: Visitor,
    body: Body,
) -> Result<Json<Value>, Refusal> {
    Ticket::take(&host, visitor.as_entrant()?, &host.upload_queue.trials)?
        .serve(body, try_out)
        .await
}

fn enter(host: &LeagueHost, entrant: &Entrant, upload: Upload) -> Result<Receipt, Refusal> {
    let (league, (entry, findings)) = (&host.league, upload.into_entry()?);
    let entry = Arc::new(entry);
    let verdict =
        Verdict::of(&play(host, Job::trial(league.rules(), &entrant.name, entry.clone())?)?);
    // The organiser may have shut them out during the build, and adding would bring them back.
    if !host.entrant(entrant.id)?.has_token {
        return Err(Refusal::new(StatusCode::UNAUTHORIZED, "your token has been revoked"));
    }
    let version = league.add_with_verdict(&entrant.name, &entry, &verdict)?.number;
    host.standings.forget();
    let is_set_aside = verdict.problem().is_some();
    let what = if is_set_aside { "stored" } else { "entered" };
    tracing::info!("{} {what} version {version}", entrant.name);
    let warning = match verdict.problem() {
        Some(problem) => {
            Some(set_aside_text(version, league.playing_version(entrant.id)?, problem))
        }
        None => findings
            .warnings(&[league.rules().setup.game])
            .first()
            .map(|it| format!("your hand-in {it}")),
    };
    Ok(Receipt { id: entrant.id, name: entrant.name.clone(), version, warning, is_set_aside })
}

fn set_aside_text(version: u32, playing_version: Option<u32>, problem: &str) -> String {
    let outcome = match playing_version {
        Some(playing) => format!("version {playing} still plays"),
        None => "you have no bot in the next cup yet".to_owned(),
    };
    format!("version {version} is stored, but it cannot play, so {outcome}. Your bot {problem}")
}

fn try_out(host: &LeagueHost, entrant: &Entrant, mut upload: Upload) -> Result<Value, Refusal> {
    let rules = host.league.rules().clone();
    let opponent =
        upload.opponent.take().unwrap_or_else(|| rules.setup.game.default_opponent().to_owned());
    let own = Side { name: entrant.name.clone(), entry: Arc::new(upload.into_entry()?.0) };
    let sides = vec![own, Side::house(rules.setup.game, &opponent)?];
    let seed = getrandom::u64().map_err(Refusal::hosts_fault)? & MAX_SEED;
    let outcome = play(host, Job { rules, seed, sides, turn_limit: None })?;
    let path = trial_path(&host.league, entrant.id);
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Refusal::hosts_fault)?;
    outcome.save(&path)?;
    Ok(json!({
        "recording": trial_name(entrant.id),
        "result": outcome.result,
        "forfeit": forfeit_in(&outcome),
    }))
}

/// Plays a job whose side 0 is the upload. An upload that does not build is refused.
fn play(host: &LeagueHost, job: Job) -> Result<Outcome, Refusal> {
    let outcome = host.executor().trial(job)?;
    match outcome.forfeits.first().and_then(Option::as_ref) {
        Some(forfeit) if forfeit.fault == Fault::Build => {
            Err(Refusal::unacceptable(format!("your bot {forfeit}")))
        }
        _ => Ok(outcome),
    }
}

fn forfeit_in(outcome: &Outcome) -> Option<String> {
    Some(format!("your bot {}", outcome.forfeits.first()?.as_ref()?))
}
