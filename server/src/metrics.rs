//! What the server counts about itself, for `/metrics` and `/healthz`.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use botliga_games::Answer;
use prometheus::core::Collector;
use prometheus::{Counter, Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, Opts};
use prometheus::{Registry, TextEncoder};

const LATENESS_BUCKETS_S: [f64; 8] = [0.001, 0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 1.0];
/// The event loop runs at least this often, even with nothing to do.
pub(crate) const HEARTBEAT_GAP: Duration = Duration::from_secs(1);
const MISSED_HEARTBEATS_WHEN_STUCK: u32 = 5;

/// Why a datagram was dropped.
#[derive(Clone, Copy)]
pub(crate) enum Dropped {
    Malformed,
    NoSession,
    OverQuota,
    Unsent,
}

/// A server's counters and gauges. Every clone shows the same figures, on any thread.
#[derive(Clone)]
pub struct Metrics {
    registry: Registry,
    last_heartbeat_at: Arc<Mutex<Instant>>,
    answers: [IntCounter; 4],
    dropped: [IntCounter; 4],
    pub(crate) tick_lateness_s: Histogram,
    pub(crate) busy_s: Counter,
    pub(crate) turns: IntCounter,
    pub(crate) matches: IntCounter,
    pub(crate) received: IntCounter,
    pub(crate) sent: IntCounter,
    pub(crate) refusals: IntCounter,
    pub(crate) failed_recordings: IntCounter,
    pub(crate) sessions: IntGauge,
    pub(crate) rooms: IntGauge,
}

impl Metrics {
    pub(crate) fn new(now: Instant) -> Self {
        let registry = Registry::new();
        let counter = |name, help| register(&registry, IntCounter::new(name, help));
        let gauge = |name, help| register(&registry, IntGauge::new(name, help));
        let counters = |name, help, label, values: [&str; 4]| {
            let family = register(&registry, IntCounterVec::new(Opts::new(name, help), &[label]));
            values.map(|value| family.with_label_values(&[value]))
        };
        let lateness = HistogramOpts::new(
            "botliga_tick_lateness_seconds",
            "How long after its time a turn on the clock was played.",
        );
        let lateness = Histogram::with_opts(lateness.buckets(LATENESS_BUCKETS_S.into()));
        let busy =
            Counter::new("botliga_busy_seconds_total", "Time that the rooms' thread worked.");
        Self {
            last_heartbeat_at: Arc::new(Mutex::new(now)),
            answers: counters(
                "botliga_answers_total",
                "Turns of seats that a player drove, by what came of them.",
                "outcome",
                ["on_time", "late", "invalid", "missed"],
            ),
            dropped: counters(
                "botliga_datagrams_dropped_total",
                "Datagrams that came to nothing.",
                "reason",
                ["malformed", "no_session", "over_quota", "unsent"],
            ),
            tick_lateness_s: register(&registry, lateness),
            busy_s: register(&registry, busy),
            turns: counter("botliga_turns_total", "Turns played, in all rooms."),
            matches: counter("botliga_matches_total", "Matches ended."),
            received: counter("botliga_datagrams_received_total", "Messages from clients."),
            sent: counter("botliga_datagrams_sent_total", "Messages for clients."),
            refusals: counter("botliga_joins_refused_total", "Joins that got an error."),
            failed_recordings: counter(
                "botliga_recordings_failed_total",
                "Recordings that stopped before their matches.",
            ),
            sessions: gauge("botliga_sessions", "Players and viewers."),
            rooms: gauge("botliga_rooms", "Rooms, empty ones too."),
            registry,
        }
    }

    /// In Prometheus's text format.
    pub fn to_text(&self) -> String {
        TextEncoder::new().encode_to_string(&self.registry.gather()).unwrap_or_default()
    }

    /// Whether the loop that plays the turns is still running.
    pub fn is_healthy(&self, now: Instant) -> bool {
        let last_heartbeat_at =
            *self.last_heartbeat_at.lock().unwrap_or_else(PoisonError::into_inner);
        now < last_heartbeat_at + HEARTBEAT_GAP * MISSED_HEARTBEATS_WHEN_STUCK
    }

    pub(crate) fn heartbeat(&self, now: Instant) {
        // Never waits for a reader. The next heartbeat will do.
        if let Ok(mut last_heartbeat_at) = self.last_heartbeat_at.try_lock() {
            *last_heartbeat_at = now;
        }
    }

    pub(crate) fn count_answer(&self, answer: &Answer) {
        let [on_time, late, invalid, missed] = &self.answers;
        match answer {
            Answer::OnTime(_) => on_time.inc(),
            Answer::Late(_) => late.inc(),
            Answer::Invalid => invalid.inc(),
            Answer::Missed => missed.inc(),
            Answer::Vacant => {}
        }
    }

    pub(crate) fn dropped(&self, reason: Dropped) -> &IntCounter {
        &self.dropped[reason as usize]
    }

    pub(crate) fn dropped_in_all(&self) -> u64 {
        self.dropped.iter().map(IntCounter::get).sum()
    }
}

fn register<M: Collector + Clone + 'static>(registry: &Registry, made: prometheus::Result<M>) -> M {
    let metric = made.expect("our metrics have valid names");
    registry.register(Box::new(metric.clone())).expect("our metrics have distinct names");
    metric
}
