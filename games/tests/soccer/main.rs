//! Soccer's rules, a named scenario for each.

mod actions;
mod ball;
mod bodies;
mod falls;
mod kicking;
mod properties;
mod referee;
mod scenarios;
mod trial;
mod walking;
