//! What `botliga tune` shows on stderr while it runs.

use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use botliga_bots::{NoteKind, Notes, PARAMS_FILE};
use botliga_runner::{Ending, Parameter, TuneEvent, Values};
use indicatif::ProgressBar;

use crate::bot_notes;
use crate::commands::local::progress_bar;
use crate::exit::tell;

/// Hundreds of matches may each have a slightly different warning, so only this many are shown.
const MAX_WARNINGS: usize = 3;

pub struct Progress {
    bot: String,
    bar: ProgressBar,
    search_matches: u64,
    comparison_matches: u64,
    saved_matches: u64,
    failures: usize,
    opponents_failures: usize,
}

impl Progress {
    pub fn new(bot: &str, trials: u64, comparison_pairs: u64) -> Self {
        let [search_matches, comparison_matches] = [2 * trials, 2 * comparison_pairs];
        let template = "{bar:20} {pos}/{len} matches, {eta} left: {wide_msg}";
        Self {
            bot: bot.to_owned(),
            bar: progress_bar(search_matches + comparison_matches, template),
            search_matches,
            comparison_matches,
            saved_matches: 0,
            failures: 0,
            opponents_failures: 0,
        }
    }

    pub fn bar(&self) -> &ProgressBar {
        &self.bar
    }

    /// Shows the first warnings about the bots, and nothing that they print.
    pub fn notes(&self) -> Notes {
        let (bar, shown) = (self.bar.clone(), AtomicUsize::new(0));
        let warnings =
            bot_notes::shown_with(move |line| match shown.fetch_add(1, Ordering::Relaxed) {
                ..MAX_WARNINGS => bar.suspend(|| tell(line)),
                MAX_WARNINGS => {
                    bar.suspend(|| tell("Further warnings about the bots are not shown."))
                }
                _ => {}
            });
        Arc::new(move |note| {
            if note.kind == NoteKind::Warning {
                warnings(note);
            }
        })
    }

    pub fn resume_from(&mut self, saved_matches: usize) {
        self.saved_matches = saved_matches as u64;
    }

    pub fn show(&mut self, event: TuneEvent) {
        match event {
            TuneEvent::Started(parameters) => self.introduce(parameters),
            TuneEvent::Played(values, outcome) => self.count_match(values, outcome.ending),
            TuneEvent::Moved(values) => self.bar.set_message(values_text(values)),
            TuneEvent::NoEffect => self.tell(format_args!(
                "warning: so far, the values have made no difference to any match. Does the bot \
                 use them? A program that opens {PARAMS_FILE} by itself must be given as a folder \
                 or a source file, and must open it by a relative path"
            )),
            TuneEvent::Comparing => self.bar.set_message("comparing with the starting values"),
        }
    }

    pub fn finish(&self) {
        self.bar.finish_and_clear();
        let (bot, matches) = (&self.bot, self.bar.position());
        if self.failures > 0 {
            let failures = self.failures;
            tell(format_args!("warning: {bot} failed in {failures} of {matches} matches"));
        }
        if self.opponents_failures > self.failures {
            let failures = self.opponents_failures;
            tell(format_args!("warning: its opponent failed in {failures} of {matches} matches"));
        }
    }

    fn introduce(&self, parameters: &[Parameter]) {
        parameters.iter().for_each(|parameter| self.describe(parameter));
        let Self { search_matches, comparison_matches, saved_matches, .. } = *self;
        let total = search_matches + comparison_matches;
        self.tell(match saved_matches {
            0 => format!(
                "Playing {search_matches} matches to search, and {comparison_matches} to compare. \
                 Ctrl-C stops, and the same command goes on."
            ),
            saved if saved < total => {
                format!("Going on after {saved} of {total} matches. To begin again, add --restart.")
            }
            _ => "This command has played its matches before. For new ones, add --restart.".into(),
        });
        self.bar.tick();
    }

    fn describe(&self, parameter: &Parameter) {
        let range = &parameter.range;
        let (name, low, high) = (&range.name, range.low, range.high);
        match &parameter.start {
            Some(start) if parameter.starts_outside() => self.tell(format_args!(
                "warning: {name} is {start} now, which is outside {low}..{high}. The search stays \
                 inside that range, and its result is compared with {start}"
            )),
            None => self.tell(format_args!(
                "warning: the present value of {name} is not known, so its search begins in the \
                 middle of its range. To begin elsewhere, put a value in {PARAMS_FILE}"
            )),
            Some(_) => {}
        }
        // In a wide range, it hardly matters that fractions are left out.
        if parameter.is_whole() && high - low <= 20.0 {
            self.tell(format_args!(
                "{name} takes only whole numbers. For fractions, write {name}={low:.1}..{high:.1}"
            ));
        }
    }

    fn count_match(&mut self, values: &Values, ending: Ending) {
        self.opponents_failures += usize::from(ending == Ending::OpponentFailed);
        if ending == Ending::Failed {
            self.failures += 1;
            if self.failures <= MAX_WARNINGS {
                let (bot, values) = (&self.bot, values_text(values));
                self.tell(format_args!(
                    "warning: {bot} failed with {values}; that counts as worse than any loss"
                ));
            }
        }
        self.bar.inc(1);
        if self.bar.position() == self.saved_matches {
            self.bar.reset_eta();
        }
    }

    fn tell(&self, line: impl Display) {
        self.bar.suspend(|| tell(line));
    }
}

fn values_text(values: &Values) -> String {
    let pairs: Vec<String> = values.iter().map(|(name, value)| format!("{name}={value}")).collect();
    pairs.join(" ")
}
