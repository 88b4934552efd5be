//! `botliga watch`.

use botliga_client::{Client, Options, tui};

use super::RoomFlags;

/// Watch a room in the terminal
#[derive(clap::Args)]
#[command(after_help = "Example: botliga watch --room soccer")]
pub struct Arguments {
    #[command(flatten)]
    place: RoomFlags,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let mut options = Options::viewer();
        self.place.apply_to(&mut options);
        crate::block_on(async {
            let client = Client::connect(&self.place.address.server, options).await?;
            Ok(tui::watch(client, crate::signals::stop_request()?).await?)
        })
    }
}
