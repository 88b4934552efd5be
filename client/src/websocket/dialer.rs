//! Opens one connection to a server's `/ws`. An `https://` address never gets one without TLS.

use std::io;
use std::path::Path;
use std::time::Duration;

use botliga_games::text::plain;
use botliga_protocol::WebAddress;
use rustls::pki_types::ServerName;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{WebSocketStream, client_async_with_config, tungstenite};

use crate::Error;
use crate::tls::{tls_config, tls_refusal};
use crate::udp::MAX_DATAGRAM_BYTES;

const CONNECT_TIME: Duration = Duration::from_secs(10);
const READ_BUFFER_BYTES: usize = 8192;
const MAX_CAUSE_BYTES: usize = 200;

pub(super) trait Stream: AsyncRead + AsyncWrite + Unpin {}
impl<T: AsyncRead + AsyncWrite + Unpin> Stream for T {}

pub(super) type Socket = WebSocketStream<Box<dyn Stream>>;

/// Why there is no connection.
#[derive(Clone)]
pub(super) enum Failure {
    /// TLS refused the server, so there is no further try.
    Tls(String),
    /// The server may be starting, or the network may come back.
    Passing(String),
}

pub(super) struct Dialer {
    address: WebAddress,
    tls: Option<(TlsConnector, ServerName<'static>)>,
}

impl Dialer {
    pub fn new(address: WebAddress, ca_cert: Option<&Path>) -> Result<Self, Error> {
        if !address.is_encrypted {
            return Ok(Self { address, tls: None });
        }
        let name = ServerName::try_from(address.host.clone());
        let name = name.map_err(|cause| Error::unusable(&address.to_string(), cause))?;
        Ok(Self { address, tls: Some((tls_config(ca_cert)?.into(), name)) })
    }

    pub async fn dial(&self) -> Result<Socket, Failure> {
        let dialing = async {
            let stream = self.connect().await.map_err(|cause| self.failure_of(&cause))?;
            let url = format!("{}/ws", self.address).replacen("http", "ws", 1);
            let config = WebSocketConfig::default()
                .read_buffer_size(READ_BUFFER_BYTES)
                .max_message_size(Some(MAX_DATAGRAM_BYTES))
                .max_frame_size(Some(MAX_DATAGRAM_BYTES));
            let opened = client_async_with_config(url, stream, Some(config)).await;
            opened.map(|(socket, _)| socket).map_err(|cause| Failure::Passing(describe(&cause)))
        };
        let late = format!("no connection within {} s", CONNECT_TIME.as_secs());
        tokio::time::timeout(CONNECT_TIME, dialing).await.unwrap_or(Err(Failure::Passing(late)))
    }

    async fn connect(&self) -> io::Result<Box<dyn Stream>> {
        let stream = TcpStream::connect((self.address.host.as_str(), self.address.port)).await?;
        stream.set_nodelay(true)?;
        Ok(match &self.tls {
            Some((connector, name)) => Box::new(connector.connect(name.clone(), stream).await?),
            None => Box::new(stream),
        })
    }

    fn failure_of(&self, cause: &io::Error) -> Failure {
        match tls_refusal(&self.address, cause) {
            Some(Error::Tls { problem, .. }) => Failure::Tls(problem),
            _ => Failure::Passing(cause.to_string()),
        }
    }
}

fn describe(cause: &tungstenite::Error) -> String {
    let tungstenite::Error::Http(answer) = cause else {
        return plain(&cause.to_string(), MAX_CAUSE_BYTES);
    };
    match answer.headers().get("location").and_then(|place| place.to_str().ok()) {
        Some(place) => {
            format!("it has moved to {}", plain(place.trim_end_matches("/ws"), MAX_CAUSE_BYTES))
        }
        None => format!("a WebSocket was refused with {}", answer.status()),
    }
}
