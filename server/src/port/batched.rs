//! Linux's `recvmmsg` and `sendmmsg`, which move many datagrams in one system call.

use std::io::{IoSlice, IoSliceMut};
use std::net::{SocketAddr, UdpSocket};
use std::os::fd::AsRawFd;

use arrayvec::ArrayVec;
use bytes::Bytes;
use nix::sys::socket::{MsgFlags, MultiHeaders, SockaddrStorage, recvmmsg, sendmmsg};

use super::{BATCH, BUFFER_BYTES};

/// Receives and sends datagrams on the server's socket, and never waits.
pub struct Datagrams {
    socket: UdpSocket,
    buffers: [Vec<u8>; BATCH],
    incoming_headers: MultiHeaders<SockaddrStorage>,
    outgoing_headers: MultiHeaders<SockaddrStorage>,
    addresses: Vec<Option<SockaddrStorage>>,
    payloads: Vec<Bytes>,
    unsent: u64,
}

impl Datagrams {
    /// `socket` must not block.
    pub fn new(socket: UdpSocket) -> Self {
        Self {
            socket,
            buffers: std::array::from_fn(|_| vec![0; BUFFER_BYTES]),
            incoming_headers: MultiHeaders::preallocate(BATCH, None),
            outgoing_headers: MultiHeaders::preallocate(BATCH, None),
            addresses: Vec::new(),
            payloads: Vec::new(),
            unsent: 0,
        }
    }

    /// Returns how many there were. Fewer than [`BATCH`] means that no more wait.
    pub fn receive(&mut self, mut handle: impl FnMut(SocketAddr, &[u8])) -> usize {
        let mut slices = self.buffers.each_mut().map(|buffer| [IoSliceMut::new(buffer)]);
        let (socket, headers) = (self.socket.as_raw_fd(), &mut self.incoming_headers);
        let Ok(messages) = recvmmsg(socket, headers, &mut slices, MsgFlags::empty(), None) else {
            return 0;
        };
        let mut count = 0;
        for message in messages {
            count += 1;
            if let Some(from) = message.address.as_ref().and_then(ip_address) {
                handle(from, message.iovs().next().unwrap_or_default());
            }
        }
        count
    }

    /// The datagram may be held back until [`Datagrams::flush`].
    pub fn send(&mut self, to: SocketAddr, payload: Bytes) {
        self.addresses.push(Some(to.into()));
        self.payloads.push(payload);
        if self.payloads.len() == BATCH {
            self.send_batch();
        }
    }

    /// Returns how many datagrams the system has refused since the last call.
    pub fn flush(&mut self) -> u64 {
        self.send_batch();
        std::mem::take(&mut self.unsent)
    }

    fn send_batch(&mut self) {
        let mut done = 0;
        while done < self.payloads.len() {
            let slices: ArrayVec<_, BATCH> =
                self.payloads[done..].iter().map(|payload| [IoSlice::new(payload)]).collect();
            let (socket, headers) = (self.socket.as_raw_fd(), &mut self.outgoing_headers);
            match sendmmsg(socket, headers, &slices, &self.addresses[done..], [], MsgFlags::empty())
            {
                Ok(sent) => done += sent.count(),
                // An error is about the first datagram alone.
                Err(_) => {
                    done += 1;
                    self.unsent += 1;
                }
            }
        }
        self.addresses.clear();
        self.payloads.clear();
    }
}

fn ip_address(address: &SockaddrStorage) -> Option<SocketAddr> {
    let v4 = address.as_sockaddr_in().map(|v4| SocketAddr::from(*v4));
    v4.or_else(|| address.as_sockaddr_in6().map(|v6| SocketAddr::from(*v6)))
}
