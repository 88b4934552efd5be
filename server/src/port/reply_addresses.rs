//! Remembers which of this machine's addresses each client sends to.
//!
//! A reply must leave from that address. A client's connected socket, or its router, drops any other.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};

/// A client is remembered until at least this many others have been heard.
const REMEMBERED_CLIENTS: usize = 100_000;

#[derive(Default)]
pub(super) struct ReplyAddresses {
    newer: HashMap<SocketAddr, IpAddr>,
    /// What `newer` held when it was last full. So forged senders cannot fill the memory.
    older: HashMap<SocketAddr, IpAddr>,
}

impl ReplyAddresses {
    pub fn remember(&mut self, client: SocketAddr, asked: IpAddr) {
        if self.newer.len() > REMEMBERED_CLIENTS {
            std::mem::swap(&mut self.newer, &mut self.older);
            self.newer.clear();
        }
        self.newer.insert(client, asked);
    }

    pub fn source_for(&self, client: SocketAddr) -> Option<IpAddr> {
        self.newer.get(&client).or_else(|| self.older.get(&client)).copied()
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    #[test]
    fn a_flood_of_senders_is_forgotten_and_a_client_who_keeps_sending_is_not() {
        let mut addresses = ReplyAddresses::default();
        let sender = |number: usize| SocketAddr::from((Ipv4Addr::from_bits(number as u32), 1));
        let (client, asked) = (sender(0), IpAddr::from([127, 0, 1, 1]));
        for number in 0..=2 * REMEMBERED_CLIENTS + 10 {
            addresses.remember(if number % 90_000 == 0 { client } else { sender(number) }, asked);
        }
        assert_eq!([client, sender(1)].map(|it| addresses.source_for(it)), [Some(asked), None]);
    }
}
