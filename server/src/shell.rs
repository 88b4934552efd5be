//! The loop that joins an [`Arena`] to a socket, the clock, the console and the disk.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::pin::pin;
use std::time::{Duration, Instant};

use botliga_protocol::wire::MAX_CLIENT_BYTES;
use socket2::SockRef;
use tokio::net::UdpSocket;
use tokio::sync::mpsc;

use crate::recorder::Recorder;
use crate::streams::StreamEvent;
use crate::{Arena, Peer, Report, Streams, console};

/// After this many datagrams in a row the clock gets its turn, so a flood cannot stall a tick.
const MAX_DATAGRAMS_IN_A_ROW: usize = 256;
/// A team's answers come in a burst, and waking for each costs more than reading them all.
const GATHERING_TIME: Duration = Duration::from_millis(2);
/// Nothing is gathered this close to a deadline, since a sleep may run over.
const GATHERING_MARGIN: Duration = Duration::from_millis(10);
/// A read of this many datagrams shows a busy socket, whose buffer must not be left to fill.
const BUSY_DATAGRAMS: usize = 64;
const IDLE_SLEEP: Duration = Duration::from_secs(3600);

/// Serves until the arena closes: after `quit`, its last match, or `stop`.
///
/// `print` takes each line for standard output, and must not block.
pub async fn serve(
    arena: Arena,
    socket: std::net::UdpSocket,
    streams: Streams,
    record_dir: Option<PathBuf>,
    stop: impl Future<Output = ()>,
    print: impl FnMut(String),
) -> io::Result<()> {
    run(arena, socket, streams, console::read_lines(), record_dir, stop, print).await
}

/// Serves over UDP alone, and leaves the terminal and the disk to the program that it runs in.
pub async fn serve_unattended(arena: Arena, socket: std::net::UdpSocket) -> io::Result<()> {
    let ((_, streams), (_, no_lines)) = (crate::streams(), mpsc::channel(1));
    run(arena, socket, streams, no_lines, None, std::future::pending(), drop).await
}

async fn run(
    mut arena: Arena,
    socket: std::net::UdpSocket,
    mut streams: Streams,
    mut console_lines: mpsc::Receiver<String>,
    record_dir: Option<PathBuf>,
    stop: impl Future<Output = ()>,
    mut print: impl FnMut(String),
) -> io::Result<()> {
    let socket = UdpSocket::from_std(socket)?;
    let mut recorder = record_dir.map(Recorder::start);
    let (mut stop, mut is_stopping) = (pin!(stop), false);
    // One byte more than the limit, so that a datagram over it is seen to be.
    let mut buffer = vec![0; MAX_CLIENT_BYTES + 1];
    let mut is_busy = false;

    while !arena.is_closed() {
        tokio::select! {
            biased;
            () = &mut stop, if !is_stopping => {
                is_stopping = true;
                arena.shut_down(Instant::now());
            }
            Some(line) = console_lines.recv() => {
                if let Some(reply) = console::run_command(&mut arena, Instant::now(), &line) {
                    print(reply);
                }
            }
            Some(event) = streams.events.recv() => handle_stream_event(event, &mut arena),
            ready = socket.readable() => {
                ready?;
                if !is_busy && arena.can_wait_until(Instant::now() + GATHERING_MARGIN) {
                    // An async sleep would still wake the thread for every datagram.
                    std::thread::sleep(GATHERING_TIME);
                }
            }
            () = wait_until(arena.deadline()) => {}
        }
        is_busy = receive_waiting(&socket, &mut buffer, &mut arena) >= BUSY_DATAGRAMS;
        arena.handle_timeout(Instant::now());
        send_waiting(&socket, &streams, &mut arena);
        while let Some(report) = arena.poll_report() {
            if let Report::Ended(_, last) = &report {
                print(serde_json::to_string(&last.result)?);
            }
            if let Some(recorder) = &mut recorder {
                recorder.submit(report);
            }
        }
    }
    if let Some(recorder) = recorder {
        recorder.finish();
    }
    Ok(())
}

async fn wait_until(deadline: Option<Instant>) {
    let now = Instant::now();
    match deadline.unwrap_or(now + IDLE_SLEEP) {
        // A timer would round up to the next millisecond.
        due if due <= now => tokio::task::yield_now().await,
        due => tokio::time::sleep_until(due.into()).await,
    }
}

/// Returns how many datagrams there were.
fn receive_waiting(socket: &UdpSocket, buffer: &mut [u8], arena: &mut Arena) -> usize {
    for count in 0..MAX_DATAGRAMS_IN_A_ROW {
        match socket.try_recv_from(buffer) {
            Ok((length, from)) => {
                arena.handle_datagram(Instant::now(), Peer::Udp(from), &buffer[..length])
            }
            Err(error) if error.kind() == ErrorKind::WouldBlock => return count,
            // Windows reports here that an earlier datagram was refused.
            Err(_) => {}
        }
    }
    MAX_DATAGRAMS_IN_A_ROW
}

fn handle_stream_event(event: StreamEvent, arena: &mut Arena) {
    match event {
        StreamEvent::Message(from, bytes) => {
            arena.handle_datagram(Instant::now(), Peer::Stream(from), &bytes)
        }
        StreamEvent::Closed(from) => arena.handle_disconnect(Instant::now(), Peer::Stream(from)),
    }
}

/// What cannot be sent at once is lost, which the protocol allows for.
fn send_waiting(socket: &UdpSocket, streams: &Streams, arena: &mut Arena) {
    while let Some(transmit) = arena.poll_transmit() {
        match transmit.to {
            Peer::Udp(address) => {
                drop(SockRef::from(socket).send_to(&transmit.payload, &address.into()))
            }
            Peer::Stream(address) => streams.send(address, transmit.payload),
        }
    }
}
