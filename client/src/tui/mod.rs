//! The terminal user interface.

mod paint;
mod scene;
mod terminal;
mod watch;

pub use watch::watch;
