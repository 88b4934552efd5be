//! Opens the server's port: UDP for the game, and TCP on the same number for browsers.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, UdpSocket};

use socket2::{Domain, Socket, Type};

/// Room for a tick's worth of datagrams from thousands of clients. The system may grant less.
const BUFFER_BYTES: usize = 8 << 20;

const BACKLOG: i32 = 1024;
/// A free UDP port may be taken for TCP, so port 0 is tried this many times.
const TRIES_FOR_A_FREE_PORT: usize = 20;

/// The port could not be opened. The message names a remedy.
#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {address}: {cause}; {}", self.remedy())]
pub struct BindError {
    address: SocketAddr,
    cause: io::Error,
}

impl BindError {
    fn remedy(&self) -> &'static str {
        match self.cause.kind() {
            ErrorKind::AddrInUse => {
                "stop the program that has the port, or choose another with --port"
            }
            ErrorKind::AddrNotAvailable => "give --bind an address of this machine",
            _ => "choose another --port or --bind",
        }
    }
}

/// With no `address`, listens on every address of IPv4 and, where the system has it, IPv6.
pub fn bind(address: Option<IpAddr>, port: u16) -> Result<(UdpSocket, TcpListener), BindError> {
    let attempt = |ip: IpAddr| {
        let address = SocketAddr::new(ip, port);
        let tries = if port == 0 { TRIES_FOR_A_FREE_PORT } else { 1 };
        let opened =
            (1..tries).fold(open_both(address), |opened, _| opened.or_else(|_| open_both(address)));
        opened.map_err(|cause| BindError { address, cause })
    };
    match address {
        Some(ip) => attempt(ip),
        None => match attempt(Ipv6Addr::UNSPECIFIED.into()) {
            Err(error) if error.cause.kind() != ErrorKind::AddrInUse => {
                attempt(Ipv4Addr::UNSPECIFIED.into())
            }
            outcome => outcome,
        },
    }
}

fn open_both(address: SocketAddr) -> io::Result<(UdpSocket, TcpListener)> {
    let udp = new_socket(address, Type::DGRAM)?;
    // Some systems refuse a size that others would trim. The default size still works.
    let _ = udp.set_recv_buffer_size(BUFFER_BYTES);
    let _ = udp.set_send_buffer_size(BUFFER_BYTES);
    udp.bind(&address.into())?;

    let tcp = new_socket(address, Type::STREAM)?;
    // So that a restart need not wait for old connections. On Windows it would share the port.
    tcp.set_reuse_address(cfg!(unix))?;
    tcp.bind(&udp.local_addr()?)?;
    tcp.listen(BACKLOG)?;
    Ok((udp.into(), tcp.into()))
}

fn new_socket(address: SocketAddr, kind: Type) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), kind, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    socket.set_nonblocking(true)?;
    Ok(socket)
}
