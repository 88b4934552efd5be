//! The lab's command: `cargo run --release -p botliga-lab -- --help`.

use botliga_games::GameKind;
use botliga_games::settings::Settings;
use botliga_lab::{ladder, rumble, series};
use clap::Parser;

/// Searches the games for set plays, cheap tactics and builds, and prints the best that it finds
#[derive(Parser)]
enum Command {
    /// Try to keep a lead in Classic by freezing the ball
    Classic(botliga_lab::classic::Options),
    /// Play each house bot against the one below it
    Ladder {
        game: GameKind,
        /// The game's first variant by default
        #[arg(long)]
        variant: Option<String>,
        /// Matches for each step
        #[arg(long, default_value_t = 200)]
        matches: u64,
    },
    /// Search Soccer for set plays and cheap tactics
    Soccer(botliga_lab::soccer::Experiment),
    /// Measure Robot Rumble's balance, and search for builds
    #[command(subcommand)]
    Rumble(rumble::command::Command),
}

fn main() {
    match Command::parse() {
        Command::Classic(options) => botliga_lab::classic::print(options),
        Command::Ladder { game, variant, matches } => {
            let variant = variant.as_deref().unwrap_or(game.variants()[0]);
            ladder::print(&series::setup(game, variant, &Settings::default()), matches);
        }
        Command::Soccer(experiment) => experiment.run(),
        Command::Rumble(command) => command.run(),
    }
}
