//! `botliga submit`.

use std::io::{self, Write};

use anyhow::{Context, bail};
use botliga_games::text::plain;
use botliga_web::{Receipt, Upload};

use super::bot_argument::read_entry;
use crate::exit::tell;
use crate::league_client::{EntrantFlags, MAX_LINE_BYTES, plain_lines};

/// Upload a bot to a server's league, as your newest version
#[derive(clap::Args)]
#[command(after_help = "Example: botliga submit ada --server lab:7777 --token 9ab1…")]
pub struct Arguments {
    /// A bot's folder or zip, a source file, or a command line in quotes
    bot: String,
    #[command(flatten)]
    entrant: EntrantFlags,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.entrant.connect("not entered")?;
        let entry = read_entry(&self.bot, league.game()?)?;
        let receipt = league.post("entries", &Upload::of(&entry));
        let Receipt { id, name, version, warning, is_set_aside } =
            receipt.with_context(|| plain(&self.bot, MAX_LINE_BYTES))?;
        match warning.as_deref().map(plain_lines) {
            Some(problem) if is_set_aside => bail!("{problem}"),
            Some(warning) => tell(format_args!("warning: {warning}")),
            None => {}
        }
        let (name, page) = (plain(&name, MAX_LINE_BYTES), &league.page);
        Ok(writeln!(io::stdout(), "{name} has entered version {version}: {page}/#bot={id}")?)
    }
}
