//! `botliga play`.

use std::path::Path;

use botliga_bots::BotClient;
use botliga_bots::{Bot, Notes};
use botliga_client::{Client, Error, Event, Options, Seats, Welcome};
use botliga_games::controls::Intent;
use botliga_games::json::AnyJson;
use botliga_games::text::{plain_name, quoted};
use botliga_games::{Builds, GameKind};
use botliga_protocol::wire::code;
use botliga_protocol::{FIRST_ANSWER_TIMEOUT, typed_file};
use botliga_terminal::{RoomScreen, Screen};
use serde_json::Value;
use tokio::sync::mpsc;

use super::until_stopped;
use crate::bot_notes;
use crate::ca_cert::CaCertFlag;
use crate::commands::house_bots;
use crate::exit::wrong_call;
use crate::server::PrivateServer;

/// Beyond this many, what an opponent prints is dropped.
const MAX_UNSHOWN_NOTES: usize = 16;

/// Play in the terminal, alone against bots or on a server
#[derive(clap::Args)]
#[command(after_help = "Example: botliga play soccer --vs my_bot.py")]
pub struct Arguments {
    #[arg(help = house_bots::game_help("[default: soccer, or the server's choice]"))]
    game: Option<GameKind>,
    /// The server: HOST:PORT, or an https:// address [default: start one of your own]
    #[arg(long, value_name = "ADDRESS")]
    server: Option<String>,
    #[command(flatten)]
    trust: CaCertFlag,
    #[arg(help = house_bots::help(
        "The opposing side: a house bot's name, a source file, or a command line in quotes"
    ))]
    #[arg(long, value_name = "BOT")]
    vs: Option<String>,
    /// The game's variant
    #[arg(long, value_name = "V")]
    variant: Option<String>,
    /// The room to enter, or with a GAME to make [default: the server chooses]
    #[arg(long, value_name = "R")]
    room: Option<String>,
    /// The team to play in, from 0 [default: the emptiest]
    #[arg(long, value_name = "N")]
    team: Option<usize>,
    /// The name that others see [default: player]
    #[arg(long)]
    name: Option<String>,
    /// The server's join password
    #[arg(long, value_name = "P", requires = "server")]
    password: Option<String>,
    /// Your Rumble robot: a JSON file, or the name of a house design [default: pick one]
    #[arg(long, value_name = "FILE|DESIGN")]
    build: Option<String>,
    /// Coach too, with the server's admin token or password
    #[arg(long, value_name = "TOKEN", requires = "server")]
    admin: Option<String>,
}

impl Arguments {
    pub fn run(mut self) -> anyhow::Result<()> {
        let build = self.build.take().map(|word| read_build(&word, self.builds()?)).transpose()?;
        let (server, admin_secret) = match self.server.take() {
            Some(server) => (server, self.admin.take()),
            None => {
                let game = *self.game.get_or_insert(GameKind::Soccer);
                let own =
                    PrivateServer::start(game, self.variant.as_deref(), game.default_opponent())?;
                self.team.get_or_insert(0);
                (own.address.to_string(), Some(own.admin_token))
            }
        };
        let games = self.game.as_ref().map_or(GameKind::all(), std::slice::from_ref);
        let opponent =
            self.vs.as_deref().map(|word| super::resolve_bot(word, games)).transpose()?;
        Screen::check()?;
        crate::block_on(async {
            let mut bot_client = None;
            let room_screen = RoomScreen::new(admin_secret);
            let outcome =
                until_stopped(self.play(&server, room_screen, build, opponent, &mut bot_client));
            let outcome = outcome.await;
            if let Some(bot_client) = bot_client {
                bot_client.leave().await;
            }
            outcome
        })
    }

    /// The builds of the chosen game. With no game chosen, it chooses the first that has builds.
    fn builds(&mut self) -> anyhow::Result<Builds> {
        let games = GameKind::all().iter().copied().filter(|game| game.builds().is_some());
        self.game = self.game.or_else(|| games.clone().next());
        self.game.and_then(GameKind::builds).ok_or_else(|| {
            let names: Vec<&str> = games.map(GameKind::name).collect();
            wrong_call(format!("--build is only for {}", names.join(" and ")))
        })
    }

