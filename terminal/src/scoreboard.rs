//! The top line: the teams, their points and the clock.

use botliga_games::text::plain_name;
use botliga_protocol::wire::Roster;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::paint::{team_colour, team_name};

/// With the longest names that fit in `width`.
pub(super) fn line(roster: &Roster, score: &[i64], clock: &str, width: u16) -> Line<'static> {
    let labelled = |label: &dyn Fn(usize) -> String| {
        let mut line = Line::default().centered();
        for (team, points) in score.iter().enumerate() {
            line.push_span(label(team).fg(team_colour(team)).bold());
            line.push_span(format!(" {points}   ").bold());
        }
        line.push_span(clock.to_owned());
        line
    };
    let fits = |line: &Line| line.width() <= usize::from(width);
    let cut_to = |letters| labelled(&|team| short_label(roster, team, letters));
    let full = labelled(&|team| full_label(roster, team));
    let shorter = [32, 16, 12, 8, 4].into_iter().map(cut_to);
    std::iter::once(full).chain(shorter).find(fits).unwrap_or_else(|| cut_to(1))
}

/// The team's name, and its player's if it has only one.
fn full_label(roster: &Roster, team: usize) -> String {
    let name = team_name(roster, team);
    match only_player(roster, team) {
        Some(player) if player != name => format!("{name} ({player})"),
        _ => name,
    }
}

/// The name of the team's only player, or else the team's, in at most so many letters.
fn short_label(roster: &Roster, team: usize, letters: usize) -> String {
    let name = only_player(roster, team).unwrap_or_else(|| team_name(roster, team));
    name.chars().take(letters).collect()
}

fn only_player(roster: &Roster, team: usize) -> Option<String> {
    let mut seats = roster.seats.iter().filter(|seat| seat.team == team);
    let first = seats.clone().next()?;
    let remark = if seats.clone().all(|seat| seat.away) { ", away" } else { "" };
    seats.all(|seat| seat.name == first.name).then(|| plain_name(&first.name, "nobody") + remark)
}
