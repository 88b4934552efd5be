//! What the server lends a room for the length of one call.

use std::time::Instant;

use crate::config::ServerConfig;
use crate::matches::Matches;
use crate::metrics::Metrics;
use crate::outbox::Outbox;
use crate::pacing::Pacing;

/// A room reads the first three, and changes the others only through their methods.
pub(crate) struct RoomContext<'a> {
    pub now: Instant,
    pub config: &'a ServerConfig,
    pub metrics: &'a Metrics,
    pub outbox: &'a mut Outbox,
    pub matches: &'a mut Matches,
    pub pacing: &'a mut Pacing,
}
