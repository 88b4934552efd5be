//! Who is asking, by the secrets in a request's headers.

use std::sync::{Arc, MutexGuard, PoisonError};
use std::time::Instant;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, StatusCode, header};
use botliga_league::{Entrant, EntrantId};
use botliga_server::{Access, AccessError};

use crate::refusal::Refusal;
use crate::{Caller, Gateway};

const PASSWORD_HEADER: &str = "x-botliga-password";
const KEY_HEADER: &str = "x-botliga-key";
const UNKNOWN_TOKEN: &str =
    "this token is not known here; it may have been replaced, so ask the organiser for a new one";

/// Somebody who may see the site. If the server has a password, they gave that, an entrant's token
/// or the admin's secret.
pub(crate) struct Visitor {
    gateway: Arc<Gateway>,
    caller: Caller,
    /// The admin's secret, or a live bot's private key.
    pub key: String,
    pub token: Option<String>,
    pub entrant: Option<Entrant>,
}

impl FromRequestParts<Arc<Gateway>> for Visitor {
    type Rejection = Refusal;

    async fn from_request_parts(
        parts: &mut Parts,
        gateway: &Arc<Gateway>,
    ) -> Result<Self, Refusal> {
        let caller = parts.extensions.get().copied();
        let caller = caller.ok_or_else(|| Refusal::hosts_fault("it has no address"))?;
        let token = token_in(&parts.headers);
        let has_token = token.is_some();
        let entrant = match gateway.site.league.as_ref().zip(token.clone()) {
            Some((host, token)) => {
                host.ask(move |_, league| Ok(league.entrant_with_token(&token)?)).await?
            }
            None => None,
        };
        let key = secret_in(&parts.headers, KEY_HEADER).unwrap_or_default();
        let visitor = Self { gateway: gateway.clone(), caller, key, token, entrant };
        if visitor.entrant.is_none()
            && let Err(problem) = visitor.check_password(&parts.headers)
            && !visitor.is_admin()
        {
            let problem = if has_token { UNKNOWN_TOKEN.to_owned() } else { problem.to_string() };
            return Err(Refusal::new(StatusCode::UNAUTHORIZED, problem));
        }
        Ok(visitor)
    }
}

impl Visitor {
    /// Whether they have the admin's secret. Whoever can reach a lone replay is its owner.
    pub fn is_admin(&self) -> bool {
        let Some(mut access) = self.access() else {
            return true;
        };
        let host = self.caller.0.ip();
        !self.key.is_empty() && access.check_admin(Instant::now(), host, &self.key).is_ok()
    }

    /// Whether they may see this entrant's source, logs and drawings.
    pub fn is_privy_to(&self, owner: EntrantId) -> bool {
        self.entrant.as_ref().is_some_and(|entrant| entrant.id == owner) || self.is_admin()
    }

    pub fn as_entrant(&self) -> Result<Entrant, Refusal> {
        let problem =
            if self.token.is_some() { UNKNOWN_TOKEN } else { "this needs an entrant's token" };
        self.entrant.clone().ok_or(Refusal::new(StatusCode::UNAUTHORIZED, problem))
    }

    fn check_password(&self, headers: &HeaderMap) -> Result<(), AccessError> {
        let Some(mut access) = self.access() else {
            return Ok(());
        };
        let offered = secret_in(headers, PASSWORD_HEADER);
        access.check_password(Instant::now(), self.caller.0.ip(), offered.as_deref())
    }

    fn access(&self) -> Option<MutexGuard<'_, Access>> {
        Some(self.gateway.access.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// A visitor with the admin token or password.
pub(crate) struct Organiser;

impl FromRequestParts<Arc<Gateway>> for Organiser {
    type Rejection = Refusal;

    async fn from_request_parts(
        parts: &mut Parts,
        gateway: &Arc<Gateway>,
    ) -> Result<Self, Refusal> {
        let problem = "this needs the admin token, which is new each time that the server starts";
        let is_admin = Visitor::from_request_parts(parts, gateway).await?.is_admin();
        is_admin.then_some(Self).ok_or(Refusal::new(StatusCode::FORBIDDEN, problem))
    }
}

/// Secrets come in hex, since a header cannot hold every character.
fn secret_in(headers: &HeaderMap, name: &str) -> Option<String> {
    String::from_utf8(hex::decode(headers.get(name)?).ok()?).ok()
}

fn token_in(headers: &HeaderMap) -> Option<String> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.to_owned())
}
