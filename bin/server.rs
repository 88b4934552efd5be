//! `botliga-server`: its flags, its start-up and its logs.

use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Context;
use botliga_games::GameKind;
use botliga_games::settings::{Setting, Settings};
use botliga_protocol::settings::{Layer, UnknownKey, to_properties};
use botliga_server::{Arena, LogFormat, RecordingFolder, ServerConfig, setting_specs};
use botliga_web::{Certificate, RecordingStore, Site};
use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};

use crate::exit::wrong_call;
use crate::greeting::greeting;
use crate::served_league::{LeagueFlags, ServedLeague};
use crate::server_flags::KeyFlags;
pub use crate::server_flags::respell;
use crate::settings::{SettingsFlags, located, print_warnings};

/// Lines beyond this many are dropped when nobody reads the output, and the ticks go on.
const MAX_UNWRITTEN_LINES: usize = 4096;

/// Hosts Botliga matches, and serves their web page
#[derive(clap::Parser)]
#[command(name = "botliga-server", version, args_override_self = true)]
#[command(after_help = "Example: botliga-server --port 7777 --record")]
pub struct Arguments {
    #[command(flatten)]
    key_flags: KeyFlags,
    #[command(flatten)]
    settings: SettingsFlags,
    #[command(flatten)]
    league: LeagueFlags,
    /// Play Classic without offside [also: -no]
    #[arg(long)]
    no_offside: bool,
    /// Print every setting in force, and exit
    #[arg(long)]
    print_config: bool,
}

impl Arguments {
    pub fn run(mut self) -> anyhow::Result<()> {
        let usual_file = Some(PathBuf::from("properties")).filter(|path| path.is_file());
        self.settings.properties = self.settings.properties.take().or(usual_file);
        let variables = std::env::vars_os().filter_map(|(name, value)| {
            Some((name.into_string().ok()?, value.into_string().ok()?))
        });
        let KeyFlags(mut flags) = self.key_flags;
        if self.no_offside {
            flags.push("--no-offside", "offside", "false");
        }
        let mut loaded = self.settings.load_with(&[], Layer::from_variables(variables), flags)?;
        let config = ServerConfig::new(loaded.settings.clone());
        // A log in JSON takes the warnings itself, once it has started.
        let logs_json = config.as_ref().is_ok_and(|config| config.log_format == LogFormat::Json);
        if !logs_json || self.print_config {
            print_warnings(&loaded);
            loaded.warnings.clear();
        }
        let config = config.map_err(|error| located(error, &loaded))?;
        if self.print_config {
            let text = to_properties(&config.in_force(), &setting_specs());
            return Ok(io::stdout().write_all(text.as_bytes())?);
        }
        crate::block_on(serve(config, self.league.open()?, &loaded.warnings))
    }
}

async fn serve(
    config: ServerConfig,
    league: Option<ServedLeague>,
    warnings: &[UnknownKey],
) -> anyhow::Result<()> {
    let stop = crate::signals::stop_request()?;
    crate::signals::outlive_a_file_size_limit()?;
    botliga_server::allow_many_open_files();
    if let Some(folder) = config.recording_folder() {
        let created = std::fs::create_dir_all(folder);
        created.with_context(|| format!("cannot record into {}", folder.display()))?;
    }
    if let Some(folder) = &config.downloads {
        check_downloads(folder)?;
    }
    let certificate = config.tls_files().map(|(cert, key)| Certificate::load(cert, key));
    let certificate = certificate.transpose().map_err(wrong_call)?;
    let (socket, listener) = botliga_server::bind(config.bind, config.port)?;
    let (address, socket) = (listener.local_addr()?, Some(socket).filter(|_| config.udp));
    let arena = new_arena(config.clone())?;

    let (mut stdout, _flushes_stdout) = non_blocking(io::stdout());
    let (stderr, _flushes_stderr) = non_blocking(io::stderr());
    let log = tracing_subscriber::fmt().with_writer(stderr).with_target(false);
    let _ = match config.log_format {
        LogFormat::Json => log.json().flatten_event(true).try_init(),
        LogFormat::Text => log.try_init(),
    };
    // The usual hook writes to stderr itself, and would stop the ticks if nobody read that.
    std::panic::set_hook(Box::new(|panic| tracing::error!("{panic}")));
    warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    let mut print = move |text: String| {
        let _ = stdout.write_all((text + "\n").as_bytes());
    };
    let (stream_handle, streams) = botliga_server::streams();
    let record_dir = config.recording_folder().map(|path| RecordingFolder::new(path.to_owned()));
    let recording_store = record_dir.clone().map(RecordingStore::folder);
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
            certificate,
        },
    )?;
    print(greeting(address, &config, arena.admin_token(), league.as_ref()));
    let _stops_the_cup = league.map(|league| league.host.start()).transpose()?;
    Ok(botliga_server::serve(arena, socket, streams, record_dir, stop, print).await?)
}

fn check_downloads(folder: &Path) -> anyhow::Result<()> {
    let problem = match botliga_web::release_files(folder) {
        Ok(files) if !files.is_empty() => return Ok(()),
        Ok(_) => "it has no file of a release, with a name like botliga-0.1.0-….zip".to_owned(),
        Err(cause) => cause.to_string(),
    };
    Err(wrong_call(format!("cannot offer downloads from {}: {problem}", folder.display())))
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

/// A writer that never waits. A thread writes its lines, until the guard is dropped.
fn non_blocking(stream: impl Write + Send + 'static) -> (NonBlocking, WorkerGuard) {
    NonBlockingBuilder::default().buffered_lines_limit(MAX_UNWRITTEN_LINES).finish(stream)
}
