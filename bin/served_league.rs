//! `botliga-server --league`: its flags and its start-up lines.

use std::path::PathBuf;
use std::sync::Arc;

use botliga_league::League;
use botliga_web::{LeagueHost, Schedule};

use crate::exit::wrong_call;
use crate::sandbox::SandboxFlag;

#[derive(clap::Args)]
pub struct LeagueFlags {
    /// Serve the league in this folder, and play its ladder and its cups
    #[arg(long, value_name = "DIR")]
    league: Option<PathBuf>,
    /// When cups start: "daily 18:00", "fri 18:00", "fri 18:00 Europe/Berlin" or never
    #[arg(long, value_name = "WHEN", default_value = "sun 18:00", requires = "league")]
    cup_at: Schedule,
    #[command(flatten)]
    sandbox: SandboxFlag,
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
        let host = LeagueHost::new(league, self.sandbox.sandbox()?, self.cup_at.clone());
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
