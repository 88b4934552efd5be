//! `botliga find`.

use std::io::{self, Write};

use botliga_protocol::DEFAULT_PORT;

/// List the servers on the local network, by a broadcast
#[derive(clap::Args)]
#[command(after_help = "Example: botliga find")]
pub struct Arguments {
    /// The port to ask on
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        crate::block_on(async {
            let servers = botliga_client::find_servers(self.port).await?;
            anyhow::ensure!(
                !servers.is_empty(),
                "no server answered on port {}; some networks drop broadcasts, so ask its owner for \
                 the address and give it with --server",
                self.port
            );
            for (address, found) in servers {
                let games: Vec<&str> = found.games.iter().map(|game| game.name()).collect();
                let lock = if found.password { ", needs a password" } else { "" };
                writeln!(
                    io::stdout(),
                    "{address}  {}; {} connected{lock}",
                    games.join(", "),
                    found.clients
                )?;
            }
            Ok(())
        })
    }
}
