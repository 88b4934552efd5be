//! Answers a bot's `simulate` lines, on other threads so that no other seat waits.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use botliga_games::{Observation, SimulateError, SimulateReply, Simulator, json};
use cpu_time::ThreadTime;

use crate::log::Log;

/// The longest line that is read as a request.
pub const MAX_REQUEST_BYTES: usize = 1 << 20;

/// What one seat's simulations have cost.
#[derive(Clone, Copy, Debug, Default)]
pub struct SimulationUse {
    /// The CPU time of those that have finished.
    pub cpu_time: Duration,
    /// One is running now, so the bot is waiting for us.
    pub is_running: bool,
}

/// A seat's [`SimulationUse`], which its process adds to and its owner reads.
#[derive(Clone, Default)]
pub(crate) struct SimulationMeter(Arc<Mutex<SimulationUse>>);

impl SimulationMeter {
    pub fn lock(&self) -> MutexGuard<'_, SimulationUse> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Whether a bot's line is a request. It looks only at the start, so the line may be unfinished.
pub(crate) fn is_request(line: &[u8]) -> bool {
    line.strip_prefix(b"{").is_some_and(|rest| rest.trim_ascii_start().starts_with(b"\"simulate\""))
}

/// The simulations of one seat on one turn.
pub(crate) struct TurnSimulations {
    observation: Observation,
    /// It is made for the first request.
    simulator: Option<Result<Simulator, SimulateError>>,
}

impl TurnSimulations {
    pub fn new(observation: Observation) -> Box<Self> {
        Box::new(Self { observation, simulator: None })
    }

    /// Returns itself for the next request, and the line that the bot is to read.
    pub async fn answer(
        mut self: Box<Self>,
        request: String,
        meter: &SimulationMeter,
        log: &Log,
    ) -> (Box<Self>, Vec<u8>) {
        meter.lock().is_running = true;
        let work = tokio::task::spawn_blocking(move || {
            let started = ThreadTime::now();
            let mut warnings = Vec::new();
            let reply = self.reply_to(&request, &mut warnings);
            warnings.extend(reply.error.iter().map(|error| format!("cannot simulate: {error}")));
            let mut line = serde_json::to_vec(&reply).expect("a reply has a JSON form");
            line.push(b'\n');
            drop(reply);
            (self, line, warnings, started.elapsed())
        });
        // A panic in the game goes on in the match, which reports it.
        let (simulations, line, warnings, cpu_time) =
            work.await.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
        warnings.iter().for_each(|warning| log.warn(warning));
        let mut used = meter.lock();
        *used = SimulationUse { cpu_time: used.cpu_time + cpu_time, is_running: false };
        (simulations, line)
    }

    fn reply_to(&mut self, request: &str, warnings: &mut Vec<String>) -> SimulateReply {
        if request.len() >= MAX_REQUEST_BYTES {
            let limit_mb = MAX_REQUEST_BYTES >> 20;
            return SimulateReply::refusal(format!(
                "the line is longer than the limit of {limit_mb} MB"
            ));
        }
        let simulator = self.simulator.get_or_insert_with(|| Simulator::new(&self.observation));
        match (json::parse(request), simulator) {
            (Err(error), _) => SimulateReply::refusal(error.without_position()),
            (_, Err(error)) => SimulateReply::refusal(error),
            (Ok(request), Ok(simulator)) => simulator.answer(&request, warnings),
        }
    }
}
