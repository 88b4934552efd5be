//! From `HOST:PORT` to sockets that may reach a server.

use std::io::{self, Read};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use botliga_protocol::DEFAULT_PORT;
use socket2::SockRef;
use tokio::net::UdpSocket;

use crate::Error;

/// The most that one UDP datagram holds.
pub(crate) const MAX_DATAGRAM_BYTES: usize = 65_535;

/// Each address of a server's name. `localhost` has two, and a server may listen on only one.
pub(crate) struct Routes {
    /// As `HOST:PORT`, for messages.
    pub server: String,
    routes: Vec<(UdpSocket, SocketAddr)>,
    buffer: Vec<u8>,
}

impl Routes {
    pub async fn resolve(server: &str) -> Result<Self, Error> {
        let server = with_port(server.trim());
        let unknown = |cause| Error::Address { server: server.clone(), cause };
        let mut routes = Vec::new();
        for address in tokio::net::lookup_host(&server).await.map_err(unknown)? {
            let any: IpAddr = match address {
                SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
                SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
            };
            // A machine without IPv6 still has its other addresses.
            if let Ok(socket) = UdpSocket::bind((any, 0)).await {
                routes.push((socket, address));
            }
        }
        if routes.is_empty() {
            return Err(unknown(io::Error::other("this machine can reach none of its addresses")));
        }
        Ok(Self { server, routes, buffer: vec![0; MAX_DATAGRAM_BYTES] })
    }

    pub fn try_next_address(&mut self) {
        self.routes.rotate_left(1);
    }

    /// A datagram that cannot be sent at once is lost, which the protocol allows for.
    pub fn send(&self, datagram: &[u8]) {
        let (socket, address) = &self.routes[0];
        let _ = SockRef::from(socket).send_to(datagram, &(*address).into());
    }

    /// The next datagram from the server. It is safe to cancel.
    pub async fn receive(&mut self) -> &[u8] {
        let (socket, address) = &self.routes[0];
        loop {
            // A server with several addresses may answer from another, so only its port is checked.
            // On Windows, an error here says that an earlier datagram was refused.
            if let Ok((length, from)) = socket.recv_from(&mut self.buffer).await
                && from.port() == address.port()
            {
                return &self.buffer[..length];
            }
        }
    }

    /// As [`Routes::receive`], but `None` if no datagram of the server's is next in line.
    pub fn receive_now(&mut self) -> Option<&[u8]> {
        let (socket, address) = &self.routes[0];
        // tokio's own `try_recv` finds nothing until its loop has run, so the system is asked.
        let socket = SockRef::from(socket);
        let sender = socket.peek_sender().ok()?.as_socket()?;
        let length = (&*socket).read(&mut self.buffer).ok()?;
        (sender.port() == address.port()).then_some(&self.buffer[..length])
    }
}

/// *Unstable.* `HOST:PORT`, from an address that may leave out either.
pub fn with_port(server: &str) -> String {
    if let Ok(port) = server.trim_start_matches(':').parse::<u16>()
        && !server.starts_with("::")
    {
        format!("localhost:{port}")
    } else if let Ok(ip) = server.trim_matches(['[', ']']).parse::<IpAddr>() {
        SocketAddr::new(ip, DEFAULT_PORT).to_string()
    } else if server.contains(':') {
        server.to_owned()
    } else {
        format!("{server}:{DEFAULT_PORT}")
    }
}

#[cfg(test)]
mod tests {
    use super::with_port;

    #[test]
    fn a_host_or_a_port_may_be_left_out() {
        for (given, whole) in [
            ("localhost", "localhost:7777"),
            ("lab:9000", "lab:9000"),
            ("9000", "localhost:9000"),
            (":9000", "localhost:9000"),
            ("127.0.0.1", "127.0.0.1:7777"),
            ("::1", "[::1]:7777"),
            ("[::1]", "[::1]:7777"),
            ("[::1]:9000", "[::1]:9000"),
        ] {
            assert_eq!(with_port(given), whole);
        }
    }
}
