//! `botliga watch`.

use botliga_client::{Client, Options};
use botliga_terminal::{RoomScreen, Screen};

use super::{RoomFlags, until_stopped};

/// Watch a room in the terminal
#[derive(clap::Args)]
#[command(after_help = "Example: botliga watch --room soccer")]
pub struct Arguments {
    #[command(flatten)]
    place: RoomFlags,
    /// Coach the room, with the server's admin token or password
    #[arg(long, value_name = "TOKEN")]
    admin: Option<String>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let mut options = Options::viewer();
        self.place.apply_to(&mut options);
        crate::block_on(until_stopped(async {
            let client = Client::connect(&self.place.address.server, options).await?;
            Ok(botliga_terminal::attend(
                &mut Screen::open()?,
                client,
                RoomScreen::new(self.admin),
                None,
            )
            .await?)
        }))
    }
}
