//! `/healthz` and `/metrics`, for whatever watches over a server. They need no password.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use crate::Gateway;

pub(crate) async fn healthz(State(gateway): State<Arc<Gateway>>) -> (StatusCode, &'static str) {
    match &gateway.site.metrics {
        Some(metrics) if !metrics.is_healthy(Instant::now()) => {
            (StatusCode::SERVICE_UNAVAILABLE, "the rooms have stopped ticking\n")
        }
        _ => (StatusCode::OK, "ok\n"),
    }
}

pub(crate) async fn metrics(
    State(gateway): State<Arc<Gateway>>,
) -> Result<impl IntoResponse, StatusCode> {
    let metrics = gateway.site.metrics.as_ref().ok_or(StatusCode::NOT_FOUND)?;
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], metrics.to_text()))
}
