//! Reads what a spell of load did to a server.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::time::{Duration, Instant};

use crate::client_socket::connect_with_tls;
use crate::crowd::Crowd;
use crate::lateness::Lateness;
use crate::server::Server;
use botliga_test_support::cpu::cpu_time;

/// What the clients and the system saw during one spell.
pub struct Spell {
    pub rooms: usize,
    pub ticks: u64,
    pub cpu_us_a_tick: f64,
    pub peak_memory_mb: f64,
    pub lateness: Lateness,
    pub duration: Duration,
}

impl Spell {
    pub fn run(server: &Server, crowd: &mut Crowd, seconds: u64) -> anyhow::Result<Self> {
        crowd.take_arrivals();
        let (started_at, cpu_before) = (Instant::now(), cpu_time(server.id())?);
        crowd.run(Duration::from_secs(seconds))?;
        let (duration, cpu) = (started_at.elapsed(), cpu_time(server.id())? - cpu_before);
        let arrivals = crowd.take_arrivals();
        let ticks = arrivals.iter().map(|room| room.len() as u64).sum();
        anyhow::ensure!(ticks > 0, "no tick came; refusals: {:?}", crowd.refusals.first());
        Ok(Self {
            rooms: arrivals.len(),
            ticks,
            cpu_us_a_tick: cpu.as_secs_f64() * 1e6 / ticks as f64,
            peak_memory_mb: server.memory_mb("VmHWM")?,
            lateness: Lateness::of(&arrivals),
            duration,
        })
    }

    pub fn ticks_a_second(&self) -> f64 {
        self.ticks as f64 / self.duration.as_secs_f64()
    }
}

/// The server's `/metrics` at one moment.
pub struct Metrics(String);

impl Metrics {
    pub fn of(server: &Server) -> anyhow::Result<Self> {
        match &server.tls {
            Some(tls) => Self::ask(connect_with_tls(Ipv4Addr::LOCALHOST, &server.address, tls)?),
            None => Self::ask(TcpStream::connect(&server.address)?),
        }
    }

    fn ask(mut stream: impl Read + Write) -> anyhow::Result<Self> {
        let mut text = String::new();
        stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n")?;
        stream.read_to_string(&mut text)?;
        Ok(Self(text))
    }

    /// Of all series whose names begin with `start`.
    pub fn sum(&self, start: &str) -> f64 {
        let lines = self.0.lines().filter(|line| line.starts_with(start));
        lines.filter_map(|line| line.rsplit(' ').next()?.parse::<f64>().ok()).sum()
    }

    /// The server's own account, from the start of its matches.
    pub fn answers(&self) -> String {
        let count = |outcome| self.sum(&format!("botliga_answers_total{{outcome=\"{outcome}\""));
        let (all, missed, late) =
            (self.sum("botliga_answers_total"), count("missed"), count("late"));
        format!(
            "of {all} actions {missed} were missed ({:.4}%) and {late} late",
            100.0 * missed / all
        )
    }

    /// The share of turns since `earlier` that the server played within 10 ms of their time.
    pub fn percent_on_time_since(&self, earlier: &Self) -> f64 {
        let [on_time, all] = ["bucket{le=\"0.01\"}", "count"].map(|series| {
            let name = format!("botliga_tick_lateness_seconds_{series}");
            self.sum(&name) - earlier.sum(&name)
        });
        100.0 * on_time / all
    }
}
