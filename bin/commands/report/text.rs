//! A report as text for a terminal.

use botliga_games::text::plain;
use botliga_runner::report::{HeatMap, Moment, Report, TeamReport};

use crate::commands::league::columns::aligned;

/// The most teams that stand side by side. With more, only their results are shown.
const MAX_COLUMNS: usize = 4;
const MAX_PATH_BYTES: usize = 4096;
/// From an empty cell of a heat map to its fullest.
const SHADES: [char; 6] = [' ', '.', ':', '+', '#', '@'];

pub fn describe(report: &Report) -> String {
    let Report { matches, game, variants, teams, .. } = report;
    let noun = if *matches == 1 { "match" } else { "matches" };
    let mut parts =
        vec![format!("{matches} {noun} of {game} {}", variants.join(", ")), results(teams)];
    if teams.len() > MAX_COLUMNS {
        parts.push("Add `--bot NAME` to see the statistics of one of them.".to_owned());
    } else {
        parts.push(tables(report));
        parts.extend(teams.iter().filter(|team| team.examined).filter_map(heat_map));
    }
    if let Some(coach) = report.coach {
        let examined = teams.iter().filter(|team| team.setbacks > 0);
        parts.extend(examined.map(|team| mistakes(team, coach)));
    }
    if !report.moments.is_empty() {
        parts.push("The turns that cost most:".to_owned());
        parts.extend(report.moments.iter().map(|one| moment(one, report.unit)));
    }
    parts.join("\n\n")
}

fn in_words(name: &str) -> String {
    name.replace('_', " ")
}

fn results(teams: &[TeamReport]) -> String {
    let row = |TeamReport { name, team, counts, .. }: &TeamReport| {
        let team = team.map_or("any".to_owned(), |team| team.to_string());
        let [won, drawn, lost] = [counts.won, counts.drawn, counts.lost].map(|n| n.to_string());
        [team, name.clone(), won, drawn, lost]
    };
    aligned(["team", "bot", ">won", ">drawn", ">lost"], teams.iter().map(row))
}

/// Every table, with a column for each team.
fn tables(Report { teams, matches, .. }: &Report) -> String {
    let mut names: Vec<(&str, &str)> = Vec::new();
    for (table, rows) in teams.iter().flat_map(|team| &team.counts.tables) {
        for row in rows.keys() {
            if !names.contains(&(table, row)) {
                let last_of_table = names.iter().rposition(|(known, _)| known == table);
                names.insert(last_of_table.map_or(names.len(), |last| last + 1), (table, row));
            }
        }
    }
    let line = |label: String, cell: &dyn Fn(&TeamReport) -> String| -> [String; MAX_COLUMNS + 1] {
        std::array::from_fn(|column| match column {
            0 => label.clone(),
            _ => teams.get(column - 1).map(cell).unwrap_or_default(),
        })
    };
    let mut lines = Vec::new();
    for rows in names.chunk_by(|left, right| left.0 == right.0) {
        lines.push(line(in_words(rows[0].0), &|_| String::new()));
        for (table, row) in rows {
            lines.push(line(format!("  {}", in_words(row)), &|team| {
                figure(team, teams, table, row)
            }));
        }
    }
    let title = if *matches == 1 { "in the match" } else { "mean for a match" };
    let headings = line(title.to_owned(), &|team| format!(">{}", team.name));
    aligned(headings.each_ref().map(String::as_str), lines)
}

/// A mean for a match. Possession is a share of all the teams'.
fn figure(team: &TeamReport, teams: &[TeamReport], table: &str, row: &str) -> String {
    let mean = |TeamReport { counts, .. }: &TeamReport| {
        let total = counts.tables.get(table).and_then(|rows| rows.get(row));
        total.map_or(0.0, |total| total / f64::from(counts.matches.max(1)))
    };
    if row == "possession" {
        return format!(
            "{:.0}%",
            100.0 * mean(team) / teams.iter().map(mean).sum::<f64>().max(1.0)
        );
    }
    let decimals = usize::from(team.counts.matches > 1 || mean(team).fract() != 0.0);
    format!("{:.decimals$}", mean(team))
}

fn heat_map(team: &TeamReport) -> Option<String> {
    let HeatMap(rows) = team.counts.heat_maps.get("players")?;
    let most = f64::from(*rows.as_flattened().iter().max().filter(|most| **most > 0)?);
    let shade = |count: &u32| {
        let strength = (f64::from(*count) / most).sqrt();
        [SHADES[(strength * (SHADES.len() - 1) as f64).ceil() as usize]; 2]
    };
    let lines =
        rows.iter().map(|row| format!("|{}|", row.iter().flat_map(shade).collect::<String>()));
    let edge = format!("+{}+", "--".repeat(rows[0].len()));
    let lines = lines.collect::<Vec<_>>().join("\n");
    Some(format!(
        "Where {} was (any goal that it attacks is on the right):\n{edge}\n{lines}\n{edge}",
        team.name
    ))
}

fn mistakes(team: &TeamReport, coach: &str) -> String {
    let (name, setbacks, avoidable) =
        (&team.name, team.setbacks, team.mistakes.values().sum::<usize>());
    let first = format!(
        "`{coach}` would have done clearly better in {avoidable} of the {setbacks} worst setbacks of {name}."
    );
    let kinds =
        team.mistakes.iter().map(|(kind, count)| format!("\n{count:4}  {}", in_words(kind)));
    first + &kinds.collect::<String>()
}

fn moment(Moment { recording, turn, why, name, team, cost, .. }: &Moment, unit: &str) -> String {
    let file = plain(&recording.to_string_lossy(), MAX_PATH_BYTES);
    let word = shlex::try_quote(&file).unwrap_or_default();
    let decimals = usize::from(*cost < 10.0);
    format!(
        "Turn {turn} cost {name} (team {team}) about {cost:.decimals$} {unit}.\n  {why}\n  \
         botliga replay {word} --turn {turn} --web"
    )
}
