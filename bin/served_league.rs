//! `botliga-server --league`: its flags and its start-up lines.

use std::path::PathBuf;
use std::sync::Arc;

use botliga_league::{League, Sandbox};
use botliga_web::{LeagueHost, Schedule};

use crate::exit::{tell, wrong_call};

#[derive(clap::Args)]
pub struct LeagueFlags {
    /// Serve the league in this folder, and run its weekly cup
    #[arg(long, value_name = "DIR")]
    league: Option<PathBuf>,
    /// When the weekly cup starts: "fri 18:00", "fri 18:00 Europe/Berlin" or never
    #[arg(long, value_name = "WHEN", default_value = "sun 18:00", requires = "league")]
    cup_at: Schedule,
    /// Run the league's entries with no sandbox: every entrant can then do all that you can
    #[arg(long, requires = "league")]
    no_sandbox: bool,
}

pub struct ServedLeague {
    pub host: Arc<LeagueHost>,
    schedule: Schedule,
}

impl LeagueFlags {
    pub fn open(self) -> anyhow::Result<Option<ServedLeague>> {
        let Some(folder) = self.league else {
            return Ok(None);
        };
        let league = League::open(&folder).map_err(wrong_call)?;
        let sandbox = if self.no_sandbox {
            tell("warning: there is no sandbox, so entrants can do whatever you can");
            Sandbox::off()
        } else {
            let remedy = "If you trust every entrant, add --no-sandbox.";
            Sandbox::find().map_err(|cause| anyhow::anyhow!("{cause}\n{remedy}"))?
        };
        let host = LeagueHost::new(league, sandbox, self.cup_at.clone());
        Ok(Some(ServedLeague { host, schedule: self.cup_at }))
    }
}

impl ServedLeague {
    pub fn greeting(&self, page: &str, admin_token: &str) -> String {
        format!(
            "league:  {page}#league    (a cup {})\n\
             invite:  {page}#league&admin={admin_token}",
            self.schedule
        )
    }
}
