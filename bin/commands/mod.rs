//! The subcommands of `botliga`, a file each.

mod bot;
mod bot_argument;
mod challenge;
mod check;
mod compare;
mod completions;
mod debug;
mod doctor;
mod drill;
mod export;
mod find;
mod house_bots;
mod league;
mod local;
mod new;
mod pipe;
mod play;
mod play_match;
mod replay;
mod report;
mod rooms;
mod submit;
mod tune;
mod verify;
mod watch;
mod weigh;

use bot_argument::resolve_bot;

use crate::ca_cert::CaCertFlag;

/// Plays, watches and checks Botliga matches
#[derive(clap::Parser)]
#[command(name = "botliga", version)]
#[command(after_help = "Example: botliga match soccer greedy random")]
pub struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Bot(bot::Arguments),
    Play(play::Arguments),
    Watch(watch::Arguments),
    Rooms(rooms::Arguments),
    Find(find::Arguments),
    Match(play_match::Arguments),
    Replay(replay::Arguments),
    Verify(verify::Arguments),
    Export(export::Arguments),
    Weigh(weigh::Arguments),
    New(new::Arguments),
    Check(check::Arguments),
    Compare(compare::Arguments),
    Tune(tune::Arguments),
    Debug(debug::Arguments),
    Pipe(pipe::Arguments),
    Report(report::Arguments),
    Drill(drill::Arguments),
    League(league::Arguments),
    Doctor(doctor::Arguments),
    Submit(submit::Arguments),
    Challenge(challenge::Arguments),
    Completions(completions::Arguments),
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        match self.command {
            Command::Bot(arguments) => arguments.run(),
            Command::Play(arguments) => arguments.run(),
            Command::Watch(arguments) => arguments.run(),
            Command::Rooms(arguments) => arguments.run(),
            Command::Find(arguments) => arguments.run(),
            Command::Match(arguments) => arguments.run(),
            Command::Replay(arguments) => arguments.run(),
            Command::Verify(arguments) => arguments.run(),
            Command::Export(arguments) => arguments.run(),
            Command::Weigh(arguments) => arguments.run(),
            Command::New(arguments) => arguments.run(),
            Command::Check(arguments) => arguments.run(),
            Command::Compare(arguments) => arguments.run(),
            Command::Tune(arguments) => arguments.run(),
            Command::Debug(arguments) => arguments.run(),
            Command::Pipe(arguments) => arguments.run(),
            Command::Drill(arguments) => arguments.run(),
            Command::Report(arguments) => arguments.run(),
            Command::League(arguments) => arguments.run(),
            Command::Doctor(arguments) => arguments.run(),
            Command::Completions(arguments) => arguments.run(),
            Command::Submit(arguments) => arguments.run(),
            Command::Challenge(arguments) => arguments.run(),
        }
    }
}

#[derive(clap::Args)]
struct ServerFlag {
    /// The server: HOST:PORT, or an https:// address for an encrypted connection
    #[arg(long, value_name = "ADDRESS", default_value = "localhost:7777")]
    server: String,
    #[command(flatten)]
    trust: CaCertFlag,
}

/// The flags that say where a player or a viewer goes.
#[derive(clap::Args)]
struct RoomFlags {
    #[command(flatten)]
    address: ServerFlag,
    /// The room to enter [default: the server chooses]
    #[arg(long, value_name = "R")]
    room: Option<String>,
    /// The game; with a new --room, a player makes that room
    #[arg(long, value_name = "G")]
    game: Option<botliga_games::GameKind>,
    /// The game's variant
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    /// The name that others see
    #[arg(long)]
    name: Option<String>,
    /// The server's join password
    #[arg(long, value_name = "P")]
    password: Option<String>,
}

impl RoomFlags {
    fn apply_to(&self, options: &mut botliga_client::Options) {
        options.ca_cert.clone_from(&self.address.trust.ca_cert);
        let join = &mut options.join;
        join.room.clone_from(&self.room);
        join.game = self.game.map(|game| game.name().to_owned());
        join.variant.clone_from(&self.variant);
        join.name = self.name.as_deref().map(|name| botliga_games::text::plain_name(name, ""));
        join.password.clone_from(&self.password);
    }
}

/// A signal drops `work`, and with it the screen, which gives the terminal back.
async fn until_stopped(work: impl Future<Output = anyhow::Result<()>>) -> anyhow::Result<()> {
    let stop = crate::signals::stop_request()?;
    tokio::select! {
        outcome = work => outcome,
        () = stop => Ok(()),
    }
}

fn result_line(result: &botliga_games::MatchResult, as_json: bool) -> String {
    if as_json { serde_json::json!(result).to_string() } else { result.to_string() }
}
