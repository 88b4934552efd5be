//! Runs a program to its end under a meter: a build, or a check of the host.

use std::io;
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};

use botliga_bots::{Invocation, ProcessGroup, compiler_message};
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::process::Command;

use crate::error::Result;
use crate::{Breach, SandboxError};
use crate::{Meter, SLICE};

const MAX_STDERR_BYTES: usize = 64 * 1024;

/// A program that has not started yet.
pub struct MeteredCommand {
    /// What to run.
    pub invocation: Invocation,
    /// Its limits.
    pub meter: Meter,
    /// How much output is kept. One byte more is kept, to show that there was more.
    pub max_stdout_bytes: usize,
}

/// A program that has ended.
pub struct Finished {
    /// How it exited, or why it was killed.
    pub ending: Result<ExitStatus, Breach>,
    /// The start of its output.
    pub stdout: Vec<u8>,
    /// The start of its errors.
    pub stderr: Vec<u8>,
}

impl MeteredCommand {
    /// Runs it until it ends or passes a limit, or until `stop` is set.
    pub fn run(self, stop: &AtomicBool) -> Result<Finished> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(self.supervise(stop))
    }

    async fn supervise(mut self, stop: &AtomicBool) -> Result<Finished> {
        let mut command = Command::from(self.meter.attach(self.invocation)?.command());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = ProcessGroup::spawn(command.kill_on_drop(true))?;
        let (process, pipes) = (child.id(), (child.stdout.take(), child.stderr.take()));
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let exit = async {
            let (status, ..) = tokio::try_join!(
                child.wait(),
                drain(pipes.0, self.max_stdout_bytes + 1, &mut stdout),
                drain(pipes.1, MAX_STDERR_BYTES, &mut stderr),
            )?;
            Ok(Ok(status))
        };
        let metering = async {
            while !stop.load(Ordering::Relaxed) {
                tokio::time::sleep(SLICE).await;
                if let Err(breach) = self.meter.check(process, true) {
                    return Ok(Err(breach));
                }
            }
            Err(SandboxError::Stopped)
        };
        let ending = tokio::select! {
            ending = exit => ending,
            ending = metering => ending,
        };
        group.close().await;
        let _ = child.kill().await;
        let ending = self.meter.check_memory_kill().and(ending?);
        Ok(Finished { ending, stdout, stderr })
    }
}

impl Finished {
    /// What went wrong, unless nothing did.
    pub fn complaint(&self) -> Option<String> {
        let printed = compiler_message(&self.stderr);
        match &self.ending {
            Ok(status) if status.success() => None,
            Ok(status) if printed.is_empty() => Some(format!("it ended with {status}")),
            Ok(_) => Some(printed),
            Err(breach) => Some(format!("it {breach}\n{printed}").trim_end().to_owned()),
        }
    }
}

async fn drain(
    stream: Option<impl AsyncRead + Unpin>,
    most_bytes: usize,
    kept: &mut Vec<u8>,
) -> io::Result<()> {
    let Some(mut stream) = stream else { return Ok(()) };
    (&mut stream).take(most_bytes as u64).read_to_end(kept).await?;
    tokio::io::copy(&mut stream, &mut tokio::io::sink()).await.map(drop)
}
