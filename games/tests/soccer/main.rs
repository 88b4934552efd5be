//! Soccer's rules, a named scenario for each.

mod actions;
mod ball;
mod bodies;
mod dives;
mod falls;
mod fouls;
mod kicking;
mod prediction;
mod properties;
mod referee;
mod restarts;
mod rules_1;
mod scenarios;
mod trial;
mod vision;
mod walking;
