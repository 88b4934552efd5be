//! `botliga replay`.

use std::path::PathBuf;

use anyhow::anyhow;
use botliga_terminal::{ReplayBuffer, Screen};

use super::until_stopped;

/// Replay a recording, in the terminal or a browser
#[derive(clap::Args)]
#[command(after_help = "Example: botliga replay saved0")]
pub struct Arguments {
    /// A recording of Botliga's or of Tao of Soccer's
    file: PathBuf,
    /// Start paused at this turn
    #[arg(long, value_name = "N")]
    turn: Option<u64>,
    /// Show it in a browser, until Ctrl-C
    #[arg(long)]
    web: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let replay_buffer = ReplayBuffer::open(&self.file)
            .map_err(|error| anyhow!("{} {error}", self.file.display()))?;
        if self.web {
            return crate::page::serve_replay(&self.file, self.turn, std::io::stdout());
        }
        crate::block_on(until_stopped(async {
            Ok(botliga_terminal::replay(&mut Screen::open()?, replay_buffer, self.turn).await?)
        }))
    }
}
