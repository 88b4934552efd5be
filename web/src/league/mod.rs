//! A league on the web: its pages' facts, its uploads and its weekly cup.

mod allowance;
mod cache;
mod cup_page;
mod importing;
mod organising;
mod pages;
mod replays;
mod uploads;

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use axum::Router;
use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::routing::{get, post};
use botliga_league::{CupScheduler, League, LeagueError, LocalExecutor};
use botliga_sandbox::Sandbox;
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

/// What serves one league.
pub struct LeagueHost {
    pub(crate) league: League,
    sandbox: Sandbox,
    cup_scheduler: CupScheduler,
    upload_queue: uploads::UploadQueue,
    standings: pages::StandingsCache,
    last_shown_cup: cup_page::CupCache,
    queries: Arc<Semaphore>,
    stop: Arc<AtomicBool>,
}

/// Dropping it stops the league's bots. A cup that was on goes on when the league is next served.
pub struct LeagueGuard {
    host: Arc<LeagueHost>,
    cups: Option<JoinHandle<()>>,
}

impl LeagueHost {
    /// No cup is played until [`LeagueHost::start`] is called.
    pub fn new(league: League, sandbox: Sandbox, schedule: Schedule) -> Arc<Self> {
        let (upload_queue, standings, last_shown_cup, stop) = Default::default();
        let cup_scheduler = CupScheduler::new(league.clone(), schedule);
        let sandbox = sandbox.hiding(league.folder());
        let queries = Arc::new(Semaphore::new(MAX_QUERIES));
        Arc::new(Self {
            league,
            sandbox,
            cup_scheduler,
            upload_queue,
            standings,
            last_shown_cup,
            queries,
            stop,
        })
    }

    /// Starts running each cup that is due.
    pub fn start(self: &Arc<Self>) -> io::Result<LeagueGuard> {
        let host = self.clone();
        let cups = thread::Builder::new().name("cups".into()).spawn(move || host.run_cups())?;
        Ok(LeagueGuard { host: self.clone(), cups: Some(cups) })
    }

    pub(crate) fn describe(&self) -> Value {
        let setup = &self.league.rules().setup;
        json!({
            "game": setup.game,
            "variant": setup.variant,
            "rules": setup.rules_version(),
            "house_bots": setup.game.house_bots(),
        })
    }

    /// Runs `query` where it may block.
    pub(crate) async fn ask<T: Send + 'static>(
        self: &Arc<Self>,
        query: impl FnOnce(&Self) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let host = self.clone();
        crate::in_turn(self.queries.clone(), move || query(&host)).await
    }

    fn run_cups(&self) {
        self.cup_scheduler.run(&self.stop, || self.executor(), || self.standings.forget());
    }

    /// A new one each time, since an executor keeps all that it has built.
    fn executor(&self) -> LocalExecutor {
        LocalExecutor::new(self.sandbox.clone()).in_background().stopped_by(self.stop.clone())
    }
}

impl Drop for LeagueGuard {
    fn drop(&mut self) {
        self.host.stop.store(true, Ordering::Relaxed);
        self.host.cup_scheduler.wake();
        let _ = self.cups.take().map(JoinHandle::join);
    }
}

pub(crate) fn routes() -> Router<Arc<Gateway>> {
    Router::new()
        .route("/", get(pages::overview))
        .route("/entrant", get(pages::own_entrant))
        .route("/bots/{id}", get(pages::bot))
        .route("/bots/{id}/versions/{version}", get(pages::source))
        .route("/cups/{cup}", get(cup_page::first_page))
        .route("/cups/{cup}/pages/{rows}/{columns}", get(cup_page::page))
        .route("/cups/{cup}/matches/{number}", get(pages::played_match))
        .route("/entries", post(uploads::submit))
        .route("/trials", post(uploads::trial))
        .route("/cups", post(organising::start_cup))
        .route("/imports", get(importing::state).post(importing::start))
        .route("/invitations", post(organising::invite))
        .route("/bots/{id}/revoke", post(organising::revoke))
        .route("/bots/{id}/retire", post(organising::retire))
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
