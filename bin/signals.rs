//! The ways in which a program is asked to stop.

use std::io;

/// Starts listening at once. The future ends at Ctrl-C, SIGTERM, SIGQUIT or a closed terminal.
#[cfg(unix)]
pub fn stop_request() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut quit = signal(SignalKind::quit())?;
    // Under `nohup` no stream is a terminal, and a hang-up must stay ignored.
    let has_terminal = io::IsTerminal::is_terminal(&io::stderr());
    let mut hang_up = has_terminal.then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = quit.recv() => {}
            Some(()) = async { hang_up.as_mut()?.recv().await } => {}
        }
    })
}

/// Starts listening at once. The future ends at Ctrl-C or a closed console.
#[cfg(windows)]
pub fn stop_request() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    let mut close = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}

/// A file that reaches its size limit then fails as on a full disk, and does not end the program.
pub fn outlive_a_file_size_limit() -> io::Result<()> {
    // tokio never takes a handler back, so the stream need not be kept.
    #[cfg(unix)]
    let _ = tokio::signal::unix::signal((nix::sys::signal::SIGXFSZ as i32).into())?;
    Ok(())
}
