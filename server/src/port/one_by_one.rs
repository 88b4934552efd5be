//! A system call for each datagram, which works everywhere.

use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};

use bytes::Bytes;

use super::{BATCH, BUFFER_BYTES};

/// Any datagram fits. On Windows, one that did not would be an error with no sender.
const WHOLE_DATAGRAM_BYTES: usize = 65_535;

/// Receives and sends datagrams on the server's socket, and never waits.
pub struct Datagrams {
    socket: UdpSocket,
    buffer: Vec<u8>,
    unsent: u64,
}

impl Datagrams {
    /// `socket` must not block.
    pub fn new(socket: UdpSocket) -> Self {
        Self { socket, buffer: vec![0; WHOLE_DATAGRAM_BYTES], unsent: 0 }
    }

    /// Returns how many there were. Fewer than [`BATCH`] means that no more wait.
    pub fn receive(&mut self, mut handle: impl FnMut(SocketAddr, &[u8])) -> usize {
        for count in 0..BATCH {
            match self.socket.recv_from(&mut self.buffer) {
                Ok((length, from)) => handle(from, &self.buffer[..length.min(BUFFER_BYTES)]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return count,
                // Windows reports here that an earlier datagram was refused.
                Err(_) => {}
            }
        }
        BATCH
    }

    /// Sends the datagram at once.
    pub fn send(&mut self, to: SocketAddr, payload: Bytes) {
        self.unsent += u64::from(self.socket.send_to(&payload, to).is_err());
    }

    /// Returns how many datagrams the system has refused since the last call.
    pub fn flush(&mut self) -> u64 {
        std::mem::take(&mut self.unsent)
    }
}
