//! Robot Rumble: the designs' balance, the worth of driving, the best builds and cheap tricks.

pub mod builds;
pub mod command;
pub mod entrants;
pub mod matrix;
pub mod measurements;
pub mod rivals;
mod steering;
mod table;
pub mod tricks;
