//! Classic's rules, and the effect of each of its settings.

mod ball;
mod holding;
mod matches;
mod meetings;
mod periods;
mod players;
mod referee;
mod rules_1;
mod trial;
