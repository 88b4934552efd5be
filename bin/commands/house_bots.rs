//! The games' and house bots' names, for help pages and for a shell's completions.

use botliga_games::GameKind;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};

/// The arguments that take a bot.
const BOT_ARGUMENTS: [&str; 5] = ["bot", "bots", "vs", "new", "old"];

/// The help for an argument that takes a game, followed by `rest`.
pub fn game_help(rest: &str) -> String {
    format!("The game: {} {rest}", GameKind::names().join(", ")).trim_end().to_owned()
}

/// The help for an argument that takes a bot, followed by each game's house bots.
pub fn help(about: &str) -> String {
    let of_game = |game: &GameKind| format!("\n  {game}: {}", game.house_bots().join(", "));
    let lists: String = GameKind::all().iter().map(of_game).collect();
    format!("{about}\nThe house bots, weakest first, and then any designs:{lists}")
}

/// The same command, in which each bot argument lists the house bots. It is only for completions,
/// because it would refuse any other bot.
pub fn offered_in(command: Command) -> Command {
    let offer = |argument: Arg| match BOT_ARGUMENTS.contains(&argument.get_id().as_str()) {
        true => argument
            .value_parser(PossibleValuesParser::new(GameKind::house_bots_of(GameKind::all()))),
        false => argument,
    };
    command.mut_args(offer).mut_subcommands(offered_in)
}
