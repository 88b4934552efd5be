//! The two programs as users run them, over real sockets on loopback.

mod bot_programs;
mod classic;
mod encrypted;
mod help;
mod hosting;
mod matches;
mod pipe;
mod plugin;
mod published;
mod recordings_served;
mod serving;
mod settings;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod terminal;
