//! `botliga league sign-up`.

use std::io::{self, Write};

use super::Place;
use crate::exit::tell;

/// Print the secret of the link with which people sign up, or open or close that link
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    place: Place,
    /// Make a new link; an older one stops working
    #[arg(long, conflicts_with = "close")]
    open: bool,
    /// Make the link stop working; those who have signed up stay
    #[arg(long)]
    close: bool,
}

impl Arguments {
    /// Only the secret goes to stdout, for scripts.
    pub fn run(self) -> anyhow::Result<()> {
        let league = self.place.open()?;
        if self.open {
            league.open_sign_up()?;
        } else if self.close {
            league.close_sign_up()?;
        }
        let Some(code) = league.join_code()? else {
            tell("Sign-up is closed. Add --open to make a link.");
            return Ok(());
        };
        writeln!(io::stdout(), "{code}")?;
        let (folder, most) = (self.place.folder.display(), league.options()?.max_entrants);
        tell(format_args!("While `botliga-server --league {folder}` runs, people can sign up at"));
        tell(format_args!("    http://HOST:PORT/#join={code}"));
        tell(format_args!("until the league has {most} entrants."));
        Ok(())
    }
}
