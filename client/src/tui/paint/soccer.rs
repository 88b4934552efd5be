//! Soccer in the terminal.

use botliga_games::soccer::{Event, Frame, Mode, Pitch, Restart, RobotFrame};
use botliga_protocol::wire::Roster;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};

use super::surface::{Place, Projection, Surface, facing};
use super::{CHALK, GRASS, OWN_SHIRT, Painter, minutes_and_seconds, team_colour, team_name};

const GOAL_DEPTH_MM: f64 = 450.0;
const MARGIN_MM: f64 = 250.0;

impl Painter for Frame {
    fn score(&self) -> Vec<i64> {
        self.score.to_vec()
    }

    fn clock(&self) -> String {
        let half = if self.half == 1 { "1st" } else { "2nd" };
        format!("{} {half} half", minutes_and_seconds(self.turn, self.caps.tick_ms))
    }

    fn turn(&self) -> u32 {
        self.turn
    }

    fn pieces(&self) -> Vec<(Option<usize>, Place)> {
        let robots = self.robots.iter().map(|robot| (Some(robot.seat), (robot.x, robot.y)));
        robots.chain([(None, (self.ball.x, self.ball.y))]).collect()
    }

    fn draw(&self, own_seat: Option<usize>, area: Rect, buffer: &mut Buffer) -> Projection {
        let mut surface = marked_pitch(&self.pitch, area);
        for robot in &self.robots {
            let (text, style) = figure(robot);
            let style = if own_seat == Some(robot.seat) { OWN_SHIRT } else { style };
            surface.label((robot.x as f64, robot.y as f64), text, style);
        }
        let is_overhead = self.ball.z > self.caps.robot_h;
        let ball_style = Style::new().fg(Color::White).bg(GRASS).bold();
        let place = (self.ball.x as f64, self.ball.y as f64);
        surface.label(place, if is_overhead { "○" } else { "●" }, ball_style);
        surface.render(GRASS, buffer)
    }
}

fn marked_pitch(pitch: &Pitch, area: Rect) -> Surface {
    let (width, height) = (pitch.width as f64, pitch.height as f64);
    let (goal_lo, goal_hi) = (pitch.goal_lo as f64, pitch.goal_hi as f64);
    let side_margin_mm = GOAL_DEPTH_MM + MARGIN_MM;
    let least = (-side_margin_mm, -MARGIN_MM);
    let mut surface = Surface::new(area, least, (width + side_margin_mm, height + MARGIN_MM));
    surface.rectangle((0.0, 0.0), (width, height), CHALK);
    surface.path(&[(width / 2.0, 0.0), (width / 2.0, height)], CHALK);
    surface.circle((width / 2.0, height / 2.0), height / 8.0, CHALK);
    surface.rectangle((-GOAL_DEPTH_MM, goal_lo), (0.0, goal_hi), team_colour(0));
    surface.rectangle((width, goal_lo), (width + GOAL_DEPTH_MM, goal_hi), team_colour(1));
    surface
}

fn figure(robot: &RobotFrame) -> (String, Style) {
    let colour = team_colour(robot.team);
    let (shirt, down) = (Style::new().fg(Color::Black).bg(colour), Style::new().fg(colour));
    match robot.mode {
        Mode::Walking => (facing(robot.number, robot.heading as f64 / 1000.0), shirt),
        Mode::Kicking => (format!("{}!", robot.number), shirt.bold()),
        Mode::Fallen => (format!("{}x", robot.number), down),
        Mode::GettingUp => (format!("{}^", robot.number), down),
    }
}

pub(super) fn scorer(event: &Event) -> Option<usize> {
    if let Event::Goal { team, .. } = *event { Some(team) } else { None }
}

pub(super) fn call(event: &Event, roster: &Roster) -> Option<String> {
    let words = match event {
        Event::Goal { team, .. } => return Some(format!("GOAL for {}!", team_name(roster, *team))),
        Event::Post => "Off the post!",
        Event::Bar => "Off the bar!",
        Event::Restart { restart: Restart::Corner } => "Corner",
        Event::Restart { restart: Restart::GoalKick } => "Goal kick",
        Event::Restart { restart: Restart::Touchline } => "Out at the side",
        Event::Restart { restart: Restart::DropBall } => "The ball was stuck, and is dropped",
        Event::HalfTime => "Half time",
        Event::FullTime => "Full time",
        _ => return None,
    };
    Some(words.to_owned())
}
