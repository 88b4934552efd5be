//! Matches without a network: batches, comparisons, checks, reruns and drills.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

mod batch;
mod checkup;
mod comparison;
mod drill;
mod error;
mod evidence;
mod match_config;
mod match_loop;
mod open_files;
mod pipe;
mod recording;
mod remote_match;
pub mod report;
mod rerun;
mod source;
mod timeout_referee;
mod tuning;
mod work_queue;

pub use batch::{Batch, Tally};
pub use checkup::Checkup;
pub use comparison::{Comparison, Standing};
pub use drill::{Drill, DrillError, DrillReferee, DrillRun, Lesson, TryOutcome, built_in_drills};
pub use error::{RunError, catch_panic};
pub use evidence::{Conclusion, ERROR_RATE, Evidence};
pub use match_config::MatchConfig;
pub use match_loop::{MatchLoop, Observer, Referee, offer_turn};
pub use open_files::OpenFiles;
pub use pipe::Pipe;
pub use remote_match::RemoteMatch;
pub use rerun::{Departure, Finding, Rerun};
pub use source::{Opening, SourceError};
pub use tuning::{
    Ending, Outcome, Parameter, ParameterRange, RangeError, RunKey, SavedRun, TuneError, TuneEvent,
    Tuned, Tuning, Values,
};
pub use work_queue::WorkQueue;
