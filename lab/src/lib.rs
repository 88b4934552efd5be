//! The lab tries to break the games. It searches for set plays, cheap tactics and builds, and
//! measures the house bots against each other. Every run is seeded, so its figures repeat.
//!
//! This crate is a tool for Botliga's maintainers, and its API is unstable.

pub mod classic;
pub mod ladder;
pub mod rumble;
pub mod search;
pub mod series;
pub mod soccer;
