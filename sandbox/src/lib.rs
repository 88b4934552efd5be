//! Confines a process, and meters its time and memory.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

mod bubblewrap;
mod cgroup;
mod cpu_count;
mod doctor;
mod error;
mod filter;
mod kernel_file;
mod memory_count;
mod meter;
mod metered_command;
mod processes;
mod remedy;
mod sandbox;
mod scratch;
mod time_bank;
mod view;

pub use doctor::{Counter, Metering, Probe};
pub use error::SandboxError;
pub use meter::{Breach, Limit, Meter, SLICE};
pub use metered_command::{Finished, MeteredCommand};
pub use sandbox::{Allowance, Sandbox};
pub use scratch::{ScratchFolder, make_open_folder, open_to_all, scratch_folder};
