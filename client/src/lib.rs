//! Play on a Botliga server, or watch one, from Rust.
//!
//! [`play`] is all that a bot needs:
//!
//! ```no_run
//! use botliga_client::games::{Observation, soccer};
//! use botliga_client::{Options, Seats, play};
//!
//! let options = Options::player().name("ada").seats(Seats::All);
//! let result = play("localhost:7777", options, |observation| {
//!     let mut action = soccer::Action::default();
//!     if let Observation::Soccer(seen) = observation {
//!         let vx = seen.caps.max_fwd;
//!         action.cmd_vel = Some(soccer::CmdVel { vx, vy: 0, wz: 0 });
//!     }
//!     action.into()
//! })?;
//! println!("{result}");
//! # Ok::<(), botliga_client::Error>(())
//! ```
//!
//! [`Client`] gives every [`Event`] to a program that runs its own tokio loop. A
//! [`games::Simulator`] plays the rules forward from an observation.
//!
//! With the feature `tls`, a server may also be an `https://` address. That needs a C compiler.
//!
//! An item whose description says *Unstable* serves Botliga's own crates, and may change.

mod client;
mod connection;
mod error;
mod event;
mod find;
mod join_id;
mod link;
mod options;
mod rooms;
#[cfg(feature = "tls")]
mod tls;
mod udp;
#[cfg(feature = "tls")]
mod websocket;

pub use botliga_games as games;
pub use botliga_protocol::wire::{Chat, Notice, Seats, Welcome};
pub use client::{Client, play};
pub use error::Error;
pub use event::{Event, Turn};
pub use options::Options;
#[cfg(feature = "tls")]
pub use tls::{crypto_provider, tls_config, tls_refusal, trusted_certificates};
pub use {
    connection::Connection,
    find::find_servers,
    join_id::{ID_BYTES, random_id},
    link::read_web_address,
    rooms::list_rooms,
    udp::with_port,
};
