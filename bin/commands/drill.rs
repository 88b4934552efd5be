//! `botliga drill`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use botliga_games::text::{plain, quoted, suggestion};
use botliga_games::{GameKind, MAX_SEED};
use botliga_protocol::{DEFAULT_TURN_TIMEOUT_MS, typed_file};
use botliga_runner::{Drill, DrillRun, TryOutcome, built_in_drills};
use clap::value_parser;
use serde_json::{Value, json};

use super::local::JobsFlag;
use crate::bot_notes;
use crate::exit::{tell, wrong_call};

const MAX_NAME_BYTES: usize = 80;

/// Try a bot on short exercises, and see which it clears
#[derive(clap::Args)]
#[command(after_help = "Example: botliga drill soccer ada open-goal --watch")]
pub struct Arguments {
    /// The game to play
    game: GameKind,
    /// A house bot, a bot's folder, a source file, or a command line in quotes [default: only list the drills]
    bot: Option<String>,
    /// A built-in drill's name, a drill's file, or a folder of such files [default: all built-in drills]
    #[arg(value_name = "DRILL|FILE")]
    drills: Vec<String>,
    /// The seed of the first try
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: u64,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Wait for every answer, as at a breakpoint
    #[arg(long)]
    no_timeout: bool,
    /// Record every try in this folder, as NAME-SEED
    #[arg(long, value_name = "FOLDER", requires = "bot")]
    record: Option<PathBuf>,
    /// Then open the first failed try in a browser, with the bot's log and drawings, until Ctrl-C
    #[arg(long, requires = "bot")]
    watch: bool,
    /// Print the file of this built-in drill, to start one of your own
    #[arg(long, value_name = "DRILL", conflicts_with = "bot")]
    print: Option<String>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

/// How a bot did at one drill.
struct Played {
    drill: Drill,
    tries: Vec<TryOutcome>,
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(name) = &self.print {
            let text = self.built_in(name).ok_or_else(|| self.no_such_drill(name))?;
            return Ok(io::stdout().write_all(text.as_bytes())?);
        }
        let drills = self.find_drills()?;
        let Some(word) = &self.bot else {
            return self.list(&drills);
        };
        let scratch = tempfile::tempdir()?;
        let record_in = self.record.as_deref().or(self.watch.then_some(scratch.path()));
        record_in.map(std::fs::create_dir_all).transpose()?;
        let played = self.play(word, drills, record_in)?;

        let cleared = played.iter().filter(|played| played.is_cleared()).count();
        let first_uncleared = played.iter().find(|played| !played.is_cleared());
        if self.json {
            writeln!(io::stdout(), "{}", Value::from_iter(played.iter().map(Played::to_json)))?;
        } else if let Some(next) = first_uncleared {
            writeln!(io::stdout(), "\n{}", next.advice(self.watch))?;
        }
        if self.watch {
            self.watch_a_try(first_uncleared.unwrap_or(&played[0]))?;
        }
        anyhow::ensure!(
            first_uncleared.is_none(),
            "{cleared} of {} drills are cleared",
            played.len()
        );
        Ok(())
    }

    fn play(
        &self,
        word: &str,
        drills: Vec<Drill>,
        record_in: Option<&Path>,
    ) -> anyhow::Result<Vec<Played>> {
        let bot =
            super::resolve_bot(word, &[self.game]).map_err(|error| match self.built_in(word) {
                Some(_) => wrong_call(format_args!(
                    "name a bot before the drill: botliga drill {} BOT {word}",
                    self.game
                )),
                None => error,
            })?;
        let notes = bot_notes::shown_with(tell);
        let turn_timeout = Duration::from_millis(DEFAULT_TURN_TIMEOUT_MS as u64);
        let name_width = name_width(&drills);
        let mut all = Vec::new();
        for drill in drills {
            let run = DrillRun {
                drill: &drill,
                bot: &bot,
                first_seed: self.seed,
                turn_timeout: (!self.no_timeout).then_some(turn_timeout),
                notes: notes.clone(),
                jobs: self.jobs.count(),
                record_in,
            };
            let played = Played { tries: run.play()?, drill };
            if !self.json {
                writeln!(io::stdout(), "{}", played.line(name_width))?;
            }
            all.push(played);
        }
        Ok(all)
    }

    fn watch_a_try(&self, played: &Played) -> anyhow::Result<()> {
        let shown = played.first_failure().unwrap_or(&played.tries[0]);
        let output: Box<dyn Write> =
            if self.json { Box::new(io::stderr()) } else { Box::new(io::stdout()) };
        shown
            .recording
            .as_deref()
            .map_or(Ok(()), |path| crate::page::serve_replay(path, None, output))
    }

    fn list(&self, drills: &[Drill]) -> anyhow::Result<()> {
        if self.json {
            let entry = |drill: &Drill| json!({"name": drill.name, "instruction": drill.instruction, "hint": drill.hint});
            return Ok(writeln!(io::stdout(), "{}", Value::from_iter(drills.iter().map(entry)))?);
        }
        let width = name_width(drills);
        for Drill { name, instruction, .. } in drills {
            writeln!(io::stdout(), "{name:width$}  {instruction}")?;
        }
        Ok(())
    }