    /// The opponent's client is left in `bot_client`, so that its processes can be ended.
    async fn play(
        &self,
        server: &str,
        mut room_screen: RoomScreen,
        mut build: Option<Value>,
        opponent: Option<Bot>,
        bot_client: &mut Option<BotClient>,
    ) -> anyhow::Result<()> {
        let mut screen = Screen::open()?;
        // Before joining, since the last seat to be taken starts the fight.
        if let (Some(builds), None) = (self.game.and_then(GameKind::builds), &build) {
            build = botliga_terminal::choose_build(&mut screen, builds).await?;
            if build.is_none() {
                return Ok(());
            }
            room_screen.get_ready();
        }
        room_screen.set_build(build.clone());
        let mut client = Client::connect(server, self.own_options(build)).await?;
        let Some(bot) = opponent else {
            return Ok(botliga_terminal::attend(&mut screen, client, room_screen, None).await?);
        };

        let welcome = join(&mut client).await?;
        let options = self.opponent_options(&bot, &welcome);
        room_screen.handle_event(Event::Joined(welcome));
        let (notes, shown_notes) = notes_for_the_screen();
        let its_client = Client::connect(server, options).await?;
        let bot_client =
            bot_client.insert(BotClient::new(its_client, bot, Some(FIRST_ANSWER_TIMEOUT), notes));
        // The person's `ready` must not start a match without the opponent.
        if let Event::NoAnswer = bot_client.next_event().await? {
            return Err(bot_client.client.no_answer().into());
        }
        tokio::select! {
            outcome = botliga_terminal::attend(&mut screen, client, room_screen, Some(shown_notes)) => Ok(outcome?),
            error = keep_playing(bot_client) => Err(error.into()),
        }
    }

    fn own_options(&self, build: Option<Value>) -> Options {
        let mut options = Options::player();
        options.ca_cert.clone_from(&self.trust.ca_cert);
        let join = &mut options.join;
        join.person = Some(true);
        join.intent = build.map(|build| Intent::Build { build: AnyJson(build) });
        join.game = self.game.map(|game| game.name().to_owned());
        join.variant.clone_from(&self.variant);
        join.room.clone_from(&self.room);
        join.team = self.team;
        join.name = self.name.as_deref().map(|name| plain_name(name, ""));
        join.password.clone_from(&self.password);
        // This gets a new room, in which the opposing side is sure to be free.
        let fill = self.game.unwrap_or(GameKind::Soccer).default_opponent();
        join.fill = self.vs.as_ref().map(|_| fill.to_owned());
        options
    }

    fn opponent_options(&self, bot: &Bot, own: &Welcome) -> Options {
        let team = if own.team == Some(0) { 1 } else { 0 };
        let mut options =
            Options::player().name(bot.name()).room(&own.room).team(team).seats(Seats::All);
        options.ca_cert.clone_from(&self.trust.ca_cert);
        options.join.password.clone_from(&self.password);
        options
    }
}

fn read_build(word: &str, builds: Builds) -> anyhow::Result<Value> {
    if let Some(build) = builds.design(word) {
        return Ok(build);
    }
    if !Path::new(word).exists() {
        let designs = builds.design_names().join(", ");
        return Err(wrong_call(format!("{} is not a file or a design ({designs})", quoted(word))));
    }
    let json = typed_file::read_json(Path::new(word)).map_err(wrong_call)?;
    (builds.check)(&json, &mut Vec::new())
        .map_err(|faults| wrong_call(format!("{word} is not a legal build: {faults}")))
}

async fn join(client: &mut Client) -> Result<Welcome, Error> {
    loop {
        match client.next_event().await? {
            Event::Joined(welcome) => return Ok(welcome),
            Event::NoAnswer => return Err(client.no_answer()),
            _ => {}
        }
    }
}

/// Returns only if the opponent cannot go on. The server's last match is no such failure.
async fn keep_playing(bot_client: &mut BotClient) -> Error {
    loop {
        match bot_client.next_event().await {
            Ok(_) => {}
            Err(Error::Refused(notice)) if notice.code == code::FINISHED => {
                return std::future::pending().await;
            }
            Err(error) => return error,
        }
    }
}

fn notes_for_the_screen() -> (Notes, mpsc::Receiver<String>) {
    let (sender, receiver) = mpsc::channel(MAX_UNSHOWN_NOTES);
    (bot_notes::shown_with(move |note| drop(sender.try_send(note))), receiver)
}
