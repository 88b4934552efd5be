//! Matches without a network. This crate serves Botliga's own programs.

#![doc(hidden)]

mod batch;
mod runner;

pub use batch::{Batch, Tally};
pub use runner::{Fixture, RunError};
