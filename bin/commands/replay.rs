//! `botliga replay`.

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::PathBuf;

use anyhow::anyhow;
use botliga_client::tui::{self, Screen, Tape};
use botliga_web::{Shelf, Site};

use super::until_stopped;
use crate::exit::tell;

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
        let tape =
            Tape::open(&self.file).map_err(|error| anyhow!("{} {error}", self.file.display()))?;
        crate::block_on(until_stopped(async {
            if self.web {
                self.serve_page()?;
                return std::future::pending().await;
            }
            Ok(tui::replay(&mut Screen::open()?, tape, self.turn).await?)
        }))
    }

    fn serve_page(&self) -> io::Result<()> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let turn = self.turn.map_or(String::new(), |turn| format!("&turn={turn}"));
        let page = format!("http://{}/#replay=match{turn}", listener.local_addr()?);
        let shelf = Some(Shelf::file(self.file.clone()));
        botliga_web::serve(listener, Site { door: None, config: None, shelf })?;
        writeln!(io::stdout(), "{page}")?;
        tell("Ctrl-C stops serving the replay");
        if io::stdout().is_terminal()
            && let Err(cause) = open::that_detached(&page)
        {
            tell(format_args!("cannot start a browser ({cause}); open the address above in one"));
        }
        Ok(())
    }
}
