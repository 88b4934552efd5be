//! Finds the servers on the local networks, by broadcast.

use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use botliga_protocol::wire::{self, ClientMessage, Dialect, Found, ServerMessage};
use if_addrs::IfAddr;
use tokio::net::UdpSocket;
use tokio::time::{Instant, timeout_at};

use crate::Error;
use crate::connection::datagram_of;

/// A broadcast is easily lost, above all on Wi-Fi.
const ROUNDS: usize = 3;
const ROUND_TIME: Duration = Duration::from_millis(350);
const MAX_SERVERS: usize = 1000;

/// *Unstable.* Each server that answers on `port`, with one of its addresses.
pub async fn find_servers(port: u16) -> Result<Vec<(SocketAddr, Found)>, Error> {
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)).await?;
    socket.set_broadcast(true)?;
    let networks =
        if_addrs::get_if_addrs()?.into_iter().filter_map(|interface| match interface.addr {
            IfAddr::V4(network) => {
                Some(network.broadcast.filter(|all| !all.is_unspecified()).unwrap_or(network.ip))
            }
            IfAddr::V6(_) => None,
        });
    let targets: Vec<Ipv4Addr> = networks.chain([Ipv4Addr::BROADCAST]).collect();

    let question = datagram_of(&ClientMessage::Find, Dialect::Json);
    let mut servers = BTreeMap::new();
    let mut buffer = [0; wire::MAX_BINARY_BYTES];
    for _ in 0..ROUNDS {
        for target in &targets {
            // A network that is down refuses, and the others may still answer.
            let _ = socket.send_to(&question, (*target, port)).await;
        }
        let round_end = Instant::now() + ROUND_TIME;
        while let Ok(received) = timeout_at(round_end, socket.recv_from(&mut buffer)).await
            && Instant::now() < round_end
        {
            if let Ok((length, from)) = received
                && let Ok(ServerMessage::Found(found)) =
                    wire::decode_server(&buffer[..length], None)
                && servers.len() < MAX_SERVERS
            {
                // A server on this machine answers at several addresses. Others can use the LAN's.
                let (address, _) = servers.entry(found.id).or_insert((from, found));
                if address.ip().is_loopback() {
                    *address = from;
                }
            }
        }
    }
    let mut servers: Vec<(SocketAddr, Found)> = servers.into_values().collect();
    servers.sort_by_key(|(address, _)| *address);
    Ok(servers)
}
