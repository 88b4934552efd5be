//! A secret that allows only practising and simulating. Every visitor may have it.
//!
//! A WebSocket cannot send a visitor's headers. And a bot's worker must not hold its author's
//! token, since the code may be somebody else's.

use std::sync::{Arc, OnceLock};

use axum::extract::{FromRequestParts, State};
use axum::http::request::Parts;

use crate::visitor::Visitor;
use crate::{Gateway, Refusal};

/// It is made when it is first asked for.
pub(super) type Pass = OnceLock<String>;

pub(super) async fn hand_out(
    State(gateway): State<Arc<Gateway>>,
    _: Visitor,
) -> Result<String, Refusal> {
    let new_pass = super::random_secret()?;
    Ok(gateway.editor.pass.get_or_init(|| new_pass).clone())
}

/// Whether the address ends in `?pass=` and the pass.
pub(super) fn is_in_query(gateway: &Gateway, query: Option<&str>) -> bool {
    let offered = query.and_then(|query| query.strip_prefix("pass="));
    offered.zip(gateway.editor.pass.get()).is_some_and(|(offered, pass)| offered == pass)
}

/// A request with the pass, or from a visitor.
pub(super) struct PassHolder;

impl FromRequestParts<Arc<Gateway>> for PassHolder {
    type Rejection = Refusal;

    async fn from_request_parts(
        parts: &mut Parts,
        gateway: &Arc<Gateway>,
    ) -> Result<Self, Refusal> {
        if !is_in_query(gateway, parts.uri.query()) {
            Visitor::from_request_parts(parts, gateway).await?;
        }
        Ok(Self)
    }
}
