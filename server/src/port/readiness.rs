//! Waits until a datagram has arrived. It reads nothing.

use std::io::{self, ErrorKind};
use std::net::UdpSocket;

use tokio::io::Interest;

/// Watches a socket for reading only. tokio's own socket also watches for space to write, and so
/// would wake the thread after every send.
#[cfg(unix)]
pub(crate) struct Readiness(tokio::io::unix::AsyncFd<UdpSocket>);
#[cfg(not(unix))]
pub(crate) struct Readiness(tokio::net::UdpSocket);

impl Readiness {
    pub fn of(socket: &UdpSocket) -> io::Result<Self> {
        // The function that replaces this one is `unsafe`.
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
