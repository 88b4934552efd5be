//! Accepts connections on a thread of their own, so that no browser delays a tick.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::Router;
use axum::http::uri::Authority;
use axum::http::{Request, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use botliga_protocol::WebAddress;
use botliga_server::AddressList;
use futures_util::future::{Either, ready};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use crate::connection_limiter::ConnectionLimiter;
use crate::{Caller, Certificate, Site, proxies};

const MAX_CONNECTIONS: usize = 2048;
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// Also ends a connection that is kept open and unused.
const HEADER_TIMEOUT: Duration = Duration::from_secs(5);
/// Ends a request whose body or answer moves too slowly.
const MAX_CONNECTION_AGE: Duration = Duration::from_secs(300);
const MAX_HEADER_BYTES: usize = 64 * 1024;
/// The first byte that a TLS client sends. No HTTP request starts with it.
const TLS_HANDSHAKE: u8 = 22;

/// What all connections share.
struct Listener {
    router: Router,
    /// With what answers a client that speaks plain HTTP on the same port.
    tls: Option<(TlsAcceptor, Router)>,
    trusted_proxies: Option<AddressList>,
    connections: Arc<ConnectionLimiter>,
    /// Counts a proxy's connections again, by their real clients.
    proxied_connections: Arc<ConnectionLimiter>,
}

/// Serves `site` until the program ends.
pub fn serve(socket: std::net::TcpListener, site: Site) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    socket.set_nonblocking(true)?;
    let socket = {
        let _inside = runtime.enter();
        TcpListener::from_std(socket)?
    };
    let acceptor = site.certificate.clone().map(Certificate::into_acceptor).transpose();
    let acceptor = acceptor.map_err(io::Error::other)?;
    let listener = Arc::new(Listener {
        tls: acceptor.map(|acceptor| (acceptor, redirect_to_https(site.public_url().cloned()))),
        trusted_proxies: site.config.as_ref().map(|config| config.trusted_proxies.clone()),
        connections: ConnectionLimiter::new(MAX_CONNECTIONS, &site),
        proxied_connections: ConnectionLimiter::new(MAX_CONNECTIONS, &site),
        router: crate::router(site),
    });
    std::thread::spawn(move || runtime.block_on(listener.accept(socket)));
    Ok(())
}

impl Listener {
    /// `axum::serve` would bound neither the connections nor their time.
    async fn accept(self: Arc<Self>, socket: TcpListener) {
        loop {
            let Ok((stream, peer)) = socket.accept().await else {
                // Usually there are no files left to open, and some may be closed soon.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            let permit = match self.is_proxy(peer.ip()) {
                true => self.connections.take_for_proxy(peer.ip()),
                false => self.connections.take(peer.ip()),
            };
            if let Some(permit) = permit {
                let listener = self.clone();
                tokio::spawn(async move {
                    let _ = timeout(MAX_CONNECTION_AGE, listener.serve_stream(stream, peer)).await;
                    drop(permit);
                });
            }
        }
    }

    async fn serve_stream(&self, stream: TcpStream, peer: SocketAddr) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let Some((acceptor, redirect)) = &self.tls else {
            return self.serve_http(stream, peer, &self.router).await;
        };
        let mut first_byte = [0];
        timeout(HANDSHAKE_TIMEOUT, stream.peek(&mut first_byte)).await??;
        if first_byte != [TLS_HANDSHAKE] {
            return self.serve_http(stream, peer, redirect).await;
        }
        let stream = timeout(HANDSHAKE_TIMEOUT, acceptor.accept(stream)).await??;
        self.serve_http(stream, peer, &self.router).await
    }

    async fn serve_http(
        &self,
        stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
        peer: SocketAddr,
        router: &Router,
    ) -> io::Result<()> {
        let router = TowerToHyperService::new(router.clone());
        // A proxy may use one connection for several clients in turn. It counts for the latest.
        let proxied_permit = Mutex::new(None);
        let service = service_fn(|mut request: Request<Incoming>| {
            let client = proxies::real_client(peer.ip(), request.headers(), |ip| self.is_proxy(ip));
            if self.is_proxy(peer.ip()) {
                let mut permit = proxied_permit.lock().unwrap_or_else(PoisonError::into_inner);
                drop(permit.take());
                *permit = self.proxied_connections.take(client);
                if permit.is_none() {
                    let problem = "Your address has too many connections.";
                    let refusal = (StatusCode::TOO_MANY_REQUESTS, problem).into_response();
                    return Either::Left(ready(Ok(refusal)));
                }
            }
            request.extensions_mut().insert(Caller(SocketAddr::new(client, peer.port())));
            Either::Right(router.call(request))
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIMEOUT)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service);
        connection.with_upgrades().await.map_err(io::Error::other)
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        self.trusted_proxies.as_ref().is_some_and(|proxies| proxies.allows(address))
    }
}

/// A browser that is given only `HOST:PORT` asks in plain HTTP.
fn redirect_to_https(public_url: Option<WebAddress>) -> Router {
    let public_url = public_url.filter(|url| url.is_encrypted).map(|url| url.to_string());
    Router::new().fallback(async move |uri: Uri, headers: header::HeaderMap| -> Response {
        let host = headers.get(header::HOST).map(|host| Authority::try_from(host.as_bytes()));
        let advice = "This server speaks only HTTPS. Its address begins with https://\n";
        match public_url.or_else(|| Some(format!("https://{}", host?.ok()?))) {
            Some(site) => {
                let place = [(header::LOCATION, format!("{site}{}", uri.path()))];
                (StatusCode::TEMPORARY_REDIRECT, place, advice).into_response()
            }
            None => (StatusCode::BAD_REQUEST, advice).into_response(),
        }
    })
}
