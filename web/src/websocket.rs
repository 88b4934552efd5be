//! `/ws`, which carries the JSON messages of the UDP protocol.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use botliga_protocol::wire::MAX_CLIENT_BYTES;
use botliga_server::StreamHandle;
use tokio::time::{Instant, sleep_until, timeout};

use crate::{Caller, Gateway};

const MAX_WRITE_BUFFER_BYTES: usize = 256 * 1024;
/// A client that takes nothing for this long is cut off.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);
/// And so is one that neither sends nor is sent anything for this long.
const QUIET_TIMEOUT: Duration = Duration::from_secs(90);

pub(crate) async fn upgrade(
    State(gateway): State<Arc<Gateway>>,
    Extension(Caller(address)): Extension<Caller>,
    headers: HeaderMap,
    request: WebSocketUpgrade,
) -> Response {
    if !is_same_origin(&headers) {
        return (StatusCode::FORBIDDEN, "Another site's page may not connect.").into_response();
    }
    let Some(stream_handle) = gateway.site.stream_handle.clone() else {
        return (StatusCode::NOT_FOUND, "This is only a replay.").into_response();
    };
    let Some(permit) = gateway.websockets.take(address.ip()) else {
        return (StatusCode::SERVICE_UNAVAILABLE, "Too many browsers are connected.")
            .into_response();
    };
    request
        .max_message_size(MAX_CLIENT_BYTES)
        .max_frame_size(MAX_CLIENT_BYTES)
        .read_buffer_size(MAX_CLIENT_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(MAX_WRITE_BUFFER_BYTES)
        .on_upgrade(move |socket| async move {
            relay(socket, address, &stream_handle).await;
            stream_handle.close(address).await;
            drop(permit);
        })
}

/// A browser always names the page's origin. A request that names none is from a program.
fn is_same_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else {
        return true;
    };
    let origin_host = origin.to_str().ok().and_then(|origin| Some(origin.split_once("://")?.1));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    origin_host.zip(host).is_some_and(|(origin_host, host)| origin_host.eq_ignore_ascii_case(host))
}

async fn relay(mut socket: WebSocket, address: SocketAddr, stream_handle: &StreamHandle) {
    let mut outgoing = stream_handle.open(address);
    loop {
        tokio::select! {
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Text(text))) => stream_handle.pass_on(address, text.into()).await,
                Some(Ok(Message::Binary(bytes))) => stream_handle.pass_on(address, bytes).await,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Close(_)) | Err(_)) | None => return,
            },
            Some(payload) = outgoing.recv() => {
                let Ok(text) = Utf8Bytes::try_from(payload) else { continue };
                if !matches!(timeout(WRITE_TIMEOUT, socket.send(Message::Text(text))).await, Ok(Ok(()))) {
                    return;
                }
            }
            () = sleep_until(Instant::now() + QUIET_TIMEOUT) => return,
        }
    }
}
