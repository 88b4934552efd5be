//! A league on the web: its pages' facts, its uploads, its ladder and its cups.

mod allowance;
mod bot_page;
mod cache;
mod challenges;
mod cup_page;
mod importing;
mod marks;
mod organising;
mod overview;
mod paging;
mod replays;
mod searching;
mod signing_up;
mod uploads;
mod work;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::routing::{get, post};
use axum::{Json, Router};
use botliga_league::{
    CupScheduler, Entrant, EntrantId, LadderService, League, LeagueError, LocalExecutor,
};
use botliga_sandbox::Sandbox;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::Semaphore;

pub use botliga_bots::Upload;
pub use botliga_league::Schedule;
pub(crate) use replays::Replay;
pub use uploads::Receipt;

use crate::Gateway;
use crate::refusal::Refusal;

/// Each takes a thread while the database is read.
const MAX_QUERIES: usize = 2;

type Answer = Result<Json<Value>, Refusal>;

/// What serves one league.
pub struct LeagueHost {
    /// In the season in which the server started. [`LeagueHost::league`] gives the current one.
    opened: League,
    sandbox: Sandbox,
    cup_scheduler: CupScheduler,
    ladder: LadderService,
    /// For the ladder and challenges, which play the same versions again and again.
    lasting_executor: LocalExecutor,
    upload_queue: uploads::UploadQueue,
    careers: overview::CareersCache,
    last_shown_cup: cup_page::CupCache,
    work: work::WorkState,
    queries: Arc<Semaphore>,
    stop: Arc<AtomicBool>,
}

/// Dropping it stops the league's bots. A cup that was on goes on when the league is next served.
pub struct LeagueGuard {
    host: Arc<LeagueHost>,
    threads: Vec<JoinHandle<()>>,
}

impl LeagueHost {
    /// No match is played until [`LeagueHost::start`] is called.
    pub fn new(league: League, sandbox: Sandbox, schedule: Schedule) -> Arc<Self> {
        let (sandbox, stop) = (sandbox.hiding(league.folder()), Arc::default());
        Arc::new(Self {
            cup_scheduler: CupScheduler::new(league.clone(), schedule),
            ladder: LadderService::new(league.clone()),
            lasting_executor: background_executor(&sandbox, &stop).with_jobs(1),
            upload_queue: Default::default(),
            careers: Default::default(),
            last_shown_cup: Default::default(),
            queries: Arc::new(Semaphore::new(MAX_QUERIES)),
            work: Default::default(),
            opened: league,
            sandbox,
            stop,
        })
    }

    /// Starts playing the ladder, and each cup that is due.
    pub fn start(self: &Arc<Self>) -> io::Result<LeagueGuard> {
        let mut guard = LeagueGuard { host: self.clone(), threads: Vec::new() };
        for (name, run) in [("cups", Self::run_cups as fn(&Self)), ("ladder", Self::run_ladder)] {
            let host = self.clone();
            guard.threads.push(thread::Builder::new().name(name.into()).spawn(move || run(&host))?);
        }
        Ok(guard)
    }

    /// Runs `query` where it may block, with the league in its current season.
    pub(crate) async fn ask<T: Send + 'static>(
        self: &Arc<Self>,
        query: impl FnOnce(&Self, &League) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let host = self.clone();
        crate::in_turn(self.queries.clone(), move || query(&host, &host.league()?)).await
    }

    /// The league in its current season. It reads the database.
    pub(crate) fn league(&self) -> Result<League, LeagueError> {
        self.opened.in_season(None)
    }

    fn run_cups(&self) {
        self.cup_scheduler.run(&self.stop, || self.executor());
    }

    fn run_ladder(&self) {
        self.ladder.run(self.executor().matches_at_once(), &self.stop, &self.lasting_executor);
    }

    /// A new one, whose builds are removed with it.
    fn executor(&self) -> LocalExecutor {
        background_executor(&self.sandbox, &self.stop)
    }
}

