//! Accepts connections on a thread of their own, so that no browser delays a tick.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::{Extension, Router};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

use crate::connection_limiter::ConnectionLimiter;
use crate::{Caller, Site};

const MAX_CONNECTIONS: usize = 2048;
/// Also ends a connection that is kept open and unused.
const HEADER_TIMEOUT: Duration = Duration::from_secs(5);
/// Ends a request whose body or answer moves too slowly.
const MAX_CONNECTION_AGE: Duration = Duration::from_secs(300);
const MAX_HEADER_BYTES: usize = 64 * 1024;

/// Serves `site` until the program ends.
pub fn serve(listener: std::net::TcpListener, site: Site) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    let listener = {
        let _inside = runtime.enter();
        TcpListener::from_std(listener)?
    };
    let connection_limiter = ConnectionLimiter::new(MAX_CONNECTIONS, &site);
    std::thread::spawn(move || {
        runtime.block_on(accept(listener, connection_limiter, crate::router(site)))
    });
    Ok(())
}

/// `axum::serve` would bound neither the connections nor their time.
async fn accept(listener: TcpListener, connection_limiter: Arc<ConnectionLimiter>, router: Router) {
    loop {
        let Ok((stream, address)) = listener.accept().await else {
            // Usually there are no files left to open, and some may be closed soon.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Some(permit) = connection_limiter.take(address.ip()) else {
            continue;
        };
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(router.clone().layer(Extension(Caller(address))));
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEADER_TIMEOUT)
            .max_buf_size(MAX_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), service)
            .with_upgrades();
        tokio::spawn(async move {
            let _ = tokio::time::timeout(MAX_CONNECTION_AGE, connection).await;
            drop(permit);
        });
    }
}
