//! Opens the server's UDP port.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

use socket2::{Domain, Socket, Type};

/// Room for a tick's worth of datagrams from thousands of clients. The system may grant less.
const BUFFER_BYTES: usize = 8 << 20;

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
pub fn bind(address: Option<IpAddr>, port: u16) -> Result<UdpSocket, BindError> {
    let attempt = |ip: IpAddr| {
        let address = SocketAddr::new(ip, port);
        open(address).map_err(|cause| BindError { address, cause })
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

fn open(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // Some systems refuse a size that others would trim. The default size still works.
    let _ = socket.set_recv_buffer_size(BUFFER_BYTES);
    let _ = socket.set_send_buffer_size(BUFFER_BYTES);
    socket.bind(&address.into())?;
    socket.set_nonblocking(true)?;
    Ok(socket.into())
}
