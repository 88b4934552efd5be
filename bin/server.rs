//! `botliga-server`: its flags, its start-up lines and its logs.

use std::ffi::OsString;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use botliga_games::GameKind;
use botliga_games::settings::{Setting, Settings};
use botliga_protocol::DEFAULT_PORT;
use botliga_protocol::settings::{Layer, to_properties};
use botliga_server::{Arena, ServerConfig, setting_specs};
use botliga_web::{RecordingStore, Site};
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};

use crate::exit::wrong_call;
use crate::served_league::{LeagueFlags, ServedLeague};
use crate::settings::{SettingsFlags, located, print_warnings};

/// Lines beyond this many are dropped when nobody reads the output, and the ticks go on.
const MAX_UNWRITTEN_LINES: usize = 4096;

/// Hosts Botliga matches over UDP
#[derive(clap::Parser)]
#[command(name = "botliga-server", version, args_override_self = true)]
#[command(after_help = "Example: botliga-server --port 7777 --record")]
pub struct Arguments {
    /// The port to listen on; 0 picks a free one [default: 7777] [also: -po]
    #[arg(long, value_name = "N")]
    port: Option<String>,
    /// The address to listen on [default: all, IPv4 and IPv6]
    #[arg(long, value_name = "ADDR")]
    bind: Option<String>,
    #[command(flatten)]
    settings: SettingsFlags,
    /// What players and viewers must give; in a properties file, other users cannot see it
    #[arg(long, value_name = "P")]
    password: Option<String>,
    /// Offer only this game
    #[arg(long, value_name = "G")]
    game: Option<String>,
    /// The variant that the game's standing room plays
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    /// The first match's seed; the next gets N+1 [default: a fresh one for each]
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// Step on the clock, or as soon as every seat has answered [default: realtime]
    #[arg(long, value_name = "realtime|fast")]
    pace: Option<String>,
    /// Exit after this many matches
    #[arg(long, value_name = "N")]
    matches: Option<String>,
    /// Record each match as saved0, saved1, … [also: -lo]
    #[arg(long)]
    record: bool,
    /// Record into this folder
    #[arg(long, value_name = "DIR")]
    record_dir: Option<String>,
    #[command(flatten)]
    league: LeagueFlags,
    /// Play Classic without offside [also: -no]
    #[arg(long)]
    no_offside: bool,
    /// Print every setting in force, and exit
    #[arg(long)]
    print_config: bool,
}

/// Puts our spelling in place of Tao of Soccer's.
pub fn respell(arguments: impl IntoIterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    arguments.into_iter().map(|argument| match argument.to_str() {
        Some("-po") => "--port".into(),
        Some("-pf") => "--properties".into(),
        Some("-lo") => "--record".into(),
        Some("-no") => "--no-offside".into(),
        _ => argument,
    })
}

impl Arguments {
    pub fn run(mut self) -> anyhow::Result<()> {
        let usual_file = Some(PathBuf::from("properties")).filter(|path| path.is_file());
        self.settings.properties = self.settings.properties.take().or(usual_file);
        let variables = std::env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        });
        let mut loaded =
            self.settings.load_with(&[], Layer::from_variables(variables), self.flags())?;
        // In a log of JSON, they wait for the log.
        if loaded.settings.text("log_format") != Some("json") || self.print_config {
            print_warnings(&loaded);
            loaded.warnings.clear();
        }
        let config = ServerConfig::new(loaded.settings.clone()).map_err(|e| located(e, &loaded))?;
        if self.print_config {
            let text = to_properties(&config.in_force(), &setting_specs());
            return Ok(io::stdout().write_all(text.as_bytes())?);
        }
        crate::block_on(serve(config, self.league.open()?, &loaded.warnings))
    }

    fn flags(&self) -> Layer {
        let records = (self.record || self.record_dir.is_some()).then(|| "true".to_owned());
        let mut layer = Layer::default();
        for (key, value) in [
            ("port", &self.port),
            ("bind", &self.bind),
            ("password", &self.password),
            ("game", &self.game),
            ("variant", &self.variant),
            ("seed", &self.seed),
            ("pace", &self.pace),
            ("matches", &self.matches),
            ("record", &records),
            ("offside", &self.no_offside.then(|| "false".to_owned())),
            ("record-dir", &self.record_dir),
        ] {
            if let Some(value) = value {
                layer.push(&format!("--{key}"), key, value);
            }
        }
        layer
    }
}

