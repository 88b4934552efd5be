//! The entry points of Botliga's two programs. To write a bot in Rust, see `botliga-client`.

mod bot_notes;
mod commands;
mod exit;
mod page;
mod sandbox;
mod served_league;
mod server;
mod server_flags;
mod settings;
mod signals;

use std::ffi::OsString;

/// Runs `botliga` with these arguments, its own name first, and returns its exit code.
#[doc(hidden)]
pub fn run_botliga(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    exit::run(arguments, commands::Arguments::run)
}

/// Runs `botliga-server` with these arguments, its own name first, and returns its exit code.
#[doc(hidden)]
pub fn run_server(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    exit::run(server::respell(arguments), server::Arguments::run)
}

/// Runs `work` on this thread, with sockets, timers and signals.
fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}
