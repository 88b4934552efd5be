//! `botliga bot`.

use std::io::{self, Write};

use botliga_bots::BotClient;
use botliga_bots::SeatId;
use botliga_bots::{Bot, game_of_bot};
use botliga_client::{Client, Error, Event, Options, Seats, Welcome};
use botliga_games::GameKind;
use botliga_games::text::{chat_line, plain, plain_name, seat_list};
use botliga_protocol::FIRST_ANSWER_TIMEOUT;
use botliga_protocol::wire::code;

use super::RoomFlags;
use crate::background_printer::BackgroundPrinter;
use crate::bot_notes;
use crate::commands::house_bots;
use crate::exit::tell;

/// Put a bot on a server
#[derive(clap::Args)]
#[command(after_help = "Example: botliga bot my_bot.py --server localhost:7777")]
pub struct Arguments {
    #[arg(help = house_bots::help(
        "A bot's folder or zip, a source file, a house bot's name, or a command line in quotes"
    ))]
    bot: String,
    #[command(flatten)]
    place: RoomFlags,
    /// The team to play in, from 0 [default: the emptiest]
    #[arg(long, value_name = "N")]
    team: Option<usize>,
    /// How many seats of that team to take
    #[arg(long, value_name = "N|all", default_value = "all")]
    seats: Seats,
    /// Leave after this many matches [default: stay]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    matches: Option<u64>,
    /// Never give up on a bot that is silent, as at a breakpoint
    #[arg(long)]
    no_timeout: bool,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    pub fn run(mut self) -> anyhow::Result<()> {
        self.place.game = self.place.game.or_else(|| game_of_bot(self.bot.as_ref()));
        let games = self.place.game.as_ref().map_or(GameKind::all(), std::slice::from_ref);
        let bot = super::resolve_bot(&self.bot, games)?;
        let mut options = self.options(&bot);
        let seat_id = self.claim_id(&options);
        options.join.id = seat_id.as_ref().map(|claimed| claimed.id.clone());

        BackgroundPrinter::around(|printer| crate::block_on(self.join(bot, options, printer)))?
    }

    async fn join(
        &self,
        bot: Bot,
        options: Options,
        printer: BackgroundPrinter,
    ) -> anyhow::Result<()> {
        let stop = crate::signals::stop_request()?;
        let client = Client::connect(&self.place.address.server, options).await?;
        let patience = (!self.no_timeout).then_some(FIRST_ANSWER_TIMEOUT);
        let for_notes = printer.clone();
        let notes = bot_notes::shown_with(move |line| for_notes.tell(line));
        let mut bot_client = BotClient::new(client, bot, patience, notes);
        let outcome = tokio::select! {
            outcome = self.play(&mut bot_client, &printer) => outcome,
            () = stop => Ok(()),
        };
        bot_client.leave().await;
        outcome
    }

    fn options(&self, bot: &Bot) -> Options {
        let mut options = Options::player().seats(self.seats);
        self.place.apply_to(&mut options);
        options.join.team = self.team;
        // If only one game has this house bot, that game is meant.
        if let Bot::House(name) = bot {
            let mut games = GameKind::all().iter().filter(|game| game.house_bots().contains(name));
            if let (Some(game), None) = (games.next(), games.next()) {
                options.join.game = Some(game.name().to_owned());
            }
        }
        options.join.name.get_or_insert_with(|| bot.name().to_owned());
        options
    }

    /// Takes the id that an earlier run with the same bot, server and room left, or else a new one.
    fn claim_id(&self, options: &Options) -> Option<SeatId> {
        let join = &options.join;
        let place = (&join.room, &join.game, &join.variant, join.team, join.seats);
        let purpose = format!("{:?}", (&self.place.address.server, &self.bot, &join.name, place));
        let claimed = SeatId::folder().and_then(|folder| SeatId::claim(&folder, &purpose));
        let warn = |cause: &io::Error| {
            tell(format_args!("warning: a restart will not get these seats back: {cause}"));
        };
        claimed.inspect_err(warn).ok()
    }

    async fn play(
        &self,
        bot_client: &mut BotClient,
        printer: &BackgroundPrinter,
    ) -> anyhow::Result<()> {
        let mut matches_played = 0;
        let mut has_told_countdown = false;
        while self.matches != Some(matches_played) {
            match bot_client.next_event().await {
                Ok(Event::NoAnswer) => {
                    printer.tell(format_args!("waiting: {}", bot_client.client.no_answer()))
                }
                Ok(Event::Joined(welcome)) => {
                    printer.tell(describe(&welcome));
                    if let Some(link) = bot_client.client.private_link(&welcome) {
                        printer.tell(format_args!(
                            "watch it with its log and drawings, privately: {link}"
                        ));
                    }
                }
                Ok(Event::Roster(roster)) if !has_told_countdown => {
                    has_told_countdown = true;
                    if let Some(seconds @ 1..) = roster.countdown {
                        printer.tell(format_args!(
                            "the match starts in {seconds} s, or when the room is full"
                        ));
                    }
                }
                Ok(Event::Ended(result)) => {
                    matches_played += 1;
                    writeln!(io::stdout(), "{}", super::result_line(&result, self.json))?;
                }
                Ok(Event::Chat(chat)) => {
                    printer.tell(format_args!(
                        "{}: {}",
                        plain_name(&chat.name, "player"),
                        chat_line(&chat.text)
                    ));
                }
                Ok(Event::Warning(notice)) => {
                    printer.tell(format_args!("warning: {}", Error::Refused(notice)))
                }
                Ok(_) => {}
                Err(Error::Refused(notice)) if notice.code == code::FINISHED => break,
                Err(Error::Refused(notice))
                    if notice.code == code::NO_SUCH_ROOM && self.place.game.is_none() =>
                {
                    let games: Vec<&str> = GameKind::all().iter().map(|game| game.name()).collect();
                    let (refusal, games) = (Error::Refused(notice), games.join("|"));
                    anyhow::bail!("{refusal}\nTo make the room, add --game {games}");
                }
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}

fn describe(welcome: &Welcome) -> String {
    let Welcome { room, game, variant, seats, .. } = welcome;
    let team = welcome.team.unwrap_or_default();
    plain(
        &format!("joined room {room} ({game} {variant}) in team {team}, {}", seat_list(seats)),
        300,
    )
}
