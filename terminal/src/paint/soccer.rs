//! Soccer in the terminal.

use botliga_games::soccer::{Event, Frame, Mode, NoGoal, Pitch, Restart, RobotFrame};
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
        let mut surface = marked_pitch(&self.pitch, self.laws.goal_area_r as f64, area);
        mark_restart(self, &mut surface);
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

fn marked_pitch(pitch: &Pitch, goal_area_mm: f64, area: Rect) -> Surface {
    let (width, height) = (pitch.width as f64, pitch.height as f64);
    let (goal_lo, goal_hi) = (pitch.goal_lo as f64, pitch.goal_hi as f64);
    let side_margin_mm = GOAL_DEPTH_MM + MARGIN_MM;
    let least = (-side_margin_mm, -MARGIN_MM);
    let mut surface = Surface::new(area, least, (width + side_margin_mm, height + MARGIN_MM));
    surface.rectangle((0.0, 0.0), (width, height), CHALK);
    surface.path(&[(width / 2.0, 0.0), (width / 2.0, height)], CHALK);
    surface.circle((width / 2.0, height / 2.0), height / 8.0, CHALK);
    for (line_x, inward) in [(0.0, 1.0), (width, -1.0)] {
        let point = |degrees: i32| {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            (line_x + inward * goal_area_mm * sine, height / 2.0 + goal_area_mm * cosine)
        };
        surface.path(&(0..=180).step_by(10).map(point).collect::<Vec<_>>(), CHALK);
    }
    surface.rectangle((-GOAL_DEPTH_MM, goal_lo), (0.0, goal_hi), team_colour(0));
    surface.rectangle((width, goal_lo), (width + GOAL_DEPTH_MM, goal_hi), team_colour(1));
    surface
}

/// The circle that opponents stay out of, and then the one from inside which no goal counts.
fn mark_restart(frame: &Frame, surface: &mut Surface) {
    if let Some(restart) = frame.restart {
        let spot = (frame.ball.x as f64, frame.ball.y as f64);
        surface.circle(spot, frame.laws.keep_away_r as f64, team_colour(restart.team));
    } else if let Some(indirect) = frame.indirect {
        let spot = (indirect.x as f64, indirect.y as f64);
        surface.circle(spot, frame.laws.indirect_r as f64, team_colour(indirect.team));
    }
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
        Event::Foul { seat, .. } => {
            let team = team_name(roster, roster.seats.get(*seat)?.team);
            return Some(format!("Foul by {team}: a free kick if it touches the ball"));
        }
        Event::NoGoal { why: NoGoal::AfterFoul, .. } => "No goal: the team had just fouled",
        Event::NoGoal { .. } => "No goal: after a restart, play the ball again outside the circle",
        Event::Save { .. } => "Saved!",
        Event::Post => "Off the post!",
        Event::Bar => "Off the bar!",
        Event::Restart { restart: Restart::Corner } => "Corner",
        Event::Restart { restart: Restart::GoalKick } => "Goal kick",
        Event::Restart { restart: Restart::Touchline } => "Out at the side",
        Event::Restart { restart: Restart::DropBall } => "The ball was stuck, and is dropped",
        Event::Restart { restart: Restart::FreeKick } => "Free kick",
        Event::HalfTime => "Half time",
        Event::FullTime => "Full time",
        _ => return None,
    };
    Some(words.to_owned())
}
