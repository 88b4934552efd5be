//! Classic in the terminal.

use botliga_games::classic::{Event, Field, Frame, Mode, Period};
use botliga_games::text::{plain, plain_name};
use botliga_protocol::wire::Roster;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::surface::{Place, Projection, Surface, facing};
use super::{CHALK, GRASS, OWN_SHIRT, Painter, minutes_and_seconds, team_colour, team_name};

const MARGIN_CM: f64 = 200.0;

impl Painter for Frame {
    fn score(&self) -> Vec<i64> {
        self.score.to_vec()
    }

    fn clock(&self) -> String {
        let time = |turns| minutes_and_seconds(turns, self.tick_ms.into());
        match self.period {
            Period::BeforeGame => format!("starts in {}", time(self.turns_left_in_period)),
            Period::Interval => format!("interval {}", time(self.turns_left_in_period)),
            Period::FirstHalf => format!("{} 1st half", time(self.turns_of_play)),
            Period::SecondHalf => format!("{} 2nd half", time(self.turns_of_play)),
            Period::Over => time(self.turns_of_play),
        }
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn pieces(&self) -> Vec<(Option<usize>, Place)> {
        let players = self.players.iter().map(|player| (Some(player.seat), (player.x, player.y)));
        players.chain([(None, (self.ball.x, self.ball.y))]).collect()
    }

    fn draw(&self, own_seat: Option<usize>, area: Rect, buffer: &mut Buffer) -> Projection {
        let mut surface = marked_field(&self.field, area);
        for player in self.players.iter().filter(|player| own_seat != Some(player.seat)) {
            let shirt = Style::new().fg(Color::Black).bg(team_colour(player.team));
            surface.label((player.x as f64, player.y as f64), player.number.to_string(), shirt);
        }
        // The person's player is drawn last, with an arrow, because kicks go the way that he faces.
        if let Some(own) = self.players.iter().find(|player| own_seat == Some(player.seat)) {
            let figure = facing(own.number, (own.dir as f64).to_radians());
            surface.label((own.x as f64, own.y as f64), figure, OWN_SHIRT);
        }
        let ball_style = Style::new().fg(Color::White).bg(GRASS).bold();
        surface.label((self.ball.x as f64, self.ball.y as f64), "●", ball_style);
        surface.render(GRASS, buffer)
    }
}

fn marked_field(field: &Field, area: Rect) -> Surface {
    let (goal_line, touchline) = (field.length as f64 / 2.0, field.width as f64 / 2.0);
    let most = (goal_line + field.goal_depth as f64 + MARGIN_CM, touchline + MARGIN_CM);
    let mut surface = Surface::new(area, (-most.0, -most.1), most);
    surface.rectangle((-goal_line, -touchline), (goal_line, touchline), CHALK);
    surface.path(&[(0.0, -touchline), (0.0, touchline)], CHALK);
    surface.circle((0.0, 0.0), field.circle_r as f64, CHALK);
    for (team, side) in [(0, -1.0), (1, 1.0)] {
        for (width, depth, colour) in [
            (field.penalty_area_width, field.penalty_area_depth, CHALK),
            (field.goal_area_width, field.goal_area_depth, CHALK),
            (field.goal_width, field.goal_depth.saturating_neg(), team_colour(team)),
        ] {
            let (half_width, far_x) = (width as f64 / 2.0, goal_line - depth as f64);
            surface.rectangle((side * goal_line, -half_width), (side * far_x, half_width), colour);
        }
    }
    surface
}

pub(super) fn scorer(event: &Event) -> Option<usize> {
    if let Event::Goal { team, .. } = *event { Some(team) } else { None }
}

pub(super) fn call(event: &Event, roster: &Roster) -> Option<String> {
    Some(match event {
        Event::Goal { team, .. } => format!("GOAL for {}!", team_name(roster, *team)),
        Event::Restart { mode, team } => {
            let restart = match mode {
                Mode::KickOff => "Kick-off",
                Mode::ThrowIn => "Throw-in",
                Mode::Corner => "Corner",
                Mode::GoalKick => "Goal kick",
                _ => "Free kick",
            };
            format!("{restart} for {}", team_name(roster, *team))
        }
        Event::Offside { .. } => "Offside".to_owned(),
        Event::RestartLapsed => "Nobody took it, so play goes on".to_owned(),
        Event::Period { period: Period::Interval } => "Half time".to_owned(),
        Event::Period { period: Period::Over } => "Full time".to_owned(),
        Event::Say { seat, text } => {
            let name = roster.seats.get(*seat).map_or("", |speaker| &speaker.name);
            format!("{} (seat {seat}): {}", plain_name(name, "player"), plain(text, 200))
        }
        _ => return None,
    })
}
