//! Robot Rumble, through the match core.

mod balance;
mod builds;
mod driving;
// The measurements use parts of it that the tests do not.
#[allow(dead_code)]
#[path = "../../examples/rumble_lab/duels.rs"]
mod duels;
mod properties;
mod referee;
mod ring;
mod scenarios;
mod weapons;
