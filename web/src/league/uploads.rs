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
use botliga_league::{
    Entrant, EntrantId, Fault, Job, League, MAX_ENTRY_BYTES, Outcome, Side, Verdict, now,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::allowance::Allowance;
use super::importing::ImportState;
use super::replays::{trial_name, trial_path};
use super::{Answer, Hosted, LeagueHost, Upload, lock};
use crate::refusal::Refusal;
use crate::visitor::Visitor;

/// The largest entry in base64, with its names.
const MAX_UPLOAD_BYTES: usize = MAX_ENTRY_BYTES / 2 * 3;
const UPLOAD_PATIENCE: Duration = Duration::from_secs(60);
/// The most uploads that may wait for a core. Each holds a connection and its body.
const MAX_UPLOADS_AT_ONCE: usize = 64;
const TRIALS: (usize, Duration) = (12, Duration::from_secs(60));
const SUBMISSIONS: (usize, Duration) = (10, Duration::from_secs(600));
const CHALLENGES: (usize, Duration) = (10, Duration::from_secs(600));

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
    pub challenges: Mutex<Allowance>,
    /// The entrants whose upload is waiting or running.
    busy: Mutex<HashSet<EntrantId>>,
    cores: Arc<Semaphore>,
    pub import: Mutex<ImportState>,
}

impl Default for UploadQueue {
    fn default() -> Self {
        let allowance = |what, (times, window)| Mutex::new(Allowance::new(what, times, window));
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self {
            trials: allowance("uploads", TRIALS),
            submissions: allowance("uploads", SUBMISSIONS),
            challenges: allowance("challenges", CHALLENGES),
            busy: Mutex::default(),
            import: Mutex::default(),
            cores: Arc::new(Semaphore::new(cores)),
        }
    }
}

/// An entrant's place in the upload queue. It lasts as long as the work, even if the sender hangs up.
pub(super) struct Ticket {
    host: Arc<LeagueHost>,
    entrant: Entrant,
    token: String,
}

/// An upload whose turn has come.
pub(super) struct Arrival<'a> {
    pub host: &'a LeagueHost,
    pub league: &'a League,
    pub entrant: &'a Entrant,
    pub token: &'a str,
    /// When its last byte came, in Unix seconds. Waiting for a core makes nobody late.
    pub arrived_at: i64,
    pub upload: Upload,
}

impl Ticket {
    pub fn take(
        host: &Arc<LeagueHost>,
        visitor: &Visitor,
        allowance: &Mutex<Allowance>,
    ) -> Result<Self, Refusal> {
        let (entrant, token) = (visitor.as_entrant()?, visitor.token.clone().unwrap_or_default());
        let too_many = |problem: String| Refusal::new(StatusCode::TOO_MANY_REQUESTS, problem);
        let mut busy = lock(&host.upload_queue.busy);
        if busy.contains(&entrant.id) {
            return Err(too_many(
                "your last upload or challenge is still being built or played".into(),
            ));
        }
        if busy.len() >= MAX_UPLOADS_AT_ONCE {
            return Err(too_many("too many uploads are waiting; try again in a minute".into()));
        }
        let mut allowance = lock(allowance);
        allowance.spend(entrant.id, Instant::now()).map_err(|wait| {
            too_many(format!("too many {}; try again in {} s", allowance.what, wait.as_secs() + 1))
        })?;
        busy.insert(entrant.id);
        Ok(Self { host: host.clone(), entrant, token })
    }

    /// Reads the body and does the work. Only an upload with a ticket may use that memory.
    pub async fn serve<T: Send + 'static>(
        self,
        body: Body,
        work: impl FnOnce(Arrival) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let body = receive(body, MAX_UPLOAD_BYTES, UPLOAD_PATIENCE).await?;
        let (cores, arrived_at) = (self.host.upload_queue.cores.clone(), now());
        crate::in_turn(cores, move || {
            let Self { host, entrant, token } = &self;
            let upload = if body.is_empty() { Upload::default() } else { Upload::parse(&body)? };
            work(Arrival { host, league: &host.league()?, entrant, token, arrived_at, upload })
        })
        .await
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
    Ticket::take(&host, &visitor, &host.upload_queue.submissions)?
        .serve(body, enter)
        .await
        .map(Json)
}

pub(super) async fn trial(Hosted(host): Hosted, visitor: Visitor, body: Body) -> Answer {
    Ticket::take(&host, &visitor, &host.upload_queue.trials)?.serve(body, try_out).await.map(Json)
}

fn enter(arrival: Arrival) -> Result<Receipt, Refusal> {
    let Arrival { host, league, entrant, token, arrived_at, upload } = arrival;
    league.check_deadline_at(arrived_at)?;
    let (entry, findings) = upload.into_entry()?;
    let entry = Arc::new(entry);
    let verdict =
        Verdict::of(&play(host, Job::trial(league.rules(), &entrant.name, entry.clone())?)?);
    let version = league.add_upload(token, &entry, &verdict)?.number;
    host.ladder.wake();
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
        None => "you have no bot that plays yet".to_owned(),
    };
    format!("version {version} is stored, but it cannot play, so {outcome}. Your bot {problem}")
}

fn try_out(arrival: Arrival) -> Result<Value, Refusal> {
    let game = arrival.league.rules().setup.game;
    let opponent = arrival.upload.opponent.as_deref().unwrap_or(game.default_opponent());
    let opponent = Side::house(game, opponent)?;
    play_trial(arrival, opponent)
}

/// Plays the upload in one whole match, and keeps it as the entrant's newest trial.
pub(super) fn play_trial(arrival: Arrival, opponent: Side) -> Result<Value, Refusal> {
    let Arrival { host, league, entrant, upload, .. } = arrival;
    let own = Side { name: entrant.name.clone(), entry: Arc::new(upload.into_entry()?.0) };
    let seed = getrandom::u64().map_err(Refusal::hosts_fault)? & MAX_SEED;
    let mut outcome = play(host, Job::against(league.rules(), own, opponent, seed)?)?;
    // The opponent may be another entrant, whose log is private.
    outcome.notes.truncate(1);
    let rivals_fault = outcome.forfeits.iter().skip(1).flatten().map(|it| it.fault).next();
    if let (None, Some(fault)) = (&outcome.result, rivals_fault) {
        return Err(Refusal::unacceptable(format!("your rival's bot {fault}")));
    }
    let path = trial_path(league, entrant.id);
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Refusal::hosts_fault)?;
    outcome.save(&path)?;
    Ok(json!({
        "recording": trial_name(entrant.id),
        "result": outcome.result,
        "forfeit": forfeit_in(&outcome),
        "rivals_forfeit": rivals_fault.map(|fault| format!("your rival's bot {fault}")),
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
