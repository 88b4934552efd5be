//! The flag without which no entry runs outside a sandbox.

use botliga_sandbox::Sandbox;

use crate::exit::tell;

#[derive(clap::Args)]
pub struct SandboxFlag {
    /// Build and run a league's entries with all of your own rights; only for bots that you trust
    #[arg(long)]
    no_sandbox: bool,
}

impl SandboxFlag {
    pub fn sandbox(&self) -> anyhow::Result<Sandbox> {
        if self.no_sandbox {
            tell("warning: there is no sandbox, so entries can do whatever you can");
            return Ok(Sandbox::off());
        }
        Sandbox::find().map_err(|error| {
            anyhow::anyhow!("{error}\nIf you trust every entry, add --no-sandbox.")
        })
    }
}
