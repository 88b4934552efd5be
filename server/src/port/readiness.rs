//! Waits for a datagram, and leaves the reading of it to others.

use std::io::{self, ErrorKind};
use std::net::UdpSocket;

use tokio::io::Interest;

/// tokio's own socket also asks to hear of room to write, so every send would wake the thread.
#[cfg(unix)]
pub(crate) struct Readiness(tokio::io::unix::AsyncFd<UdpSocket>);
#[cfg(not(unix))]
pub(crate) struct Readiness(tokio::net::UdpSocket);

impl Readiness {
    pub fn of(socket: &UdpSocket) -> io::Result<Self> {
        // Its successor is `unsafe`, for the sake of types that may change their descriptor.
        #[cfg(unix)]
        #[allow(deprecated)]
        let watched =
            tokio::io::unix::AsyncFd::with_interest(socket.try_clone()?, Interest::READABLE);
        #[cfg(not(unix))]
        let watched = tokio::net::UdpSocket::from_std(socket.try_clone()?);
        watched.map(Self)
    }

    pub async fn wait(&self) -> io::Result<()> {
        self.0.readable().await.map(drop)
    }

    /// Call it when a read has left nothing, with no `await` between the two.
    pub fn clear(&self) {
        let nothing_left = Err::<(), _>(ErrorKind::WouldBlock.into());
        #[cfg(unix)]
        let _ = self.0.try_io(Interest::READABLE, |_| nothing_left);
        #[cfg(not(unix))]
        let _ = self.0.try_io(Interest::READABLE, || nothing_left);
    }
}
