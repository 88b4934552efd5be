//! Clients that come over a stream, such as a WebSocket, which another thread serves.

use std::net::SocketAddr;
use std::sync::Arc;

use bytes::Bytes;
use dashmap::{DashMap, Entry};
use tokio::sync::mpsc;

/// Messages from all streams that wait for the arena. A sender waits when it is full.
const MAX_INCOMING: usize = 1024;
/// Messages that wait for one stream. Beyond this a slow client loses them, as over UDP.
const MAX_OUTGOING: usize = 64;

pub(crate) enum StreamEvent {
    Message(SocketAddr, Bytes),
    Closed(SocketAddr),
}

type Routes = Arc<DashMap<SocketAddr, mpsc::Sender<Bytes>>>;

/// The gateway's end. Each clone serves the same arena.
#[derive(Clone)]
pub struct StreamHandle {
    events: mpsc::Sender<StreamEvent>,
    routes: Routes,
}

/// The arena's end.
pub struct Streams {
    pub(crate) events: mpsc::Receiver<StreamEvent>,
    routes: Routes,
}

/// Makes the two ends of the path between a gateway and an arena.
pub fn streams() -> (StreamHandle, Streams) {
    let (sender, events) = mpsc::channel(MAX_INCOMING);
    let routes = Routes::default();
    (StreamHandle { events: sender, routes: routes.clone() }, Streams { events, routes })
}

impl StreamHandle {
    /// Returns the address by which the arena knows this client, and what it sends to it.
    ///
    /// Behind proxies two clients may come with one address. The second then gets another port.
    pub fn open(&self, mut address: SocketAddr) -> (SocketAddr, mpsc::Receiver<Bytes>) {
        let (sender, receiver) = mpsc::channel(MAX_OUTGOING);
        loop {
            if let Entry::Vacant(free) = self.routes.entry(address) {
                free.insert(sender);
                return (address, receiver);
            }
            address.set_port(address.port().wrapping_add(1));
        }
    }

    /// Gives the arena a message from the client at `address`.
    pub async fn pass_on(&self, address: SocketAddr, message: Bytes) {
        let _ = self.events.send(StreamEvent::Message(address, message)).await;
    }

    /// Tells the arena that the client's connection has closed.
    pub async fn close(&self, address: SocketAddr) {
        self.routes.remove(&address);
        let _ = self.events.send(StreamEvent::Closed(address)).await;
    }
}

impl Streams {
    /// Never waits. Returns whether the message is on its way.
    pub(crate) fn send(&self, address: SocketAddr, payload: Bytes) -> bool {
        self.routes.get(&address).is_some_and(|route| route.try_send(payload).is_ok())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_client_that_does_not_read_loses_messages_and_costs_another_none() {
        let (stream_handle, streams) = streams();
        let [slow, prompt] = [1, 2].map(|port| SocketAddr::from(([127, 0, 0, 1], port)));
        let (unread, mut read) = (stream_handle.open(slow).1, stream_handle.open(prompt).1);
        for _ in 0..10 * MAX_OUTGOING {
            streams.send(slow, "frame".into());
            streams.send(prompt, "frame".into());
            assert_eq!(read.try_recv().unwrap(), "frame");
        }
        assert_eq!(unread.len(), MAX_OUTGOING);
    }

    #[test]
    fn two_clients_that_come_with_one_address_get_their_own_messages() {
        let (stream_handle, streams) = streams();
        let address = SocketAddr::from(([127, 0, 0, 1], u16::MAX));
        let [(_, first), (other_address, second)] = [(); 2].map(|()| stream_handle.open(address));
        streams.send(other_address, "frame".into());
        assert_eq!((first.len(), second.len(), other_address.ip()), (0, 1, address.ip()));
    }
}
