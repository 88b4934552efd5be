//! The loop that joins an [`Arena`] to a socket, the clock, the console, the disk and the workers.

use std::io;
use std::net::UdpSocket;
use std::pin::pin;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;

use crate::metrics::{Dropped, HEARTBEAT_GAP};
use crate::port::{BATCH, Datagrams, Readiness};
use crate::recorder::{Recorder, RecordingFolder};
use crate::search_workers::SearchWorkers;
use crate::streams::StreamEvent;
use crate::{Arena, Peer, Streams, console};

/// Reading stops after this long so that due turns are played. So a flood cannot stall a tick.
const MAX_READING_TIME: Duration = Duration::from_millis(3);
/// How long a datagram may wait unread. Answers come in bursts, and waking for each is costly.
const MAX_READ_DELAY: Duration = Duration::from_millis(2);
/// A timer is no finer than this, so a delay may run this far past a deadline.
const MIN_READ_DELAY: Duration = Duration::from_millis(1);

/// Serves until the arena closes: after `quit`, its last match, or `stop`.
///
/// With no `socket`, clients come only over streams.
/// `print` takes each line for standard output, and must not block.
pub async fn serve(
    arena: Arena,
    socket: Option<UdpSocket>,
    streams: Streams,
    recording_folder: Option<RecordingFolder>,
    stop: impl Future<Output = ()>,
    print: impl FnMut(String),
) -> io::Result<()> {
    run(arena, socket, streams, console::read_lines(), recording_folder, stop, print).await
}

/// Serves over UDP alone, with no console and no recordings.
pub async fn serve_unattended(arena: Arena, socket: UdpSocket) -> io::Result<()> {
    let ((_, streams), (_, no_lines)) = (crate::streams(), mpsc::channel(1));
    run(arena, Some(socket), streams, no_lines, None, std::future::pending(), drop).await
}

async fn run(
    mut arena: Arena,
    socket: Option<UdpSocket>,
    mut streams: Streams,
    mut console_lines: mpsc::Receiver<String>,
    recording_folder: Option<RecordingFolder>,
    stop: impl Future<Output = ()>,
    mut print: impl FnMut(String),
) -> io::Result<()> {
    crate::process::ask_for_exact_timers();
    let readiness = socket.as_ref().map(Readiness::of).transpose()?;
    let mut datagrams = socket.map(Datagrams::new);
    let failures = arena.metrics().failed_recordings.clone();
    let mut recorder = recording_folder.map(|folder| Recorder::start(folder, failures));
    let (mut stop, mut is_stopping) = (pin!(stop), false);
    let mut is_drained = true;
    let mut workers = SearchWorkers::new();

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
            Some(outcome) = workers.next_outcome() => arena.handle_search(Instant::now(), outcome),
            Some(ready) = async { Some(readiness.as_ref()?.wait().await) } => {
                ready?;
                if is_drained && arena.input_can_wait() {
                    delay_reading(arena.deadline());
                }
            }
            () = wait_until(arena.deadline()) => {}
        }
        let woke_at = Instant::now();
        if let Some((datagrams, readiness)) = datagrams.as_mut().zip(readiness.as_ref()) {
            is_drained = receive_waiting(datagrams, &mut arena, woke_at);
            if is_drained {
                readiness.clear();
            }
        }
        receive_from_streams(&mut streams, &mut arena);
        // A flood of stream events would otherwise keep these waiting.
        while let Some(outcome) = workers.try_next_outcome() {
            arena.handle_search(Instant::now(), outcome);
        }
        arena.handle_timeout(Instant::now());
        workers.start_waiting(&mut arena);
        send_waiting(datagrams.as_mut(), &streams, &mut arena);
        while let Some(report) = arena.poll_report() {
            if let Some(result) = report.result() {
                print(serde_json::to_string(result)?);
            }
            if let Some(recorder) = &mut recorder {
                recorder.submit(report);
            }
        }
        let now = Instant::now();
        arena.note_work(now, now - woke_at);
    }
    if let Some(recorder) = recorder {
        recorder.finish();
    }
    Ok(())
}

async fn wait_until(deadline: Option<Instant>) {
    let now = Instant::now();
    match deadline.into_iter().fold(now + HEARTBEAT_GAP, Instant::min) {
        // A timer would round up to the next millisecond.
        due if due <= now => tokio::task::yield_now().await,
        due => tokio::time::sleep_until(due.into()).await,
    }
}

/// Waits for more datagrams to arrive. It blocks, since an async sleep would still wake the thread for every datagram.
fn delay_reading(deadline: Option<Instant>) {
    let time_left = deadline.map_or(MAX_READ_DELAY, |due| due - Instant::now());
    if !time_left.is_zero() {
        std::thread::sleep(time_left.clamp(MIN_READ_DELAY, MAX_READ_DELAY));
    }
}

/// Returns whether it has read all that waited.
fn receive_waiting(datagrams: &mut Datagrams, arena: &mut Arena, started_at: Instant) -> bool {
    let mut now = started_at;
    while now < started_at + MAX_READING_TIME {
        if datagrams.receive(|from, bytes| arena.handle_datagram(now, Peer::Udp(from), bytes))
            < BATCH
        {
            return true;
        }
        now = Instant::now();
    }
    false
}

fn receive_from_streams(streams: &mut Streams, arena: &mut Arena) {
    let end = Instant::now() + MAX_READING_TIME;
    while Instant::now() < end
        && let Ok(event) = streams.events.try_recv()
    {
        handle_stream_event(event, arena);
    }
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
fn send_waiting(mut datagrams: Option<&mut Datagrams>, streams: &Streams, arena: &mut Arena) {
    let (mut count, mut unsent) = (0, 0);
    while let Some(transmit) = arena.poll_transmit() {
        count += 1;
        match (transmit.to, &mut datagrams) {
            (Peer::Udp(address), Some(datagrams)) => datagrams.send(address, transmit.payload),
            (Peer::Udp(_), None) => unsent += 1,
            (Peer::Stream(address), _) => {
                unsent += u64::from(!streams.send(address, transmit.payload))
            }
        }
    }
    arena.metrics().sent.inc_by(count);
    arena.metrics().dropped(Dropped::Unsent).inc_by(unsent + datagrams.map_or(0, Datagrams::flush));
}
