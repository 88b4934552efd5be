//! Leagues: entrants and their entries, cups, ratings, and the store that holds them.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

mod cup;
mod cup_scheduler;
mod error;
mod executor;
mod import;
mod job;
mod names;
mod ratings;
mod rules;
mod schedule;
mod store;
mod table;
mod trial;

pub use botliga_bots::{Entry, MAX_ENTRY_BYTES, MAX_ENTRY_FILES};
pub use cup::{Bracket, Bye, CupFormat, CupOrder, Decider, GroupRow, Progress, Round, Tie};
pub use cup_scheduler::{CupScheduler, CupState};
pub use error::LeagueError;
pub use executor::LocalExecutor;
pub use import::{ImportRow, ImportStatus};
pub use job::{Executor, Fault, Forfeit, Job, Outcome, Side};
pub use rules::{Limits, Rules};
pub use schedule::Schedule;
pub use store::{Cup, CupEntry, Entrant, EntrantId, League, PlayedMatch, Version};
pub use table::{RatingPoint, Row, Standings, write_csv};
pub use trial::{TRIAL_TURNS, Verdict};
