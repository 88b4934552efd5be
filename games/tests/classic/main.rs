//! Classic's rules, and the effect of each of its settings.

mod ball;
mod matches;
mod periods;
mod players;
mod referee;
mod trial;
