//! Linux's `recvmmsg` and `sendmmsg`, which move many datagrams in one system call.

use std::io::{IoSlice, IoSliceMut};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::os::fd::AsRawFd;

use arrayvec::ArrayVec;
use bytes::Bytes;
use nix::cmsg_space;
use nix::libc::{in_addr, in_pktinfo, in6_addr, in6_pktinfo};
use nix::sys::socket::{ControlMessage, ControlMessageOwned, MsgFlags, MultiHeaders, RecvMsg};
use nix::sys::socket::{SockaddrStorage, recvmmsg, sendmmsg, setsockopt, sockopt};

use super::reply_addresses::ReplyAddresses;
use super::{BATCH, BUFFER_BYTES};

type Headers = MultiHeaders<SockaddrStorage>;

/// Receives and sends datagrams on the server's socket, and never waits.
pub struct Datagrams {
    socket: UdpSocket,
    buffers: [Vec<u8>; BATCH],
    incoming_headers: Headers,
    /// For datagrams whose source is left to the system, is an IPv4 address, or is an IPv6 one.
    outgoing_headers: [Headers; 3],
    /// Only a socket that listens on every address needs them.
    reply_addresses: Option<ReplyAddresses>,
    waiting: Vec<Outgoing>,
    unsent: u64,
}

struct Outgoing {
    source: Option<IpAddr>,
    to: SocketAddr,
    payload: Bytes,
}

impl Datagrams {
    /// `socket` must not block.
    pub fn new(socket: UdpSocket) -> Self {
        let listens_everywhere = socket.local_addr().is_ok_and(|local| local.ip().is_unspecified());
        if listens_everywhere {
            // If either fails, the system chooses the source of that family's replies.
            let _ = setsockopt(&socket, sockopt::Ipv4PacketInfo, &true);
            let _ = setsockopt(&socket, sockopt::Ipv6RecvPacketInfo, &true);
        }
        let control_spaces = [None, Some(cmsg_space!(in_pktinfo)), Some(cmsg_space!(in6_pktinfo))];
        Self {
            socket,
            buffers: std::array::from_fn(|_| vec![0; BUFFER_BYTES]),
            incoming_headers: new_incoming_headers(listens_everywhere),
            outgoing_headers: control_spaces.map(|space| Headers::preallocate(BATCH, space)),
            reply_addresses: listens_everywhere.then(ReplyAddresses::default),
            waiting: Vec::new(),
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
            let Some(from) = message.address.as_ref().and_then(ip_address) else {
                continue;
            };
            if let Some(addresses) = &mut self.reply_addresses
                && let Some(asked) = address_asked(&message)
            {
                addresses.remember(from, asked);
            }
            handle(from, message.iovs().next().unwrap_or_default());
        }
        // The system has cut each header's control space to what it used, and nix does not reset it.
        if self.reply_addresses.is_some() {
            self.incoming_headers = new_incoming_headers(true);
        }
        count
    }

    /// The datagram may be held back until [`Datagrams::flush`].
    pub fn send(&mut self, to: SocketAddr, payload: Bytes) {
        let source = self.reply_addresses.as_ref().and_then(|addresses| addresses.source_for(to));
        self.waiting.push(Outgoing { source, to, payload });
        if self.waiting.len() == BATCH {
            self.send_waiting();
        }
    }

    /// Returns how many datagrams the system has refused since the last call.
    pub fn flush(&mut self) -> u64 {
        self.send_waiting();
        std::mem::take(&mut self.unsent)
    }

    /// One system call has one source. The sort keeps each client's datagrams in order.
    fn send_waiting(&mut self) {
        self.waiting.sort_by_key(|datagram| datagram.source);
        let [any_headers, v4_headers, v6_headers] = &mut self.outgoing_headers;
        for batch in self.waiting.chunk_by(|first, second| first.source == second.source) {
            self.unsent += match batch[0].source {
                None => send_batch(&self.socket, any_headers, batch, &[]),
                Some(IpAddr::V4(source)) => {
                    let source = in_addr { s_addr: source.to_bits().to_be() };
                    let info =
                        in_pktinfo { ipi_ifindex: 0, ipi_spec_dst: source, ipi_addr: source };
                    send_batch(
                        &self.socket,
                        v4_headers,
                        batch,
                        &[ControlMessage::Ipv4PacketInfo(&info)],
                    )
                }
                Some(IpAddr::V6(source)) => {
                    let source = in6_addr { s6_addr: source.octets() };
                    let info = in6_pktinfo { ipi6_addr: source, ipi6_ifindex: 0 };
                    send_batch(
                        &self.socket,
                        v6_headers,
                        batch,
                        &[ControlMessage::Ipv6PacketInfo(&info)],
                    )
                }
            };
        }
        self.waiting.clear();
    }
}

fn new_incoming_headers(has_packet_info: bool) -> Headers {
    Headers::preallocate(BATCH, has_packet_info.then(|| cmsg_space!(in_pktinfo, in6_pktinfo)))
}

/// Returns how many datagrams the system refused.
fn send_batch(
    socket: &UdpSocket,
    headers: &mut Headers,
    batch: &[Outgoing],
    control: &[ControlMessage],
) -> u64 {
    let addresses: ArrayVec<_, BATCH> =
        batch.iter().map(|datagram| Some(datagram.to.into())).collect();
    let slices: ArrayVec<_, BATCH> =
        batch.iter().map(|datagram| [IoSlice::new(&datagram.payload)]).collect();
    let (mut done, mut unsent) = (0, 0);
    while done < batch.len() {
        let (slices, addresses) = (&slices[done..], &addresses[done..]);
        match sendmmsg(socket.as_raw_fd(), headers, slices, addresses, control, MsgFlags::empty()) {
            Ok(sent) => done += sent.count(),
            // An error is about the first datagram alone.
            Err(_) => {
                done += 1;
                unsent += 1;
            }
        }
    }
    unsent
}

/// The address of ours that a datagram was sent to. For a broadcast, it is our own on that network.
fn address_asked(message: &RecvMsg<SockaddrStorage>) -> Option<IpAddr> {
    message.cmsgs().ok()?.find_map(|control| match control {
        ControlMessageOwned::Ipv4PacketInfo(info) => {
            Some(Ipv4Addr::from_bits(u32::from_be(info.ipi_spec_dst.s_addr)).into())
        }
        // An IPv4 datagram has this too, but here it may name the broadcast address.
        ControlMessageOwned::Ipv6PacketInfo(info) => {
            let address = Ipv6Addr::from(info.ipi6_addr.s6_addr);
            (address.to_ipv4_mapped().is_none() && !address.is_multicast())
                .then_some(address.into())
        }
        _ => None,
    })
}

fn ip_address(address: &SockaddrStorage) -> Option<SocketAddr> {
    let v4 = address.as_sockaddr_in().map(|v4| SocketAddr::from(*v4));
    v4.or_else(|| address.as_sockaddr_in6().map(|v6| SocketAddr::from(*v6)))
}
