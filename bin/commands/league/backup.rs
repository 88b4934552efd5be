//! `botliga league backup`.

use std::io::{self, Write};
use std::path::PathBuf;

use botliga_league::Backup;
use indicatif::HumanBytes;

use super::Place;

/// Copy the league into a new folder; a server or a cup may go on meanwhile
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// The folder to make
    #[arg(value_name = "TO")]
    target: PathBuf,
    /// Copy only the database, which has every bot and every result
    #[arg(long)]
    no_recordings: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let Backup { database_bytes, recording_bytes } =
            self.place.open()?.back_up(&self.target, !self.no_recordings)?;
        Ok(writeln!(
            io::stdout(),
            "{} is a copy of the league: {} of database, and {} of recordings",
            self.target.display(),
            HumanBytes(database_bytes),
            HumanBytes(recording_bytes)
        )?)
    }
}
