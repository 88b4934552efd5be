//! `/ws`, which carries the UDP protocol's JSON as text messages, and its binary as binary ones.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::Bytes;
use axum::extract::State;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use botliga_protocol::WebAddress;
use botliga_protocol::wire::MAX_CLIENT_BYTES;
use botliga_server::StreamHandle;
use futures_util::SinkExt;
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use crate::{Caller, Gateway};

/// Messages that are ready together go out in one write, up to this size.
const WRITE_BUFFER_BYTES: usize = 16 * 1024;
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
    if !is_own_page(&headers, gateway.site.public_url()) {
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
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .max_write_buffer_size(MAX_WRITE_BUFFER_BYTES)
        .on_upgrade(move |socket| async move {
            let (address, outgoing) = stream_handle.open(address);
            relay(socket, address, outgoing, &stream_handle).await;
            stream_handle.close(address).await;
            drop(permit);
        })
}

/// A browser always names the page's origin. A request that names none is from a program.
fn is_own_page(headers: &HeaderMap, public_url: Option<&WebAddress>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else {
        return true;
    };
    if public_url.is_some_and(|url| *origin == url.origin()) {
        return true;
    }
    let origin_host = origin.to_str().ok().and_then(|origin| Some(origin.split_once("://")?.1));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    origin_host.zip(host).is_some_and(|(origin_host, host)| origin_host.eq_ignore_ascii_case(host))
}

async fn relay(
    mut socket: WebSocket,
    address: SocketAddr,
    mut outgoing: mpsc::Receiver<Bytes>,
    stream_handle: &StreamHandle,
) {
    let mut batch = Vec::new();
    let max_batch = outgoing.max_capacity();
    loop {
        tokio::select! {
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Text(text))) => stream_handle.pass_on(address, text.into()).await,
                Some(Ok(Message::Binary(bytes))) => stream_handle.pass_on(address, bytes).await,
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                Some(Ok(Message::Close(_)) | Err(_)) | None => return,
            },
            1.. = outgoing.recv_many(&mut batch, max_batch) => {
                if !matches!(timeout(WRITE_TIMEOUT, send_all(&mut socket, &mut batch)).await, Ok(Ok(()))) {
                    return;
                }
            }
            () = sleep(QUIET_TIMEOUT) => return,
        }
    }
}

async fn send_all(socket: &mut WebSocket, payloads: &mut Vec<Bytes>) -> Result<(), axum::Error> {
    for payload in payloads.drain(..) {
        let message = match payload.starts_with(b"{") {
            true => Message::Text(Utf8Bytes::try_from(payload).map_err(axum::Error::new)?),
            false => Message::Binary(payload),
        };
        socket.feed(message).await?;
    }
    socket.flush().await
}
