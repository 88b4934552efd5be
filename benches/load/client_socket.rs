//! One client's socket, which never waits: UDP, or a WebSocket over TLS.

use std::net::{Ipv4Addr, SocketAddr, TcpStream, UdpSocket};
use std::os::fd::{AsFd, BorrowedFd};
use std::sync::Arc;

use botliga_protocol::wire::MAX_BINARY_BYTES;
use rustls::{ClientConfig, ClientConnection, StreamOwned};
use socket2::{Domain, Socket, Type};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

pub type TlsStream = StreamOwned<ClientConnection, TcpStream>;

pub enum ClientSocket {
    Udp(UdpSocket),
    Tls(Box<WebSocket<TlsStream>>),
}

impl ClientSocket {
    pub fn open(
        from: Ipv4Addr,
        server: &str,
        tls: Option<&Arc<ClientConfig>>,
    ) -> anyhow::Result<Self> {
        let Some(tls) = tls else {
            let socket = UdpSocket::bind((from, 0))?;
            socket.connect(server)?;
            socket.set_nonblocking(true)?;
            return Ok(Self::Udp(socket));
        };
        let config = WebSocketConfig::default().read_buffer_size(MAX_BINARY_BYTES);
        let (url, stream) = (format!("wss://{server}/ws"), connect_with_tls(from, server, tls)?);
        let (socket, _) = tungstenite::client::client_with_config(url, stream, Some(config))?;
        socket.get_ref().sock.set_nonblocking(true)?;
        Ok(Self::Tls(Box::new(socket)))
    }

    pub fn send(&mut self, message: &[u8]) {
        match self {
            Self::Udp(socket) => drop(socket.send(message)),
            Self::Tls(socket) => drop(socket.send(Message::binary(message.to_vec()))),
        }
    }

    /// The length of the next message, if one has come.
    pub fn receive(&mut self, buffer: &mut [u8]) -> Option<usize> {
        match self {
            Self::Udp(socket) => socket.recv(buffer).ok(),
            Self::Tls(socket) => {
                let message = socket.read().ok()?.into_data();
                buffer.get_mut(..message.len())?.copy_from_slice(&message);
                Some(message.len())
            }
        }
    }

    /// Whether it may hold messages that it has read already, of which epoll knows nothing.
    pub fn reads_ahead(&self) -> bool {
        matches!(self, Self::Tls(_))
    }
}

impl AsFd for ClientSocket {
    fn as_fd(&self) -> BorrowedFd<'_> {
        match self {
            Self::Udp(socket) => socket.as_fd(),
            Self::Tls(socket) => socket.get_ref().sock.as_fd(),
        }
    }
}

pub fn connect_with_tls(
    from: Ipv4Addr,
    server: &str,
    tls: &Arc<ClientConfig>,
) -> anyhow::Result<TlsStream> {
    let server: SocketAddr = server.parse()?;
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None)?;
    socket.bind(&SocketAddr::from((from, 0)).into())?;
    socket.connect(&server.into())?;
    socket.set_tcp_nodelay(true)?;
    Ok(StreamOwned::new(ClientConnection::new(tls.clone(), server.ip().into())?, socket.into()))
}
