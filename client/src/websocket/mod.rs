//! A WebSocket to a server. A thread of its own keeps it open, so that messages leave and arrive
//! while a bot is thinking, as they do over UDP.

mod dialer;

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use botliga_protocol::WebAddress;
use futures_util::{SinkExt, StreamExt};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::{Bytes, Message};

use crate::Error;
use dialer::{Dialer, Failure, Socket};

/// The most messages that wait in each direction. Further ones are lost.
const MAX_WAITING: usize = 4096;
const RETRY_GAP: Duration = Duration::from_millis(500);
/// A connection that brings nothing, or takes nothing, for this long is replaced.
const SILENCE: Duration = Duration::from_secs(10);
/// How long the last messages, such as `bye`, get to leave.
const CLOSING_TIME: Duration = Duration::from_secs(1);

pub(crate) struct WebSocketLink {
    pub address: WebAddress,
    /// `None` only while the link is being dropped.
    outgoing: Option<mpsc::Sender<Vec<u8>>>,
    incoming: mpsc::Receiver<Bytes>,
    newest: Bytes,
    failure: watch::Receiver<Option<Failure>>,
    /// Disconnects when the thread ends. The mutex only keeps a client `Sync`.
    thread_end: Mutex<std::sync::mpsc::Receiver<()>>,
}

impl WebSocketLink {
    /// Returns after the first try to connect. It fails only if another try could not help.
    pub async fn open(address: WebAddress, ca_cert: Option<&Path>) -> Result<Self, Error> {
        let dialer = Dialer::new(address.clone(), ca_cert)?;
        let (outgoing, to_send) = mpsc::channel(MAX_WAITING);
        let (received, incoming) = mpsc::channel(MAX_WAITING);
        let (report, failure) = watch::channel(None);
        let (has_tried, first_try) = oneshot::channel();
        let (thread_lives, thread_end) = std::sync::mpsc::channel();
        let worker = Worker { dialer, to_send, received, report };
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        std::thread::Builder::new().name("websocket".into()).spawn(move || {
            runtime.block_on(worker.run(has_tried));
            drop(thread_lives);
        })?;
        let link = Self {
            address,
            outgoing: Some(outgoing),
            incoming,
            newest: Bytes::new(),
            failure,
            thread_end: Mutex::new(thread_end),
        };
        let _ = first_try.await;
        let is_refused = matches!(*link.failure.borrow(), Some(Failure::Tls(_)));
        if is_refused { Err(link.no_answer()) } else { Ok(link) }
    }

    pub fn no_answer(&self) -> Error {
        let server = self.address.to_string();
        match self.failure.borrow().clone() {
            Some(Failure::Tls(problem)) => Error::Tls { server, problem },
            Some(Failure::Passing(cause)) => Error::Unreachable { server, cause },
            None => Error::Unreachable { server, cause: "it is connected, but silent".to_owned() },
        }
    }

    pub fn send(&self, message: Vec<u8>) {
        if let Some(outgoing) = &self.outgoing {
            let _ = outgoing.try_send(message);
        }
    }

    /// It fails if TLS refused the server when the link connected again.
    pub async fn receive(&mut self) -> Result<&[u8], Error> {
        self.newest = self.incoming.recv().await.ok_or_else(|| self.no_answer())?;
        Ok(&self.newest)
    }

    pub fn receive_now(&mut self) -> Option<&[u8]> {
        self.newest = self.incoming.try_recv().ok()?;
        Some(&self.newest)
    }
}

/// Waits for the last messages to leave, since the program may be about to end.
impl Drop for WebSocketLink {
    fn drop(&mut self) {
        self.outgoing = None;
        if let Ok(thread_end) = self.thread_end.get_mut() {
            let _ = thread_end.recv_timeout(CLOSING_TIME);
        }
    }
}

struct Worker {
    dialer: Dialer,
    to_send: mpsc::Receiver<Vec<u8>>,
    received: mpsc::Sender<Bytes>,
    /// Why there is no connection.
    report: watch::Sender<Option<Failure>>,
}

impl Worker {
    async fn run(mut self, has_tried: oneshot::Sender<()>) {
        let (mut has_tried, mut gap) = (Some(has_tried), Duration::ZERO);
        loop {
            let dialed = tokio::select! {
                dialed = async { sleep(gap).await; self.dialer.dial().await } => dialed,
                // What is sent meanwhile would be out of date when it arrived.
                () = async { while self.to_send.recv().await.is_some() {} } => return,
            };
            self.report.send_replace(dialed.as_ref().err().cloned());
            drop(has_tried.take());
            match dialed {
                Ok(socket) => match self.relay(socket).await {
                    Ok(()) => return,
                    Err(cause) => drop(self.report.send_replace(Some(Failure::Passing(cause)))),
                },
                Err(Failure::Tls(_)) => return,
                Err(Failure::Passing(_)) => {}
            }
            gap = RETRY_GAP;
        }
    }

    /// Returns `Ok` when the link has been dropped, and otherwise why the connection was lost.
    async fn relay(&mut self, mut socket: Socket) -> Result<(), String> {
        const SILENT: &str = "it has gone silent";
        let (mut heard_at, mut batch) = (Instant::now(), Vec::new());
        loop {
            tokio::select! {
                count = self.to_send.recv_many(&mut batch, MAX_WAITING) => {
                    if count == 0 {
                        let _ = timeout(CLOSING_TIME, close(socket)).await;
                        return Ok(());
                    }
                    let mut messages =
                        futures_util::stream::iter(batch.drain(..).map(Message::binary).map(Ok));
                    let sent = timeout(SILENCE, socket.send_all(&mut messages)).await;
                    sent.map_err(|_| SILENT)?.map_err(|cause| cause.to_string())?;
                }
                message = socket.next() => {
                    let message = message.and_then(Result::ok).ok_or("the connection has closed")?;
                    heard_at = Instant::now();
                    if message.is_binary() || message.is_text() {
                        let _ = self.received.try_send(message.into_data());
                    }
                }
                () = sleep_until(heard_at + SILENCE) => return Err(SILENT.to_owned()),
            }
        }
    }
}

/// Reads to the end, because closing a socket with unread input may throw away what was sent.
async fn close(mut socket: Socket) {
    let _ = socket.close(None).await;
    while let Some(Ok(_)) = socket.next().await {}
}
