//! Confines a process, and meters its time and memory.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

#![allow(missing_docs)]

mod bubblewrap;
mod doctor;
mod error;
mod filter;
mod meter;
mod metered_command;
mod sandbox;
mod usage;
mod view;

pub use doctor::Probe;
pub use error::SandboxError;
pub use meter::{Breach, Limit, Meter, SLICE};
pub use metered_command::{Finished, MeteredCommand};
pub use sandbox::{Allowance, Sandbox, make_open_folder, open_to_all, scratch_folder};
