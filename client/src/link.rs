//! What carries a client's messages: UDP for `HOST:PORT`, and a WebSocket for a web address.

use std::path::Path;

use botliga_protocol::WebAddress;

use crate::Error;
use crate::udp::Routes;
#[cfg(feature = "tls")]
use crate::websocket::WebSocketLink;

pub(crate) enum Link {
    Udp(Routes),
    #[cfg(feature = "tls")]
    WebSocket(WebSocketLink),
}

impl Link {
    pub async fn open(server: &str, ca_cert: Option<&Path>) -> Result<Self, Error> {
        if !WebAddress::is_meant_by(server) {
            check_ca_cert_is_used(server, false, ca_cert)?;
            return Ok(Self::Udp(Routes::resolve(server).await?));
        }
        let address = read_web_address(server, ca_cert)?;
        #[cfg(feature = "tls")]
        return Ok(Self::WebSocket(WebSocketLink::open(address, ca_cert).await?));
        #[cfg(not(feature = "tls"))]
        Err(Error::unusable(&address.to_string(), "botliga-client needs its feature `tls` for it"))
    }

    /// The address of the server's page, with no `/` at its end.
    pub fn page(&self) -> String {
        match self {
            Self::Udp(routes) => format!("http://{}", routes.server),
            #[cfg(feature = "tls")]
            Self::WebSocket(socket) => socket.address.to_string(),
        }
    }

    pub fn no_answer(&self) -> Error {
        match self {
            Self::Udp(routes) => Error::NoAnswer(routes.server.clone()),
            #[cfg(feature = "tls")]
            Self::WebSocket(socket) => socket.no_answer(),
        }
    }

    /// Call it when a message has brought no answer.
    pub fn try_next_address(&mut self) {
        match self {
            Self::Udp(routes) => routes.try_next_address(),
            #[cfg(feature = "tls")]
            Self::WebSocket(_) => {}
        }
    }

    /// A message that cannot be sent at once is lost, which the protocol allows for.
    pub fn send(&self, message: Vec<u8>) {
        match self {
            Self::Udp(routes) => routes.send(&message),
            #[cfg(feature = "tls")]
            Self::WebSocket(socket) => socket.send(message),
        }
    }

    /// The server's next message. It is safe to cancel.
    pub async fn receive(&mut self) -> Result<&[u8], Error> {
        match self {
            Self::Udp(routes) => Ok(routes.receive().await),
            #[cfg(feature = "tls")]
            Self::WebSocket(socket) => socket.receive().await,
        }
    }

    /// The server's next message, if it has arrived already.
    pub fn receive_now(&mut self) -> Option<&[u8]> {
        match self {
            Self::Udp(routes) => routes.receive_now(),
            #[cfg(feature = "tls")]
            Self::WebSocket(socket) => socket.receive_now(),
        }
    }
}

/// *Unstable.* Reads an `https://` or `http://` address.
pub fn read_web_address(server: &str, ca_cert: Option<&Path>) -> Result<WebAddress, Error> {
    // What follows `#` may be a token, which does not belong in an error.
    let shown = server.split('#').next().unwrap_or_default();
    let address: WebAddress = server.parse().map_err(|why| Error::unusable(shown, why))?;
    check_ca_cert_is_used(shown, address.is_encrypted, ca_cert)?;
    Ok(address)
}

/// Somebody who gives a certificate expects encryption, and must not go without it unawares.
fn check_ca_cert_is_used(
    server: &str,
    is_encrypted: bool,
    ca_cert: Option<&Path>,
) -> Result<(), Error> {
    if ca_cert.is_some() && !is_encrypted {
        return Err(Error::unusable(server, "with --ca-cert it must begin with https://"));
    }
    Ok(())
}
