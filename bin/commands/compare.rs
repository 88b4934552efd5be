//! `botliga compare`.

use std::io::{self, Write};

use botliga_games::{GameKind, MAX_SEED};
use botliga_runner::{Comparison, Conclusion, ERROR_RATE, Evidence, MatchConfig, Standing, Tally};
use clap::value_parser;
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::local::{JobsFlag, MatchFlags, progress_bar};
use crate::commands::house_bots;
use crate::exit::tell;

pub const DEFAULT_MARGIN_ELO: u16 = 20;

/// Play a bot against one or more others until it is clear which is better
#[derive(clap::Args)]
#[command(after_help = "Example: botliga compare soccer ada ada-old")]
pub struct Arguments {
    /// The game to play
    game: GameKind,
    /// The bot with the change: a folder, a source file, a house bot, or a command line in quotes
    new: String,
    #[arg(help = house_bots::help("One or more bots to measure it against"))]
    #[arg(required = true)]
    old: Vec<String>,
    /// Call them even once the difference is known to be less than this
    #[arg(long, value_name = "ELO", default_value_t = DEFAULT_MARGIN_ELO, value_parser = value_parser!(u16).range(1..=1000))]
    margin: u16,
    /// Give up undecided after this many matches against an opponent
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(2..=MAX_SEED))]
    games: u64,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    flags: MatchFlags,
    /// Print a line of JSON for each opponent
    #[arg(long)]
    json: bool,
}

impl Arguments {
    /// Each opponent has a comparison of its own, on the same seeds.
    pub fn run(self) -> anyhow::Result<()> {
        let progress = progress_bar(self.games, "{spinner} {pos} matches in {elapsed}: {msg}");
        let words: Vec<&String> = [&self.new].into_iter().chain(&self.old).collect();
        let config = self.flags.plan_for_two(self.game)?.config(&words, &progress)?;
        let first_seed = self.flags.first_seed()?;
        for (index, old) in self.old.iter().enumerate() {
            let bots = vec![config.bots[0].clone(), config.bots[index + 1].clone()];
            let comparison = Comparison {
                config: MatchConfig { bots, ..config.clone() },
                first_seed,
                max_pairs: self.games / 2,
                margin_elo: self.margin.into(),
                jobs: self.jobs.count(),
            };
            let standing = play(&comparison, &progress)?;
            let report = if self.json {
                as_json(&comparison, &standing).to_string()
            } else {
                let gap = if index == 0 { "" } else { "\n" };
                format!("{gap}{}", self.as_text(old, &comparison, &standing))
            };
            writeln!(io::stdout(), "{report}")?;
        }
        Ok(())
    }

    /// It names the bots as they were typed, since two versions may share a name.
    fn as_text(&self, old: &str, comparison: &Comparison, standing: &Standing) -> String {
        let Self { new, margin, .. } = self;
        let verdict = match standing.conclusion {
            Some(Conclusion::Better) => format!("{new} is better than {old}"),
            Some(Conclusion::Worse) => format!("{new} is worse than {old}"),
            Some(Conclusion::Even) => format!("{new} and {old} are even, to within {margin} Elo"),
            None => format!("{new} against {old} is undecided; allow more --games"),
        };
        let Tally { won, drawn, lost, .. } = standing.new;
        format!(
            "{verdict}\n{}\n{won} won, {drawn} drawn, {lost} lost, from seed {}",
            elo_text(&standing.evidence),
            comparison.first_seed
        )
    }
}

/// Fails if one of the bots does not play.
fn play(comparison: &Comparison, progress: &ProgressBar) -> anyhow::Result<Standing> {
    progress.reset();
    progress.set_message("");
    let standing = comparison.run(|standing| {
        progress.inc(2);
        progress.set_message(elo_text(&standing.evidence));
    });
    progress.finish_and_clear();
    let standing = standing?;

    for (bot, tally) in comparison.config.bots.iter().zip([&standing.new, &standing.old]) {
        let (name, Tally { asked, missed, invalid, .. }) = (bot.name(), tally);
        anyhow::ensure!(
            !tally.is_mostly_lost(),
            "{name} does not play, so there is nothing to compare: of {asked} answers, \
                 {missed} were missed and {invalid} were invalid. `botliga check` explains why"
        );
        if missed + invalid > 0 {
            tell(format_args!(
                "warning: {name} had {missed} missed and {invalid} invalid answers, \
                     which count against it"
            ));
        }
    }
    Ok(standing)
}

/// The lead and its range. After a sweep, the range has only one end.
pub fn elo_text(evidence: &Evidence) -> String {
    let (elo, [least, most]) = (evidence.elo(), evidence.elo_interval());
    let range = match (least.is_finite(), most.is_finite()) {
        (true, true) => format!("from {least:+.0} to {most:+.0}"),
        (true, false) => format!("at least {least:+.0}"),
        (false, true) => format!("at most {most:+.0}"),
        (false, false) => {
            return format!("roughly {elo:+.0} Elo, from too few matches for a range");
        }
    };
    let confidence = format!("with {:.0}% confidence", 100.0 * (1.0 - ERROR_RATE));
    if evidence.is_sweep() {
        let verb = if elo > 0.0 { "won" } else { "lost" };
        format!("it {verb} every match: roughly {elo:+.0} Elo, and {range} Elo, {confidence}")
    } else {
        format!("{elo:+.0} Elo, {range} {confidence}")
    }
}

/// The `verdict` in JSON.
pub fn verdict_name(conclusion: Option<Conclusion>) -> &'static str {
    match conclusion {
        Some(Conclusion::Better) => "better",
        Some(Conclusion::Worse) => "worse",
        Some(Conclusion::Even) => "even",
        None => "undecided",
    }
}

/// An end of the interval that is infinite becomes `null`.
fn as_json(comparison: &Comparison, standing: &Standing) -> Value {
    let (config, evidence) = (&comparison.config, &standing.evidence);
    json!({
        "game": config.setup.game,
        "variant": config.setup.variant,
        "new": config.bots[0].name(),
        "old": config.bots[1].name(),
        "verdict": verdict_name(standing.conclusion),
        "elo": evidence.elo(),
        "interval": evidence.elo_interval(),
        "error_rate": ERROR_RATE,
        "seed": comparison.first_seed,
        "games": 2 * evidence.pairs(),
        "won": standing.new.won,
        "drawn": standing.new.drawn,
        "lost": standing.new.lost,
        "pairs": evidence.0,
    })
}
