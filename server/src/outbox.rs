//! Datagrams that wait to be sent.

use std::collections::VecDeque;
use std::net::{IpAddr, SocketAddr};

use botliga_protocol::wire::{self, Dialect, ServerMessage};
use bytes::{Bytes, BytesMut};

/// Datagrams are cut from blocks of this size, so that sending one allocates nothing.
const BLOCK_BYTES: usize = 64 * 1024;
/// An address that has not proved itself gets at most this many times the bytes that it sent.
const MAX_AMPLIFICATION: usize = 3;
/// Nothing acknowledges a session's last messages, so each goes out this many times.
const LAST_MESSAGE_SENDS: usize = 3;

/// Where a client is. A UDP port and a TCP port of one number are two peers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Peer {
    /// It sends datagrams from this address.
    Udp(SocketAddr),
    /// It has a connection, such as a WebSocket, from this address.
    Stream(SocketAddr),
}

impl Peer {
    /// Its IP address. An IPv4 address is never given in its IPv6 form.
    pub fn host(self) -> IpAddr {
        let (Self::Udp(address) | Self::Stream(address)) = self;
        address.ip().to_canonical()
    }
}

/// A message to send.
#[derive(Clone, Debug)]
pub struct Transmit {
    /// Its receiver.
    pub to: Peer,
    /// Its bytes.
    pub payload: Bytes,
}

/// Where a client is, and what it speaks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Link {
    pub address: Peer,
    pub dialect: Dialect,
}

#[derive(Default)]
pub(crate) struct Outbox {
    queue: VecDeque<Transmit>,
    block: BytesMut,
    scratch: Vec<u8>,
}

impl Outbox {
    /// An adapter's client is sent nothing, since it knows none of these messages.
    pub fn send(&mut self, link: Link, message: &ServerMessage) {
        let payload = self.encode(message, link.dialect);
        self.push(link.address, payload);
    }

    pub fn broadcast(&mut self, links: impl Iterator<Item = Link>, message: &ServerMessage) {
        let recipients = links.map(|link| (link.address, link.dialect));
        self.write_to_all(recipients, |dialect, out| wire::encode(message, dialect, out));
    }

    /// For a message after which the sessions end, so that it cannot be repeated later.
    pub fn broadcast_last(&mut self, links: impl Iterator<Item = Link>, message: &ServerMessage) {
        let links: Vec<Link> = links.collect();
        for _ in 0..LAST_MESSAGE_SENDS {
            self.broadcast(links.iter().copied(), message);
        }
    }

    /// Sends whatever `write` writes, unless that is nothing.
    pub fn write_to(&mut self, address: Peer, write: impl FnOnce(&mut Vec<u8>)) {
        let payload = self.new_payload(write);
        self.push(address, payload);
    }

    /// Writes once for each dialect, however many receive it.
    pub fn write_to_all<D: Copy + PartialEq>(
        &mut self,
        recipients: impl Iterator<Item = (Peer, D)>,
        write: impl Fn(D, &mut Vec<u8>),
    ) {
        let mut payloads: Vec<(D, Bytes)> = Vec::new();
        for (address, dialect) in recipients {
            let known = payloads.iter().position(|(known, _)| *known == dialect);
            let index = known.unwrap_or_else(|| {
                payloads.push((dialect, self.new_payload(|out| write(dialect, out))));
                payloads.len() - 1
            });
            self.push(address, payloads[index].1.clone());
        }
    }

    /// Answers a datagram whose sender may be forged. An error's text is cut to fit the allowance.
    pub fn answer_stranger(
        &mut self,
        link: Link,
        mut message: ServerMessage,
        received_bytes: usize,
    ) {
        let allowance = MAX_AMPLIFICATION * received_bytes;
        let mut payload = self.encode(&message, link.dialect);
        if let ServerMessage::Error(notice) = &mut message
            && payload.len() > allowance
        {
            let kept_bytes = notice.message.len().saturating_sub(payload.len() - allowance);
            notice.message = botliga_games::text::plain(&notice.message, kept_bytes);
            payload = self.encode(&message, link.dialect);
        }
        if payload.len() <= allowance {
            self.push(link.address, payload);
        }
    }

    pub fn pop(&mut self) -> Option<Transmit> {
        self.queue.pop_front()
    }

    fn encode(&mut self, message: &ServerMessage, dialect: Dialect) -> Bytes {
        self.new_payload(|out| wire::encode(message, dialect, out))
    }

    fn push(&mut self, to: Peer, payload: Bytes) {
        if !payload.is_empty() {
            self.queue.push_back(Transmit { to, payload });
        }
    }

    fn new_payload(&mut self, write: impl FnOnce(&mut Vec<u8>)) -> Bytes {
        self.scratch.clear();
        write(&mut self.scratch);
        if self.block.capacity() < self.scratch.len() {
            self.block.reserve(BLOCK_BYTES);
        }
        self.block.extend_from_slice(&self.scratch);
        self.block.split().freeze()
    }
}
