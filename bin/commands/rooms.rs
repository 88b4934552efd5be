//! `botliga rooms`.

use std::io::{self, Write};

use botliga_games::text::plain;

use super::ServerFlag;

/// List a server's rooms
#[derive(clap::Args)]
#[command(after_help = "Example: botliga rooms --server localhost:7777")]
pub struct Arguments {
    #[command(flatten)]
    address: ServerFlag,
    /// Print a JSON list
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        crate::block_on(async {
            let ServerFlag { server, trust } = &self.address;
            let rooms = botliga_client::list_rooms(server, trust.ca_cert.as_deref()).await?;
            let mut stdout = io::stdout().lock();
            if self.json {
                return Ok(writeln!(stdout, "{}", serde_json::to_string(&rooms)?)?);
            }
            for room in rooms {
                writeln!(stdout, "{}", plain(&room.to_string(), 300))?;
            }
            Ok(())
        })
    }
}
