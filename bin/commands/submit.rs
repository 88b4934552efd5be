//! `botliga submit`.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::{Context, anyhow, bail};
use botliga_games::GameKind;
use botliga_games::text::plain;
use botliga_league::Entry;
use botliga_protocol::DEFAULT_PORT;
use botliga_web::{Receipt, Upload};
use serde_json::Value;
use ureq::http::{Response, Uri};
use ureq::{Agent, Body};

use super::bot_argument::read_entry;
use crate::exit::{tell, wrong_call};

const CONNECT_PATIENCE: Duration = Duration::from_secs(5);
/// The server ends a connection at this age.
const ANSWER_PATIENCE: Duration = Duration::from_secs(300);
const MAX_LINE_BYTES: usize = 500;

/// Upload a bot to a server's league, as your newest version
#[derive(clap::Args)]
#[command(after_help = "Example: botliga submit ada --server lab:7777 --token 9ab1…")]
pub struct Arguments {
    /// A bot's folder or zip, a source file, or a command line in quotes
    bot: String,
    /// The server's address [default: the link's, or else localhost:7777]
    #[arg(long, value_name = "HOST:PORT")]
    server: Option<String>,
    /// The token that the organiser gave you, or the whole link that holds it
    #[arg(long, value_name = "T")]
    token: String,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let link = self.token.split_whitespace().next().filter(|word| word.contains("://"));
        let address = self.server.as_deref().or(link).unwrap_or("localhost");
        let server = Server::new(address, &self.token)?;
        let entry = read_entry(&self.bot, server.game()?)?;
        let Receipt { id, name, version, warning, is_set_aside } =
            server.submit(&entry).with_context(|| plain(&self.bot, MAX_LINE_BYTES))?;
        match warning.as_deref().map(plain_lines) {
            Some(problem) if is_set_aside => bail!("{problem}"),
            Some(warning) => tell(format_args!("warning: {warning}")),
            None => {}
        }
        let (name, page) = (plain(&name, MAX_LINE_BYTES), &server.page);
        Ok(writeln!(io::stdout(), "{name} has entered version {version}: {page}/#bot={id}")?)
    }
}

struct Server {
    agent: Agent,
    /// As `http://HOST:PORT`.
    page: String,
    authorization: String,
}

impl Server {
    fn new(address: &str, token: &str) -> anyhow::Result<Self> {
        let token = token.rsplit("token=").flat_map(str::split_whitespace).next().unwrap_or("");
        if token.is_empty() || !token.chars().all(|character| character.is_ascii_alphanumeric()) {
            return Err(wrong_call(
                "a token has only letters and digits; copy it again, and put a link in quotes",
            ));
        }
        let config = Agent::config_builder()
            .http_status_as_error(false)
            // The token goes to the server that was named, and nowhere else.
            .proxy(None)
            .max_redirects(0)
            .timeout_connect(Some(CONNECT_PATIENCE))
            .timeout_global(Some(ANSWER_PATIENCE));
        Ok(Self {
            agent: config.build().into(),
            page: page_at(address).ok_or_else(|| {
                wrong_call("--server takes HOST:PORT, or an address that begins with http://")
            })?,
            authorization: format!("Bearer {token}"),
        })
    }

    fn game(&self) -> anyhow::Result<GameKind> {
        let request = self.agent.get(format!("{}/api/league/entrant", self.page));
        let answer = self.read(request.header("authorization", &self.authorization).call())?;
        let answer: Value = serde_json::from_str(&answer).unwrap_or_default();
        let game = answer["league"]["game"].as_str().and_then(|game| game.parse().ok());
        game.with_context(|| format!("{} is not a league of a game that we know", self.page))
    }

    fn submit(&self, entry: &Entry) -> anyhow::Result<Receipt> {
        let request = self.agent.post(format!("{}/api/league/entries", self.page));
        let request = request.header("authorization", &self.authorization);
        // A refusal then comes before the body, and is not lost with a broken pipe.
        let request = request.header("expect", "100-continue").content_type("application/json");
        let answer = self.read(request.send(serde_json::to_vec(&Upload::of(entry))?))?;
        serde_json::from_str(&answer).context("the server's answer is no receipt")
    }

    fn read(&self, response: Result<Response<Body>, ureq::Error>) -> anyhow::Result<String> {
        let unreached = |cause| {
            anyhow!(
                "no answer from {} ({cause}); check --server, and that it is running",
                self.page
            )
        };
        let mut response = response.map_err(unreached)?;
        let text = response.body_mut().read_to_string().map_err(unreached)?;
        if !response.status().is_success() {
            bail!("not entered: {}", plain_lines(&text));
        }
        Ok(text)
    }
}

fn page_at(address: &str) -> Option<String> {
    let address: Uri = address.trim().parse().ok()?;
    let port = match address.scheme_str() {
        None => address.port_u16().unwrap_or(DEFAULT_PORT),
        Some("http") => address.port_u16().unwrap_or(80),
        Some(_) => return None,
    };
    Some(format!("http://{}:{port}", address.host()?))
}

fn plain_lines(text: &str) -> String {
    text.lines().map(|line| plain(line, MAX_LINE_BYTES)).collect::<Vec<_>>().join("\n")
}