    /// Reads every drill before any is played. It returns at least one.
    fn find_drills(&self) -> anyhow::Result<Vec<Drill>> {
        let all_names = built_in_drills(self.game).iter().map(|(name, _)| *name);
        let words: Vec<&str> = match self.drills.is_empty() {
            true => all_names.collect(),
            false => self.drills.iter().map(String::as_str).collect(),
        };
        let mut drills = Vec::new();
        for word in words {
            if let Some(text) = self.built_in(word) {
                drills.push(self.read(word, word, &serde_json::from_str(text)?)?);
                continue;
            }
            for path in self.files_named_by(word)? {
                let json = typed_file::read_json(&path).map_err(wrong_call)?;
                let name =
                    plain(&path.file_stem().unwrap_or_default().to_string_lossy(), MAX_NAME_BYTES);
                drills.push(self.read(&name, &path.display().to_string(), &json)?);
            }
        }
        if drills.is_empty() {
            return Err(wrong_call(format_args!(
                "{} has no built-in drills; give a drill's file",
                self.game
            )));
        }
        Ok(drills)
    }

    fn files_named_by(&self, word: &str) -> anyhow::Result<Vec<PathBuf>> {
        let path = PathBuf::from(word);
        if !path.is_dir() {
            return if path.exists() { Ok(vec![path]) } else { Err(self.no_such_drill(word)) };
        }
        let mut files = Vec::new();
        for entry in path.read_dir()? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if name.ends_with(".json") && !name.starts_with('.') {
                files.push(entry.path());
            }
        }
        files.sort();
        if files.is_empty() {
            return Err(wrong_call(format_args!("the folder {word} has no .json file")));
        }
        Ok(files)
    }

    fn read(&self, name: &str, origin: &str, json: &Value) -> anyhow::Result<Drill> {
        let mut warnings = Vec::new();
        let drill = Drill::from_json(name, json, &mut warnings);
        for warning in warnings {
            tell(format_args!("warning: {origin}: {warning}"));
        }
        let drill = drill.map_err(|error| wrong_call(format_args!("{origin}: {error}")))?;
        if drill.setup.game != self.game {
            return Err(wrong_call(format_args!(
                "{origin} is a drill of {}, not {}",
                drill.setup.game, self.game
            )));
        }
        Ok(drill)
    }

    fn built_in(&self, word: &str) -> Option<&'static str> {
        let mut drills = built_in_drills(self.game).iter();
        drills.find(|(name, _)| *name == word).map(|(_, text)| *text)
    }

    fn no_such_drill(&self, word: &str) -> anyhow::Error {
        let hint = suggestion(word, built_in_drills(self.game).iter().map(|(name, _)| *name));
        let (word, game) = (quoted(word), self.game);
        wrong_call(format_args!(
            "{word} is not a file, and `botliga drill {game}` does not list it{hint}"
        ))
    }
}

impl Played {
    fn passed(&self) -> usize {
        self.tries.iter().filter(|outcome| outcome.has_passed).count()
    }

    fn is_cleared(&self) -> bool {
        self.passed() >= self.drill.needed as usize
    }

    fn first_failure(&self) -> Option<&TryOutcome> {
        self.tries.iter().find(|outcome| !outcome.has_passed)
    }

    fn line(&self, name_width: usize) -> String {
        let Drill { name, tries, needed, .. } = &self.drill;
        let verdict =
            if self.is_cleared() { "cleared".to_owned() } else { format!("needs {needed}") };
        format!("{name:name_width$}  {:>2} of {tries} passed  {verdict}", self.passed())
    }

    fn advice(&self, is_watched: bool) -> String {
        let Drill { name, instruction, hint, .. } = &self.drill;
        let mut lines = vec![format!("Next is {name}: {instruction}")];
        lines.extend((!hint.is_empty()).then(|| format!("Hint: {hint}")));
        if let Some(TryOutcome { seed, turns, is_out_of_time, .. }) = self.first_failure() {
            let how = if *is_out_of_time { "ran out of time" } else { "failed" };
            let remedy = if is_watched { "" } else { " Add --watch to see it." };
            lines.push(format!("The try with seed {seed} {how} after {turns} turns.{remedy}"));
        }
        lines.join("\n")
    }

    fn to_json(&self) -> Value {
        let failures = self.tries.iter().filter(|outcome| !outcome.has_passed);
        json!({
            "name": self.drill.name,
            "passed": self.passed(),
            "tries": self.drill.tries,
            "cleared": self.is_cleared(),
            "needed": self.drill.needed,
            "failed_seeds": failures.map(|outcome| outcome.seed).collect::<Vec<_>>(),
        })
    }
}

fn name_width(drills: &[Drill]) -> usize {
    drills.iter().map(|drill| drill.name.chars().count()).max().unwrap_or(0)
}
