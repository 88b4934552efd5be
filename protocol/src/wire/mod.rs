//! Datagrams: one message each, in the JSON or the binary dialect.

mod coaching;
mod dialect;
mod from_client;
mod from_server;
mod token;

pub use coaching::Coaching;
pub use dialect::{BINARY_VERSION, Dialect, JSON_VERSION, MAX_BINARY_BYTES, MAX_CLIENT_BYTES};
pub use dialect::{WireError, decode_client, decode_server, encode};
pub use from_client::{Act, ClientMessage, Join, Notes, Reply, Role, RoomsQuery, Seats};
pub use from_server::{
    Chat, End, Found, FrameMessage, Notice, Obs, RoomList, RoomState, RoomSummary,
};
pub use from_server::{Occupant, Roster, RosterSeat, ServerMessage, Welcome, code};
pub use token::Token;
