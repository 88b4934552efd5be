//! The lab's work on Soccer.

pub mod eyes;
mod pitch;
pub mod rivals;
pub mod set_plays;
pub mod style;
pub mod tactics;

use botliga_games::settings::Settings;
use botliga_games::soccer::Skill;
use botliga_games::{GameKind, Setup};

use self::set_plays::{Plays, SITUATIONS, SetPlay, Situation};
use self::style::Style;
use crate::search::{Effort, evolve};
use crate::series::{Entrant, house, series, setup};

/// `master`, except that it never kicks to a team-mate.
pub const NEVER_PASSES: Skill = Skill { passes: false, ..Skill::MASTER };
/// The seeds that measure a set play begin here, far from those that found it.
const FRESH_SEEDS: u64 = 1_000_000;

/// One experiment on Soccer.
#[derive(clap::Args)]
pub struct Experiment {
    #[arg(value_enum)]
    topic: Topic,
    /// By default, the vision variants for `eyes`, and the others for the rest
    #[arg(long, value_parser = clap::builder::PossibleValuesParser::new(GameKind::Soccer.variants()))]
    variant: Option<String>,
    /// Matches in each series, or tries of each set play that is found
    #[arg(long, default_value_t = 200)]
    matches: u64,
    /// Rounds of the search for set plays
    #[arg(long, default_value_t = 40)]
    rounds: u64,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Topic {
    /// Search for the best fixed play from each restart, against `master`
    SetPlays,
    /// Play `master` against cheap tactics
    Tactics,
    /// Play `master` against bots of other styles
    Rivals,
    /// Count the goals, passes and saves of `master` against itself, and what passing is worth
    Style,
    /// Play house bots against copies of themselves that cannot turn their heads, or talk
    Eyes,
}

impl Experiment {
    /// Prints what it finds.
    pub fn run(&self) {
        let is_chosen = |variant: &&&str| match &self.variant {
            Some(chosen) => chosen == *variant,
            None => variant.ends_with("-vision") == (self.topic == Topic::Eyes),
        };
        for variant in GameKind::Soccer.variants().iter().filter(is_chosen) {
            println!("{variant}");
            let setup = setup(GameKind::Soccer, variant, &Settings::default());
            let against = |(name, rival): (&str, &dyn Entrant)| {
                let record = series(&setup, &Skill::MASTER, rival, 0..self.matches);
                println!("  master against a bot that {name}: {record}");
            };
            match self.topic {
                Topic::SetPlays => self.print_set_plays(&setup),
                Topic::Tactics => {
                    for (name, bot) in tactics::ALL.iter().chain(&tactics::AT_TIMES) {
                        against((name, bot));
                    }
                }
                Topic::Rivals => rivals::ALL.into_iter().for_each(against),
                Topic::Eyes => self.print_worth_of_eyes(&setup),
                Topic::Style => {
                    let style = Style::of(&setup, [&Skill::MASTER; 2], 0..self.matches);
                    println!("  master against itself: {style}");
                    against(("is master, but never passes", &NEVER_PASSES));
                }
            }
        }
    }

    fn print_worth_of_eyes(&self, setup: &Setup) {
        for bot in ["greedy", "master"].map(|name| house(GameKind::Soccer, name)) {
            for (limits, copy) in eyes::limited_copies(bot) {
                let record = series(setup, &bot, &copy, 0..self.matches);
                println!("  {} against itself with {limits}: {record}", bot.name());
            }
        }
    }

    fn print_set_plays(&self, setup: &Setup) {
        let effort = Effort { population: 48, rounds: self.rounds };
        for situation in SITUATIONS {
            let (play, rate) =
                best_set_play(setup, situation, &Skill::MASTER, effort, self.matches);
            println!("  {}: scores {rate:.0}%\n    {play}", situation.name);
        }
    }
}

/// The best play that a search finds, and the percentage of `tries` fresh tries in which it scores.
pub fn best_set_play(
    setup: &Setup,
    situation: Situation,
    defence: &dyn Entrant,
    effort: Effort,
    tries: u64,
) -> (SetPlay, f64) {
    const TRIES_A_ROUND: u64 = 4;
    const FINALISTS: usize = 4;
    let plays = Plays::new(setup, situation, defence, TRIES_A_ROUND);
    let finalists = evolve(&plays, &[], effort, 1).into_iter().take(FINALISTS);
    let measured = finalists.map(|play| {
        let rate = plays.goal_rate(&play, FRESH_SEEDS..FRESH_SEEDS + tries);
        (play, rate)
    });
    measured.max_by(|left, right| left.1.total_cmp(&right.1)).expect("a search has survivors")
}
