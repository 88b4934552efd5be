//! Matches without a network: batches, comparisons, checks and reruns.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

#![allow(missing_docs)]

mod batch;
mod checkup;
mod comparison;
mod evidence;
mod match_loop;
mod recording;
mod rerun;
mod source;

pub use batch::{Batch, Tally};
pub use checkup::Checkup;
pub use comparison::{Comparison, Standing};
pub use evidence::{Conclusion, ERROR_RATE, Evidence};
pub use match_loop::{MatchConfig, RunError, offer_turn, seat_bot, with_processes};
pub use rerun::{Departure, Finding, Rerun};
pub use source::{Opening, SourceError};
