//! What `botliga tune` prints at its end.

use botliga_bots::PARAMS_FILE;
use botliga_runner::{Conclusion, ERROR_RATE, Evidence, Parameter, Tuned, Tuning};
use serde_json::{Map, Value, json};
use unicode_width::UnicodeWidthStr;

use crate::commands::compare::{DEFAULT_MARGIN_ELO, elo_text, verdict_name};

/// A value that is within this share of its range from an end may be held back by that end.
const NEAR_AN_END: f64 = 0.03;

pub struct Report<'a> {
    tuning: &'a Tuning,
    tuned: &'a Tuned,
    seed: u64,
    evidence: Evidence,
    conclusion: Option<Conclusion>,
    /// The values have been put in the author's `params.json`.
    pub is_written: bool,
}

impl<'a> Report<'a> {
    pub fn new(tuning: &'a Tuning, tuned: &'a Tuned, seed: u64) -> Self {
        let evidence = tuned.evidence();
        let conclusion = evidence.conclusion(DEFAULT_MARGIN_ELO.into());
        Self { tuning, tuned, seed, evidence, conclusion, is_written: false }
    }

    pub fn is_better(&self) -> bool {
        self.conclusion == Some(Conclusion::Better)
    }

    pub fn as_text(&self) -> String {
        let verdict = match self.conclusion {
            Some(Conclusion::Better) => "The tuned values are better than the starting values",
            Some(Conclusion::Worse) => "The tuned values are worse than the starting values",
            Some(Conclusion::Even) => "The tuned values are even with the starting values",
            None => "No gain is shown: the difference from the starting values may be luck",
        };
        let [lost, drawn, won] = self.tuned.lost_drawn_won();
        format!(
            "{}\n\n{verdict}\n{}\n{won} won, {drawn} drawn, {lost} lost, on fresh seeds; the run \
             had --seed {}",
            self.table(),
            elo_text(&self.evidence),
            self.seed
        )
    }

    /// An end of the interval that is infinite becomes `null`.
    pub fn as_json(&self) -> Value {
        let start = |it: &Parameter| (it.range.name.clone(), json!(it.start));
        let [lost, drawn, won] = self.tuned.lost_drawn_won();
        json!({
            "params": self.tuned.values,
            "elo": self.evidence.elo(),
            "interval": self.evidence.elo_interval(),
            "verdict": verdict_name(self.conclusion),
            "error_rate": ERROR_RATE,
            "start": self.tuned.parameters.iter().map(start).collect::<Map<_, _>>(),
            "seed": self.seed,
            "games": 2 * self.tuning.trials,
            "compare_games": self.tuned.comparison.len(),
            "won": won,
            "drawn": drawn,
            "lost": lost,
            "written": self.is_written,
        })
    }

    /// What to do next.
    pub fn advice(&self) -> String {
        let path = self.tuning.bot.params_path();
        let file = path.as_ref().map_or(PARAMS_FILE.into(), |path| path.display().to_string());
        let values = Value::from(self.tuned.values.clone());
        match self.conclusion {
            _ if self.is_written => format!("The tuned values are now in {file}."),
            Some(Conclusion::Better) if path.is_some() => format!(
                "Nothing was written. To keep these values in {file}, run the same command with \
                 --write. It will not play the matches again."
            ),
            Some(Conclusion::Better) => {
                format!("To keep these values, put them in the bot's {file}:\n{values}")
            }
            Some(_) => "Nothing was written. Try other parameters or other ranges.".to_owned(),
            None => format!(
                "Nothing was written. More --games can find and show a smaller gain. To use these \
                 values anyway, put them in {file}:\n{values}"
            ),
        }
    }

    fn table(&self) -> String {
        let header = ["parameter", "start", "tuned", ""].map(String::from);
        let rows = self.tuned.parameters.iter().map(|parameter| self.row(parameter));
        let rows: Vec<[String; 4]> = [header].into_iter().chain(rows).collect();
        let [names, starts, values] =
            [0, 1, 2].map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
        let line = |[name, start, value, remark]: &[String; 4]| {
            let padding = " ".repeat(names - name.width());
            let line = format!("{name}{padding}  {start:>starts$}  {value:>values$}  {remark}");
            line.trim_end().to_owned()
        };
        rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn row(&self, Parameter { range, start }: &Parameter) -> [String; 4] {
        let value = &self.tuned.values[&range.name];
        let share = (value.as_f64().unwrap_or_default() - range.low) / (range.high - range.low);
        let is_at_an_end = !(NEAR_AN_END..=1.0 - NEAR_AN_END).contains(&share);
        let remark = if is_at_an_end { "at the end of its range" } else { "" };
        let start = start.as_ref().map_or("?".to_owned(), ToString::to_string);
        [range.name.clone(), start, value.to_string(), remark.to_owned()]
    }
}
