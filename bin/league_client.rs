//! An entrant's requests to a served league: the address, TLS, the token and the errors.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use botliga_client::{Error, read_web_address, tls_refusal, trusted_certificates, with_port};
use botliga_games::GameKind;
use botliga_games::text::plain;
use botliga_protocol::WebAddress;
use serde::Serialize;
use serde::de::DeserializeOwned;
use ureq::http::{Response, StatusCode};
use ureq::tls::{Certificate, TlsConfig};
use ureq::{Agent, Body};

use crate::ca_cert::CaCertFlag;
use crate::exit::wrong_call;

const CONNECT_PATIENCE: Duration = Duration::from_secs(10);
/// The server ends a connection at this age.
const ANSWER_PATIENCE: Duration = Duration::from_secs(300);
pub const MAX_LINE_BYTES: usize = 500;

/// The flags that say which league is asked, and by whom.
#[derive(clap::Args)]
pub struct EntrantFlags {
    /// The server: HOST:PORT, or an https:// address [default: the link's, or else localhost:7777]
    #[arg(long, value_name = "ADDRESS")]
    server: Option<String>,
    /// The token that the organiser gave you, or the whole link that holds it
    #[arg(long, value_name = "T")]
    token: String,
    #[command(flatten)]
    trust: CaCertFlag,
}

pub struct LeagueClient {
    /// The server's page. It prints with no `/` at its end.
    pub page: WebAddress,
    agent: Agent,
    authorization: String,
    refusal_prefix: &'static str,
}

impl EntrantFlags {
    /// `refusal_prefix`, such as "not entered", goes in front of the server's reason for a refusal.
    pub fn connect(&self, refusal_prefix: &'static str) -> anyhow::Result<LeagueClient> {
        let authorization = format!("Bearer {}", self.bare_token()?);
        let page = self.page()?;
        let config = Agent::config_builder()
            .http_status_as_error(false)
            // The token goes to the server that was named, and nowhere else.
            .proxy(None)
            .max_redirects(0)
            .tls_config(tls_config(&page, &self.trust.ca_cert)?)
            // The server closes a connection that is idle for a few seconds.
            .max_idle_connections(0)
            .timeout_connect(Some(CONNECT_PATIENCE))
            .timeout_global(Some(ANSWER_PATIENCE));
        let client =
            LeagueClient { page, agent: config.build().into(), authorization, refusal_prefix };
        client.check_for_a_move_to_https()?;
        Ok(client)
    }

    fn bare_token(&self) -> anyhow::Result<&str> {
        let token = self.token.rsplit("token=").flat_map(str::split_whitespace).next();
        let is_plain = |token: &&str| token.chars().all(|letter| letter.is_ascii_alphanumeric());
        token.filter(is_plain).ok_or_else(|| {
            wrong_call(
                "a token has only letters and digits; copy it again, and put a link in quotes",
            )
        })
    }

    fn page(&self) -> anyhow::Result<WebAddress> {
        let link = self.token.split_whitespace().next().filter(|it| WebAddress::is_meant_by(it));
        let address = match self.server.as_deref().or(link).unwrap_or("localhost").trim() {
            address if WebAddress::is_meant_by(address) => address.to_owned(),
            host_and_port => format!("http://{}", with_port(host_and_port)),
        };
        read_web_address(&address, self.trust.ca_cert.as_deref()).map_err(wrong_call)
    }
}

impl LeagueClient {
    /// The game that the league plays.
    pub fn game(&self) -> anyhow::Result<GameKind> {
        let answer: serde_json::Value = self.get("entrant")?;
        let game = answer["league"]["game"].as_str().and_then(|game| game.parse().ok());
        game.with_context(|| format!("{} is not a league of a game that we know", self.page))
    }

    /// `path` follows `/api/league/`.
    pub fn get<T: DeserializeOwned>(&self, path: &str) -> anyhow::Result<T> {
        let request = self.agent.get(self.url_of(path));
        self.read(request.header("authorization", &self.authorization).call())
    }

    /// `path` follows `/api/league/`.
    pub fn post<T: DeserializeOwned>(
        &self,
        path: &str,
        body: &impl Serialize,
    ) -> anyhow::Result<T> {
        let request = self.agent.post(self.url_of(path));
        let request = request.header("authorization", &self.authorization);
        // A refusal then comes before the body, and is not lost with a broken pipe.
        let request = request.header("expect", "100-continue").content_type("application/json");
        self.read(request.send(serde_json::to_vec(body)?))
    }

    fn url_of(&self, path: &str) -> String {
        format!("{}/api/league/{path}", self.page)
    }

    /// Asks without the token, so that a forgotten `https://` does not send it in the clear.
    fn check_for_a_move_to_https(&self) -> anyhow::Result<()> {
        if self.page.is_encrypted {
            return Ok(());
        }
        let response = self.agent.head(format!("{}/", self.page)).call();
        self.check_for_a_move(&response.map_err(|cause| self.unreached(cause))?)
    }

    fn check_for_a_move(&self, response: &Response<Body>) -> anyhow::Result<()> {
        match response.headers().get("location").and_then(|place| place.to_str().ok()) {
            Some(place) if response.status().is_redirection() => {
                let place = plain(place, MAX_LINE_BYTES);
                bail!("{} has moved to {place}; if you trust that, give it as --server", self.page)
            }
            _ => Ok(()),
        }
    }

    fn read<T: DeserializeOwned>(
        &self,
        response: Result<Response<Body>, ureq::Error>,
    ) -> anyhow::Result<T> {
        let mut response = response.map_err(|cause| self.unreached(cause))?;
        self.check_for_a_move(&response)?;
        let text = response.body_mut().read_to_string().map_err(|cause| self.unreached(cause))?;
        if !response.status().is_success() {
            bail!("{}: {}", self.refusal_prefix, reason(response.status(), &text));
        }
        serde_json::from_str(&text)
            .with_context(|| format!("{} did not answer as a Botliga league does", self.page))
    }

    fn unreached(&self, cause: ureq::Error) -> anyhow::Error {
        if let ureq::Error::Io(cause) = &cause
            && let Some(refusal) = tls_refusal(&self.page, cause)
        {
            return refusal.into();
        }
        anyhow!("no answer from {} ({cause}); check --server, and that it is running", self.page)
    }
}

fn tls_config(page: &WebAddress, ca_cert: &Option<PathBuf>) -> Result<TlsConfig, Error> {
    let roots = if page.is_encrypted { trusted_certificates(ca_cert.as_deref())? } else { vec![] };
    let roots = roots.iter().map(|root| Certificate::from_der(root).to_owned());
    Ok(TlsConfig::builder()
        .root_certs(roots.into())
        .unversioned_rustls_crypto_provider(botliga_client::crypto_provider())
        .build())
}

/// The server gives its reasons as plain text. A page of HTML, or nothing, is a proxy's answer.
fn reason(status: StatusCode, text: &str) -> String {
    let text = text.trim();
    if !text.is_empty() && !text.starts_with('<') {
        return plain_lines(text);
    }
    let advice = match status {
        StatusCode::PAYLOAD_TOO_LARGE => "a proxy refuses uploads of this size; tell the organiser",
        StatusCode::GATEWAY_TIMEOUT => {
            "a proxy did not wait for the server; look at the league's page for the outcome"
        }
        _ => "check --server, and that it is running",
    };
    format!("the answer was {status}; {advice}")
}

/// A server's text, made safe for a terminal.
pub fn plain_lines(text: &str) -> String {
    text.lines().map(|line| plain(line, MAX_LINE_BYTES)).collect::<Vec<_>>().join("\n")
}
