//! Robot Rumble, through the match core.

mod builds;
mod driving;
mod first_rules;
mod guard;
mod properties;
mod referee;
mod ring;
mod scenarios;
mod weapons;
