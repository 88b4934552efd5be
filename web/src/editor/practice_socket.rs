//! `/ws/practice`. The editor sends a request. It is then sent each turn, and answers with a list
//! of lines, or with `null` to stop. It keeps the socket open for as long as it shows the replays.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::extract::{RawQuery, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::pass;
use super::practice::{Practice, Request};
use super::practice_recordings::RecordingFolder;
use crate::{Caller, Gateway, Refusal, in_turn};

const MAX_MESSAGE_BYTES: usize = 1 << 20;
const READ_BUFFER_BYTES: usize = 16 * 1024;
/// A browser that neither answers nor takes a message for this long is cut off.
const PATIENCE: Duration = Duration::from_secs(180);
/// How long the replays are kept at most.
const REPLAY_TIME: Duration = Duration::from_secs(3600);
/// A proxy closes a socket that is quiet for much longer than this.
const PING_GAP: Duration = Duration::from_secs(20);
const BUSY: &str = "too many bots are being tried on this server; try again in a minute";

pub(super) async fn upgrade(
    State(gateway): State<Arc<Gateway>>,
    Extension(Caller(address)): Extension<Caller>,
    RawQuery(query): RawQuery,
    request: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    if !pass::is_in_query(&gateway, query.as_deref()) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "this needs the editor's pass"));
    }
    let permit = gateway.websockets.take(address.ip()).ok_or_else(busy)?;
    let request = request
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(READ_BUFFER_BYTES);
    Ok(request.on_upgrade(move |mut socket| async move {
        if let Err(refusal) = serve(&mut socket, &gateway).await {
            let _ = send(&mut socket, json!({"type": "error", "text": refusal.text()})).await;
        }
        drop(permit);
    }))
}

async fn serve(socket: &mut WebSocket, gateway: &Arc<Gateway>) -> Result<(), Refusal> {
    let request: Request = receive(socket).await?;
    let _place = gateway.editor.practices.try_acquire().map_err(|_| busy())?;
    let (threads, shared) = (&gateway.editor.practice_threads, gateway.clone());
    let start = move || with_question(Practice::new(&shared.site, &request)?);
    let (mut practice, mut question) = in_turn(threads.clone(), start).await?;
    while !practice.is_over() {
        send(socket, question).await?;
        let Some(lines) = receive::<Option<Vec<String>>>(socket).await? else { break };
        let step = move || practice.step(&lines).and_then(|()| with_question(practice));
        (practice, question) = in_turn(threads.clone(), step).await?;
    }

    let all_recordings = gateway.editor.recordings.clone();
    let finish = move || {
        let folder = RecordingFolder::new(all_recordings)?;
        Ok((practice.finish(&folder)?, folder))
    };
    let (ending, _folder) = in_turn(threads.clone(), finish).await?;
    send(socket, ending).await?;
    let _ = timeout(REPLAY_TIME, wait_until_closed(socket)).await;
    Ok(())
}

/// A practice that is over has no question, and keeps its last warnings for its ending.
fn with_question(mut practice: Practice) -> Result<(Practice, Value), Refusal> {
    let question = if practice.is_over() { Value::Null } else { practice.question() };
    Ok((practice, question))
}

async fn send(socket: &mut WebSocket, message: Value) -> Result<(), Refusal> {
    let sent = timeout(PATIENCE, socket.send(Message::text(message.to_string()))).await;
    sent.ok().and_then(Result::ok).ok_or_else(gone)
}

async fn receive<T: DeserializeOwned>(socket: &mut WebSocket) -> Result<T, Refusal> {
    let next_text = async {
        loop {
            if let Message::Text(text) = socket.recv().await?.ok()? {
                return Some(text);
            }
        }
    };
    let text = timeout(PATIENCE, next_text).await.ok().flatten().ok_or_else(gone)?;
    serde_json::from_str(&text).map_err(|error| Refusal::unacceptable(error.to_string()))
}

/// It also ends when two pings in a row get no answer, as from a laptop that has been shut.
async fn wait_until_closed(socket: &mut WebSocket) {
    let mut unanswered_pings = 0;
    while unanswered_pings <= 2 {
        match timeout(PING_GAP, socket.recv()).await {
            Ok(Some(Ok(Message::Pong(_)))) => unanswered_pings = 0,
            Ok(_) => return,
            Err(_) => {
                unanswered_pings += 1;
                let _ = socket.send(Message::Ping(Default::default())).await;
            }
        }
    }
}

fn busy() -> Refusal {
    Refusal::new(StatusCode::SERVICE_UNAVAILABLE, BUSY)
}

fn gone() -> Refusal {
    Refusal::unacceptable("the browser stopped answering, or its answers were over 1 MB".into())
}
