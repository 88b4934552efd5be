//! Matches without a network. This crate serves Botliga's own programs.

#![doc(hidden)]

mod batch;
mod checkup;
mod comparison;
mod evidence;
mod recording;
mod rerun;
mod runner;
mod source;

pub use batch::{Batch, Tally};
pub use checkup::Checkup;
pub use comparison::{Comparison, Standing};
pub use evidence::{Conclusion, ERROR_RATE, Evidence};
pub use rerun::{Departure, Finding, Rerun};
pub use runner::{Fixture, RunError};
pub use source::{Opening, SourceError};
