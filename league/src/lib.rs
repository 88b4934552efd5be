//! Matches without a network. This crate serves Botliga's own programs.

#![doc(hidden)]

mod batch;
mod checkup;
mod comparison;
mod cup;
mod entry;
mod error;
mod evidence;
mod hand_in;
mod job;
mod ratings;
mod recording;
mod rerun;
mod rules;
mod runner;
mod sandbox;
mod source;
mod store;
mod table;
mod venue;

pub use batch::{Batch, Tally};
pub use checkup::Checkup;
pub use comparison::{Comparison, Standing};
pub use cup::{Bracket, CupOrder, Decider, GroupRow, Progress, Tie};
pub use entry::{Entry, MAX_ENTRY_BYTES, MAX_ENTRY_FILES};
pub use error::LeagueError;
pub use evidence::{Conclusion, ERROR_RATE, Evidence};
pub use job::{Fault, Forfeit, Ground, Job, Outcome, Side};
pub use rerun::{Departure, Finding, Rerun};
pub use rules::{Limits, Rules};
pub use runner::{Fixture, RunError};
pub use sandbox::{Probe, Sandbox};
pub use source::{Opening, SourceError};
pub use store::{Cup, CupEntry, Entrant, EntrantId, League, PlayedMatch, Version};
pub use table::{RatingPoint, Row, write_csv};
pub use venue::Venue;
