//! What lies over the field: the line-up, or a result with its statistics.

use botliga_games::MatchResult;
use botliga_games::text::{plain_name, score_line};
use botliga_protocol::wire::{Occupant, Roster};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget, Wrap};

use super::paint::{team_colour, team_name};

/// No game has more, and a file or a server that claims more cannot fill the screen.
const MAX_TEAMS: usize = 4;
const MAX_STATISTICS: usize = 8;
const COLUMN_WIDTH: usize = 12;

/// Draws nothing if there are no lines.
pub(super) fn draw(lines: Vec<Line>, area: Rect, buffer: &mut Buffer) {
    const BORDER_AND_PADDING: usize = 4;
    let Some(longest) = lines.iter().map(Line::width).max() else {
        return;
    };
    let text_width = longest.min(usize::from(area.width).saturating_sub(BORDER_AND_PADDING)).max(1);
    let text_height: usize =
        lines.iter().map(|line| line.width().div_ceil(text_width).max(1)).sum();
    let area = area.centered(
        Constraint::Length((text_width + BORDER_AND_PADDING) as u16),
        Constraint::Length((text_height as u16).saturating_add(2)),
    );
    let block = Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1));
    Clear.render(area, buffer);
    Paragraph::new(lines).wrap(Wrap { trim: false }).block(block).render(area, buffer);
}

/// A line for each team. Neighbouring seats of one name are counted, as in `greedy ×10`.
pub(super) fn lineup(roster: &Roster, own_seat: Option<usize>) -> Vec<Line<'static>> {
    let team_line = |team| {
        let name = format!("{}:", team_name(roster, team));
        let mut line = Line::from(name.fg(team_colour(team)).bold());
        let seats: Vec<_> = roster.seats.iter().filter(|seat| seat.team == team).collect();
        for run in seats.chunk_by(|a, b| a.name == b.name && a.occupant != Occupant::Person) {
            let name = format!("  {}", plain_name(&run[0].name, "empty"));
            let is_player = matches!(run[0].occupant, Occupant::Program | Occupant::Person);
            line.push_span(if is_player { name.bold() } else { name.dim() });
            if run.len() > 1 {
                line.push_span(format!(" ×{}", run.len()).dim());
            } else if own_seat == Some(run[0].seat) {
                line.push_span(" (you)");
            } else if !run[0].ready {
                line.push_span(" (not ready)".dim());
            }
        }
        line
    };
    (0..roster.teams.len().min(MAX_TEAMS)).map(team_line).collect()
}

pub(super) fn result(
    result: &MatchResult,
    roster: &Roster,
    own_team: Option<usize>,
) -> Vec<Line<'static>> {
    let teams = 0..result.score.len().min(MAX_TEAMS);
    let verdict = match result.winner {
        None => "A draw".bold(),
        Some(team) if own_team == Some(team) => "You win".fg(team_colour(team)).bold(),
        Some(team) => format!("{} wins", result.team_name(team)).fg(team_colour(team)).bold(),
    };
    let score = format!("  {}  ", score_line(&result.score[teams.clone()]));
    let reason = plain_name(&result.reason, "ended").replace('_', " ");
    let headline = Line::from(vec![verdict, score.bold(), reason.dim()]).centered();

    let mut heading = Line::from(" ".repeat(COLUMN_WIDTH));
    for team in teams.clone() {
        let label: String = team_name(roster, team).chars().take(COLUMN_WIDTH - 1).collect();
        heading.push_span(format!("{label:>COLUMN_WIDTH$}").fg(team_colour(team)).bold());
    }
    let mut lines = vec![headline, Line::default()];
    for team in teams.clone() {
        let side = format!("{}: ", team_name(roster, team)).fg(team_colour(team)).bold();
        lines.push(Line::from(vec![side, result.team_name(team).into()]));
    }
    lines.extend([Line::default(), heading]);
    for (name, counts) in result.stats.iter().take(MAX_STATISTICS) {
        lines.push(statistic(name, &counts[..counts.len().min(teams.end)]));
    }
    lines
}

fn statistic(name: &str, counts: &[i64]) -> Line<'static> {
    let total: f64 = counts.iter().map(|&count| count as f64).sum();
    let mut line = Line::from(format!("{:COLUMN_WIDTH$}", plain_name(name, "")).dim());
    for &count in counts {
        let shown = match name {
            "possession" => format!("{:.0}%", 100.0 * count as f64 / total.max(1.0)),
            _ => count.to_string(),
        };
        line.push_span(format!("{shown:>COLUMN_WIDTH$}"));
    }
    line
}
