//! A real server on loopback, for as long as a benchmark needs it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::Context;

pub struct Server {
    pub process: Child,
    pub address: String,
}

impl Server {
    pub fn start(arguments: &[&str]) -> anyhow::Result<Self> {
        let mut process = Command::new(env!("CARGO_BIN_EXE_botliga-server"))
            .args(["--bind", "127.0.0.1", "--port", "0"])
            .args(arguments)
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let mut first_line = String::new();
        BufReader::new(process.stdout.as_mut().context("no stdout")?).read_line(&mut first_line)?;
        let address =
            first_line.trim().strip_prefix("listening on ").context("the server did not start")?;
        Ok(Self { address: address.to_owned(), process })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
