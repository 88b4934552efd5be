//! An entrant's bot on its way in, to be tried or entered, and the limits on that.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::{Body, Bytes, HttpBody, to_bytes};
use axum::http::StatusCode;
use base64::prelude::{BASE64_STANDARD, Engine};
use botliga_games::MAX_SEED;
use botliga_games::text::{plain, quoted};
use botliga_league::{Entrant, EntrantId, Entry, Fault, Job, MAX_ENTRY_BYTES};
use botliga_league::{Outcome, Side};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::allowance::Allowance;
use super::replays::{trial_name, trial_path};
use super::{Hosted, LeagueHost, lock};
use crate::refusal::Refusal;
use crate::visitor::Visitor;

/// The largest entry in base64, with its names.
const MAX_UPLOAD_BYTES: usize = MAX_ENTRY_BYTES / 2 * 3;
const UPLOAD_PATIENCE: Duration = Duration::from_secs(60);
/// Each holds a connection and its body while it waits for a core.
const MAX_UPLOADS_AT_ONCE: usize = 64;
const TRIALS: (usize, Duration) = (12, Duration::from_secs(60));
const SUBMISSIONS: (usize, Duration) = (10, Duration::from_secs(600));
/// A submission plays this long, to show that it builds and answers.
const CHECK_TURNS: u32 = 20;

/// An entry as JSON.
#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Upload {
    /// Texts by their paths.
    files: BTreeMap<String, String>,
    base64_files: BTreeMap<String, String>,
    house_bot: Option<String>,
    /// The house bot that a trial plays.
    #[serde(skip_serializing)]
    opponent: Option<String>,
}

/// The answer to a submission.
#[derive(Deserialize, Serialize)]
pub struct Receipt {
    /// The entrant.
    pub id: EntrantId,
    /// The entrant's name.
    pub name: String,
    /// The number of the version that was stored.
    pub version: u32,
    /// How it forfeited its first turns, if it did.
    pub warning: Option<String>,
}

impl Upload {
    /// The upload that holds `entry`'s files.
    pub fn of(entry: &Entry) -> Self {
        let mut upload = Self { house_bot: entry.house_bot().map(String::from), ..Self::default() };
        for (name, content) in entry.files() {
            match str::from_utf8(content).ok().filter(|text| is_short_in_json(text)) {
                Some(text) => upload.files.insert(name.clone(), text.to_owned()),
                None => upload.base64_files.insert(name.clone(), BASE64_STANDARD.encode(content)),
            };
        }
        upload
    }

    fn parse(body: &[u8]) -> Result<Self, Refusal> {
        serde_json::from_slice(body).map_err(|cause| {
            Refusal::unacceptable(format!("this is no upload: {}", plain(&cause.to_string(), 200)))
        })
    }

    fn into_entry(self) -> Result<Entry, Refusal> {
        if self.house_bot.is_some() {
            return Err(Refusal::unacceptable(
                "only the organiser can enter a house bot; send a bot of your own".into(),
            ));
        }
        let mut files: Vec<_> =
            self.files.into_iter().map(|(name, text)| (name, text.into())).collect();
        for (name, encoded) in self.base64_files {
            let problem = |_| Refusal::unacceptable(format!("{} is not in base64", quoted(&name)));
            let content = BASE64_STANDARD.decode(encoded).map_err(problem)?;
            files.push((name, content));
        }
        Ok(Entry::from_files(files)?)
    }
}

/// Whether its escapes leave it no longer than base64, so that any entry fits in an upload.
fn is_short_in_json(text: &str) -> bool {
    json!(text).to_string().len() <= text.len() / 3 * 4 + 100
}

/// Where uploads wait their turn.
pub(super) struct UploadQueue {
    trials: Mutex<Allowance>,
    submissions: Mutex<Allowance>,
    /// Those who have an upload in hand.
    busy: Mutex<HashSet<EntrantId>>,
    cores: Arc<Semaphore>,
}

impl Default for UploadQueue {
    fn default() -> Self {
        let allowance = |(times, window)| Mutex::new(Allowance::new(times, window));
        let cores = thread::available_parallelism().map_or(1, usize::from);
        Self {
            trials: allowance(TRIALS),
            submissions: allowance(SUBMISSIONS),
            busy: Mutex::default(),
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

    /// The body is read only now, so that nobody without a ticket can make us hold one.
    async fn serve<T: Send + 'static>(
        self,
        body: Body,
        work: fn(&LeagueHost, &Entrant, Upload) -> Result<T, Refusal>,
    ) -> Result<Json<T>, Refusal> {
        let body = receive(body).await?;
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

async fn receive(body: Body) -> Result<Bytes, Refusal> {
    let limit_mb = MAX_UPLOAD_BYTES >> 20;
    let too_large = format!("an upload must come whole, and have at most {limit_mb} MB");
    let too_large = Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, too_large);
    if body.size_hint().lower() > MAX_UPLOAD_BYTES as u64 {
        return Err(too_large);
    }
    let received = timeout(UPLOAD_PATIENCE, to_bytes(body, MAX_UPLOAD_BYTES)).await;
    let too_slow = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the upload took over a minute");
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
    let entry = Arc::new(upload.into_entry()?);
    let outcome = play(host, entrant, entry.clone(), "idle", Some(CHECK_TURNS))?;
    // The organiser may have shut them out during the build, and adding would bring them back.
    if !host.entrant(entrant.id)?.has_token {
        return Err(Refusal::new(StatusCode::UNAUTHORIZED, "your token has been revoked"));
    }
    let version = host.league.add(&entrant.name, &entry)?.number;
    host.standings.forget();
    tracing::info!("{} entered version {version}", entrant.name);
    Ok(Receipt {
        id: entrant.id,
        name: entrant.name.clone(),
        version,
        warning: forfeit_in(&outcome),
    })
}

fn try_out(host: &LeagueHost, entrant: &Entrant, mut upload: Upload) -> Result<Value, Refusal> {
    let usual = host.league.rules().setup.game.default_opponent();
    let opponent = upload.opponent.take().unwrap_or_else(|| usual.to_owned());
    let entry = Arc::new(upload.into_entry()?);
    let outcome = play(host, entrant, entry, &opponent, None)?;
    let path = trial_path(&host.league, entrant.id);
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(Refusal::hosts_fault)?;
    outcome.save(&path)?;
    Ok(json!({
        "recording": trial_name(entrant.id),
        "result": outcome.result,
        "forfeit": forfeit_in(&outcome),
    }))
}

/// The entry is side 0. One that does not build is refused.
fn play(
    host: &LeagueHost,
    entrant: &Entrant,
    entry: Arc<Entry>,
    house_bot: &str,
    turn_limit: Option<u32>,
) -> Result<Outcome, Refusal> {
    let rules = host.league.rules().clone();
    let sides =
        vec![Side { name: entrant.name.clone(), entry }, Side::house(rules.setup.game, house_bot)?];
    let seed = getrandom::u64().map_err(Refusal::hosts_fault)? & MAX_SEED;
    let outcome = host.executor().trial(Job { rules, seed, sides, turn_limit })?;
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
