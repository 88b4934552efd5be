//! Leagues: entrants and their entries, the ladder, cups, ratings, and the store that holds them.
//!
//! This crate serves Botliga's own programs. Its API is unstable.

mod challenge;
mod course;
mod cup;
mod cup_scheduler;
mod error;
mod executor;
mod import;
mod job;
mod ladder;
mod marks;
mod match_record;
mod names;
mod options;
mod ratings;
mod rules;
mod schedule;
mod seating;
mod store;
mod table;
mod trial;

pub use botliga_bots::{Entry, MAX_ENTRY_BYTES, MAX_ENTRY_FILES};
pub use cup::{Bracket, Bye, CupFormat, CupOrder, CupSystem, Decider, GroupRow, Progress};
pub use cup::{Round, Tie};
pub use cup_scheduler::{CupScheduler, CupState};
pub use error::LeagueError;
pub use executor::LocalExecutor;
pub use import::{ImportRow, ImportStatus};
pub use job::{Executor, Fault, Forfeit, Job, Outcome, Side};
pub use ladder::{Change, LadderOrder, LadderProgress, LadderRating, LadderRatings, LadderRow};
pub use ladder::{Highlight, LadderService, LadderState, OwnMatch, Reasons, Record, Replay, Rival};
pub use ladder::{Trend, write_ladder_csv};
pub use marks::{MarkEvidence, MarkRow, write_marks_csv};
pub use match_record::{CupPlace, MatchId, MatchKind, MatchRecord, MatchSide, PlayedMatch, Player};
pub use options::Options;
pub use rules::{Limits, Rules};
pub use schedule::{DayPart, Schedule, read_time_and_date, time_and_date};
pub use store::{Admission, Backup, Cup, CupEntry, Entrant, EntrantId, Invitation, League};
pub use store::{Check, Draft, LessonProgress, LessonRun};
pub use store::{MatchFilter, MatchResultFilter, Season, Team, TeamMate, Version, now};
pub use table::{Careers, RatingPoint, Row, write_csv};
pub use trial::{TRIAL_TURNS, Verdict};
