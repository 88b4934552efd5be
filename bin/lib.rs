//! The entry points of Botliga's two programs. To write a bot in Rust, see `botliga-client`.
//!
//! A crate with a game of its own implements [`engine::Game`], and passes its [`Plugin`] to
//! [`botliga_main`] and [`server_main`]. The manual's guide "Make a game" shows how.

mod background_printer;
mod bot_notes;
mod ca_cert;
mod commands;
mod exit;
mod greeting;
mod league_client;
mod page;
mod sandbox;
mod served_league;
mod server;
mod server_flags;
mod settings;
mod signals;

use std::ffi::OsString;
use std::process::ExitCode;

pub use botliga_engine as engine;
pub use botliga_games::Plugin;

/// The whole `main` of `botliga`, with these games beside the built-in ones.
pub fn botliga_main(plugins: &[Plugin]) -> ExitCode {
    exit::with_plugins(plugins, || run_botliga(std::env::args_os())).into()
}

/// The whole `main` of `botliga-server`, with these games beside the built-in ones.
pub fn server_main(plugins: &[Plugin]) -> ExitCode {
    let code = exit::with_plugins(plugins, || run_server(std::env::args_os()));
    exit::keep_an_error_in_sight(code);
    code.into()
}

/// *Unstable.* Runs `botliga` and returns its exit code. The first argument is its name.
pub fn run_botliga(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    exit::run(arguments, commands::Arguments::run)
}

/// *Unstable.* Runs `botliga-server` and returns its exit code. The first argument is its name.
pub fn run_server(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    exit::run(server::respell(arguments), server::Arguments::run)
}

/// Runs `work` on this thread, with sockets, timers and signals.
fn block_on(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work)
}