async fn serve(
    config: ServerConfig,
    league: Option<ServedLeague>,
    warnings: &[String],
) -> anyhow::Result<()> {
    let stop = crate::signals::stop_request()?;
    crate::signals::outlive_a_file_size_limit()?;
    botliga_server::allow_many_open_files();
    if let Some(folder) = &config.record_dir {
        let created = std::fs::create_dir_all(folder);
        created.with_context(|| format!("cannot record into {}", folder.display()))?;
    }
    let (socket, listener) = botliga_server::bind(config.bind, config.port)?;
    let arena = new_arena(config.clone())?;

    let (mut stdout, _flushes_stdout) = unblocked(io::stdout());
    let (stderr, _flushes_stderr) = unblocked(io::stderr());
    let log = tracing_subscriber::fmt().with_writer(stderr).with_target(false);
    let _ = match config.logs_json {
        true => log.json().flatten_event(true).try_init(),
        false => log.try_init(),
    };
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    let mut print = move |text: String| {
        let _ = stdout.write_all((text + "\n").as_bytes());
    };
    let (stream_handle, streams) = botliga_server::streams();
    let recording_store = config.record_dir.clone().map(RecordingStore::folder);
    let admin_token = Some(arena.admin_token().to_owned());
    let host = league.as_ref().map(|league| league.host.clone());
    botliga_web::serve(
        listener,
        Site {
            stream_handle: Some(stream_handle),
            metrics: Some(arena.metrics().clone()),
            config: Some(config.clone()),
            admin_token,
            recording_store,
            league: host,
        },
    )?;
    print(greeting(socket.local_addr()?, &config, arena.admin_token(), league.as_ref()));
    let _stops_the_cup = league.map(|league| league.host.start()).transpose()?;
    Ok(botliga_server::serve(arena, socket, streams, config.record_dir, stop, print).await?)
}

/// The server that `botliga play` starts for itself, on loopback. It ends with the program.
pub struct PrivateServer {
    pub address: SocketAddr,
    pub admin_token: String,
}

impl PrivateServer {
    /// The house bot `fill` takes the empty seats.
    pub fn start(game: GameKind, variant: Option<&str>, fill: &str) -> anyhow::Result<Self> {
        // Nobody else is coming, so only the person's `ready` should start the match.
        const LOBBY_WAIT_S: f64 = 86_400.0;
        let mut given = Settings::default();
        let variant = variant.unwrap_or(game.variants()[0]);
        for (key, text) in [("game", game.name()), ("variant", variant), ("fill", fill)] {
            given.set(key, Setting::Text(text.to_owned()));
        }
        given.set("lobby_wait", Setting::Number(LOBBY_WAIT_S));
        let arena = new_arena(ServerConfig::new(given).map_err(wrong_call)?)?;
        let (socket, _) = botliga_server::bind(Some(Ipv4Addr::LOCALHOST.into()), 0)?;
        let server =
            Self { address: socket.local_addr()?, admin_token: arena.admin_token().into() };
        // On a thread of its own, so that a slow terminal delays no tick.
        std::thread::spawn(move || {
            crate::block_on(async { Ok(botliga_server::serve_unattended(arena, socket).await?) })
        });
        Ok(server)
    }
}

fn new_arena(config: ServerConfig) -> anyhow::Result<Arena> {
    let mut key = [0; 32];
    getrandom::fill(&mut key).map_err(|cause| anyhow::anyhow!("no random numbers: {cause}"))?;
    Arena::new(config, key, Instant::now()).map_err(wrong_call)
}

fn unblocked(stream: impl Write + Send + 'static) -> (NonBlocking, WorkerGuard) {
    NonBlockingBuilder::default().buffered_lines_limit(MAX_UNWRITTEN_LINES).finish(stream)
}

fn greeting(
    address: SocketAddr,
    config: &ServerConfig,
    admin_token: &str,
    league: Option<&ServedLeague>,
) -> String {
    let page = match address.ip().is_unspecified() {
        true => format!("http://localhost:{}/", address.port()),
        false => format!("http://{address}/"),
    };
    let mut flags = match (address.ip().is_unspecified(), address.port()) {
        (true, DEFAULT_PORT) => String::new(),
        (true, port) => format!(" --server localhost:{port}"),
        (false, _) => format!(" --server {address}"),
    };
    if config.password.is_some() {
        flags.push_str(" --password PASSWORD");
    }
    let room = |setup: &botliga_games::Setup| format!("{} ({})", setup.game, setup.variant);
    let rooms: Vec<String> = config.offered.iter().map(room).collect();
    let mut lines = vec![
        format!("listening on {address}"),
        format!("play:    {page}"),
        format!("rooms:   {}", rooms.join(", ")),
        format!("join:    botliga bot greedy{flags}    (or your own: botliga bot my_bot.py)"),
        format!("watch:   botliga watch{flags}"),
        format!("coach:   {page}#admin={admin_token}    (keep this admin token to yourself)"),
        "console: type help here; quit or Ctrl-C stops the server".to_owned(),
    ];
    if let Some(folder) = &config.record_dir {
        lines.push(format!("records: {}, saved1, …", folder.join("saved0").display()));
    }
    lines.extend(league.map(|league| league.greeting(&page, admin_token)));
    let remarks = config.offered.iter().filter_map(|setup| setup.game.remark_on(&config.given));
    lines.extend(remarks.map(|remark| format!("note:    {remark}")));
    lines.join("\n")
}
