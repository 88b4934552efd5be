//! Messages to bytes and back. The first byte tells the dialect.

use botliga_games::text::plain;
use botliga_games::{Action, Events, Frame, GameKind, Observation, codec, json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Act, ClientMessage, FrameMessage, Join, Obs, Reply, ServerMessage};

/// The `v` of a join. JSON may gain fields without a new version.
pub const JSON_VERSION: u8 = 1;
/// The first byte of a binary datagram. Any new field needs a new version, and a client of another
/// version is told so in JSON, which it then speaks.
pub const BINARY_VERSION: u8 = 2;
/// No binary datagram of a built-in game is longer, so none is fragmented.
pub const MAX_BINARY_BYTES: usize = 1200;
/// The longest datagram that a server reads.
pub const MAX_CLIENT_BYTES: usize = 8192;
/// The longest error text. A parser's error may quote its input.
const MAX_COMPLAINT_BYTES: usize = 200;

/// The format in which a client and the server talk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Json,
    Binary,
    /// Tao of Soccer's text, which has packets of its own and none of these messages.
    #[cfg(feature = "tao-of-soccer")]
    Text(crate::tos::TextDialect),
}

/// Why a datagram cannot be read.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum WireError {
    #[error("this server speaks version {JSON_VERSION}, or {BINARY_VERSION} in binary")]
    Version,
    #[error("{0}")]
    Malformed(String),
    /// An `error` message. It is not answered, or two servers could answer each other for ever.
    #[error("an error is never answered")]
    StrayError,
}

fn malformed(complaint: impl ToString) -> WireError {
    WireError::Malformed(plain(&complaint.to_string(), MAX_COMPLAINT_BYTES))
}

/// Appends one datagram to `buffer`.
pub fn encode(message: &impl Serialize, dialect: Dialect, buffer: &mut Vec<u8>) {
    match dialect {
        Dialect::Json => {
            serde_json::to_writer(buffer, message).expect("our messages have a JSON form");
        }
        Dialect::Binary => {
            buffer.push(BINARY_VERSION);
            codec::encode(message, buffer);
        }
        #[cfg(feature = "tao-of-soccer")]
        Dialect::Text(_) => {}
    }
}

/// Reads a client's datagram, and says which dialect it is in.
pub fn decode_client(datagram: &[u8]) -> Result<(ClientMessage, Dialect), WireError> {
    if datagram.len() > MAX_CLIENT_BYTES {
        return Err(malformed(format!("a datagram may hold at most {MAX_CLIENT_BYTES} bytes")));
    }
    if !datagram.starts_with(b"{") {
        return Ok((with_plugin_action_unread(decode_binary(datagram)?), Dialect::Binary));
    }
    let json = parse_json(datagram)?;
    if json["type"] == "error" {
        return Err(WireError::StrayError);
    }
    if json["type"] == "join" && json["v"] != JSON_VERSION {
        return Err(WireError::Version);
    }
    let message = ClientMessage::deserialize(&json)
        .map_err(|cause| malformed(complaint_by_field(&json).unwrap_or(cause.to_string())))?;
    Ok((message, Dialect::Json))
}

/// A plug-in's action is JSON even in binary, so its room reads and clamps it like any other JSON.
fn with_plugin_action_unread(mut message: ClientMessage) -> ClientMessage {
    if let ClientMessage::Act(act) = &mut message
        && let Reply::Action(Action::Plugin(action)) = &mut act.action
    {
        act.action = Reply::Unread(action.value.0.take());
    }
    message
}

/// Reads the message again to name the wrong field. serde loses that name in a tagged enum.
fn complaint_by_field(json: &Value) -> Option<String> {
    let error = match json["type"].as_str()? {
        "join" => serde_path_to_error::deserialize::<_, Join>(json).err(),
        "act" => serde_path_to_error::deserialize::<_, Act>(json).err(),
        _ => None,
    };
    let is_in_a_field =
        |error: &serde_path_to_error::Error<_>| error.path().iter().next().is_some();
    error.filter(is_in_a_field).map(|error| format!("`{}`: {}", error.path(), error.inner()))
}

/// Reads a server's datagram. A JSON observation or frame needs the `game` from `welcome`.
pub fn decode_server(datagram: &[u8], game: Option<GameKind>) -> Result<ServerMessage, WireError> {
    if !datagram.starts_with(b"{") {
        return decode_binary(datagram);
    }
    server_message_from_json(parse_json(datagram)?, game).map_err(malformed)
}

fn decode_binary<T: serde::de::DeserializeOwned>(datagram: &[u8]) -> Result<T, WireError> {
    match datagram {
        [BINARY_VERSION, body @ ..] => codec::decode(body).map_err(malformed),
        _ => Err(WireError::Version),
    }
}

fn parse_json(datagram: &[u8]) -> Result<Value, WireError> {
    json::parse(&String::from_utf8_lossy(datagram)).map_err(malformed)
}

fn server_message_from_json(
    json: Value,
    game: Option<GameKind>,
) -> serde_json::Result<ServerMessage> {
    Ok(match (json["type"].as_str(), game) {
        (Some("obs"), Some(game)) => ServerMessage::Obs(Obs {
            match_number: u32::deserialize(&json["match"])?,
            tick: u64::deserialize(&json["tick"])?,
            seat: usize::deserialize(&json["seat"])?,
            obs: Observation::from_json(game, &json["obs"])?,
        }),
        (Some("frame"), Some(game)) => ServerMessage::Frame(FrameMessage {
            match_number: u32::deserialize(&json["match"])?,
            tick: u64::deserialize(&json["tick"])?,
            state: Frame::from_json(game, &json["state"])?,
            events: Events::from_json(game, &json["events"])?,
        }),
        _ => ServerMessage::deserialize(json)?,
    })
}