fn background_executor(sandbox: &Sandbox, stop: &Arc<AtomicBool>) -> LocalExecutor {
    LocalExecutor::new(sandbox.clone()).in_background().stopped_by(stop.clone())
}

impl Drop for LeagueGuard {
    fn drop(&mut self) {
        self.host.stop.store(true, Ordering::Relaxed);
        self.host.cup_scheduler.wake();
        self.host.ladder.wake();
        for thread in self.threads.drain(..) {
            let _ = thread.join();
        }
    }
}

pub(crate) fn describe_league(league: &League) -> Value {
    let setup = &league.rules().setup;
    json!({
        "game": setup.game,
        "variant": setup.variant,
        "rules": setup.rules_version(),
        "house_bots": setup.game.house_bots(),
    })
}

pub(crate) fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/", get(overview::overview))
        .route("/ladder", get(overview::ladder))
        .merge(work::routes())
        .route("/entrant", get(overview::own_entrant))
        .route("/bots/{id}", get(bot_page::bot))
        .route("/bots/{id}/versions/{version}", get(bot_page::source))
        .route("/bots/{id}/versions/{version}/choose", post(bot_page::choose_version))
        .route("/cups/{cup}", get(cup_page::first_page))
        .route("/cups/{cup}/pages/{rows}/{columns}", get(cup_page::page))
        .route("/matches", get(searching::matches))
        .route("/matches.zip", get(searching::recordings_zip))
        .route("/replays/{name}", get(searching::match_of_replay))
        .route("/entries", post(uploads::submit))
        .route("/trials", post(uploads::trial))
        .route("/challenges", post(challenges::challenge))
        .route("/join-links", post(signing_up::invitation))
        .route("/sign-ups", post(signing_up::sign_up))
        .route("/team-link", post(signing_up::new_team_link))
        .route("/bots/{id}/team-mates/{mate}/remove", post(signing_up::remove_team_mate))
        .route("/entrants", get(organising::entrants))
        .route("/options", post(organising::change_options))
        .route("/join-link", post(organising::change_join_link))
        .route("/seasons", post(organising::start_season))
        .route("/cups", post(organising::start_cup))
        .route("/imports", get(importing::state).post(importing::start))
        .route("/invitations", post(organising::invite))
        .route("/bots/{id}/revoke", post(organising::revoke))
        .route("/bots/{id}/retire", post(organising::retire))
}

fn entrant_with_id(league: &League, id: EntrantId) -> Result<Entrant, Refusal> {
    league.entrant(id)?.ok_or(Refusal::missing("there is no such bot"))
}

/// The part of a request's address after `?`.
struct Query<T>(T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Query<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Refusal> {
        let query = serde_urlencoded::from_str(parts.uri.query().unwrap_or_default());
        query
            .map(Self)
            .map_err(|cause| Refusal::unacceptable(format!("this address is wrong: {cause}")))
    }
}

/// The server's league, for a route that needs one.
struct Hosted(Arc<LeagueHost>);

impl FromRequestParts<Arc<Gateway>> for Hosted {
    type Rejection = Refusal;

    async fn from_request_parts(_: &mut Parts, gateway: &Arc<Gateway>) -> Result<Self, Refusal> {
        let missing = Refusal::missing("this server has no league; it needs --league DIR");
        gateway.site.league.clone().map(Self).ok_or(missing)
    }
}

impl From<LeagueError> for Refusal {
    fn from(error: LeagueError) -> Self {
        match error {
            LeagueError::Stopped => {
                Self::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping")
            }
            LeagueError::TokenReplaced => Self::new(StatusCode::UNAUTHORIZED, error.to_string()),
            LeagueError::CupRunning => Self::new(StatusCode::CONFLICT, error.to_string()),
            // Such as a language that the host lacks, which an entrant can work around.
            LeagueError::Host(cause) => {
                tracing::error!("{cause}");
                Self::new(StatusCode::SERVICE_UNAVAILABLE, format!("the host is at fault: {cause}"))
            }
            _ if error.is_callers_fault() => Self::unacceptable(error.to_string()),
            _ => Self::hosts_fault(error),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
