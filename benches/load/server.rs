//! A real server on loopback, on a core of its own, for as long as a trial needs it.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;

use anyhow::Context;
use botliga_test_support::certificates::Authority;
use nix::sched::{CpuSet, sched_setaffinity};
use nix::unistd::Pid;

use crate::floor;

pub struct Server {
    process: Child,
    log: File,
    pub address: String,
    /// What its clients need, if it speaks TLS.
    pub tls: Option<Arc<rustls::ClientConfig>>,
}

impl Server {
    /// `arguments` are split at spaces.
    pub fn start(arguments: &str) -> anyhow::Result<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_botliga-server"));
        Self::of(
            command.args(["--bind", "127.0.0.1", "--port", "0"]).args(arguments.split_whitespace()),
        )
    }

    /// A server that takes only TLS. Its certificate is written into `folder`.
    pub fn with_tls(folder: &std::path::Path) -> anyhow::Result<Self> {
        Authority::for_loopback(folder);
        let place = folder.display();
        let files = format!("--tls-cert {place}/cert.pem --tls-key {place}/key.pem");
        let mut server = Self::start(&format!("{files} --set udp=false"))?;
        server.tls = Some(botliga_client::tls_config(Some(&folder.join("ca.pem")))?);
        Ok(server)
    }

    pub fn floor(pace: &str) -> anyhow::Result<Self> {
        Self::of(Command::new(std::env::current_exe()?).args([floor::ROLE, pace]))
    }

    pub fn id(&self) -> u32 {
        self.process.id()
    }

    pub fn log_bytes(&self) -> anyhow::Result<u64> {
        Ok(self.log.metadata()?.len())
    }

    /// `field` is `VmRSS` for the present, or `VmHWM` for the peak.
    pub fn memory_mb(&self, field: &str) -> anyhow::Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id()))?;
        let line = status.lines().find(|line| line.starts_with(field));
        let kilobytes =
            line.and_then(|line| line.split_whitespace().nth(1)).context("no memory")?;
        Ok(kilobytes.parse::<f64>()? / 1024.0)
    }

    fn of(command: &mut Command) -> anyhow::Result<Self> {
        let log = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(log.try_clone()?);
        // A child keeps the core that its parent had.
        move_to_core(0)?;
        let mut server = Self { process: command.spawn()?, log, address: String::new(), tls: None };
        move_to_core(1)?;

        let (stdout, mut first_line) = (server.process.stdout.as_mut(), String::new());
        BufReader::new(stdout.context("no stdout")?).read_line(&mut first_line)?;
        let address = first_line.trim().strip_prefix("listening on ");
        server.address = address.context("the server did not start")?.to_owned();
        Ok(server)
    }
}

impl Drop for Server {
    /// With SIGKILL.
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn move_to_core(core: usize) -> nix::Result<()> {
    let mut cores = CpuSet::new();
    cores.set(core)?;
    sched_setaffinity(Pid::from_raw(0), &cores)
}
