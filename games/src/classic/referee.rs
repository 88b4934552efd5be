//! Goals, restarts, and keeping players away from them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::ball::{Ball, Touch};
use super::field::{
    BOUNDS, CORNER, HALF_GOAL_M, KEEP_AWAY_M, PENALTY_CORNER, forward, is_in_own_penalty_area,
    kick_off_place,
};
use super::holding::Holding;
use super::point::Point;
use super::{Classic, Event, Period};

/// A corner is taken from this far inside both lines, which is within the arc.
const CORNER_INSET_M: f64 = 0.5;
/// Before a kick-off, a player who is not this far into his own half is put back.
const OWN_HALF_MARGIN_M: f64 = 0.1;
const PUT_BACK_M: f64 = 5.0;
const KEEP_FROM_KEEPER_M: f64 = 4.5;
/// Keeps a pushed player outside the circle when his position is cut to centimetres.
const PUSH_MARGIN_M: f64 = 0.02;

/// What the referee has called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mode {
    /// Outside the halves: there is no referee.
    #[default]
    Free,
    /// Both teams keep to their halves and away from the ball.
    BeforeKickOff,
    /// A restart from the centre spot.
    KickOff,
    /// A restart from a touchline.
    ThrowIn,
    /// A restart from a corner arc.
    Corner,
    /// A restart from a corner of the penalty area.
    GoalKick,
    /// A restart from where an opponent was offside, or held the ball for too long.
    FreeKick,
    /// Open play.
    Play,
}

impl Mode {
    /// Whether one team has the ball to itself.
    pub fn is_restart(self) -> bool {
        !matches!(self, Self::Free | Self::BeforeKickOff | Self::Play)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Call {
    pub mode: Mode,
    /// The team that takes the restart or the coming kick-off.
    pub team: Option<usize>,
    pub steps_left: u32,
    /// Who was offside, during a free kick.
    pub offender: Option<usize>,
}

impl Classic {
    pub(super) fn open_period(&mut self) {
        self.ball = Ball::resting_at(Point::ZERO);
        if self.rules.lines_up && self.period().is_half() {
            for player in &mut self.players {
                player.stand_at(kick_off_place(player.number - 1) * forward(player.team));
            }
        }
        match self.period() {
            Period::FirstHalf => self.make_call(Mode::BeforeKickOff, Some(0)),
            Period::SecondHalf => self.make_call(Mode::BeforeKickOff, Some(1)),
            _ => self.make_call(Mode::Free, None),
        }
    }

    pub(super) fn referee(
        &mut self,
        ball_was_at: Point,
        touch: Option<Touch>,
        events: &mut Vec<Event>,
    ) {
        self.call.steps_left = self.call.steps_left.saturating_sub(1);
        match (self.call.mode, self.call.team) {
            (Mode::BeforeKickOff, Some(team)) if self.call.steps_left == 0 => {
                self.award(Mode::KickOff, team, Point::ZERO, events);
            }
            (Mode::BeforeKickOff | Mode::Free, _) => {}
            (Mode::Play, _) => self.judge_play(ball_was_at, touch, events),
            _ if touch.is_some_and(|touch| touch.is_played) => self.make_call(Mode::Play, None),
            _ if self.call.steps_left == 0 => {
                self.make_call(Mode::Play, None);
                events.push(Event::RestartLapsed);
            }
            _ => {}
        }
    }

    pub(super) fn make_call(&mut self, mode: Mode, team: Option<usize>) {
        let steps_left = match mode {
            Mode::Free | Mode::Play => 0,
            Mode::BeforeKickOff => self.rules.kick_off_steps,
            _ => self.rules.restart_steps,
        };
        self.call = Call { mode, team, steps_left, offender: None };
        if let Some(additions) = &mut self.additions {
            additions.holding = Holding::default();
        }
    }

    pub(super) fn is_barred(&self, team: usize) -> bool {
        let mode = self.call.mode;
        mode == Mode::BeforeKickOff || (mode.is_restart() && self.call.team != Some(team))
    }

    pub(super) fn keep_players_away(&mut self) {
        let holder = self.ball.controller.filter(|_| self.ball.held_steps.is_some());
        for seat in 0..self.players.len() {
            let team = self.players[seat].team;
            let radius_m = match holder {
                _ if !self.players[seat].is_present => continue,
                _ if self.is_barred(team) => KEEP_AWAY_M,
                Some(keeper) if keeper != seat => KEEP_FROM_KEEPER_M,
                _ => continue,
            };
            let position = &mut self.players[seat].position;
            if self.call.mode == Mode::BeforeKickOff
                && position.x * forward(team) > -OWN_HALF_MARGIN_M
            {
                position.x = -PUT_BACK_M * forward(team);
            }
            if position.distance_to(self.ball.position) < radius_m + PUSH_MARGIN_M {
                *position =
                    pushed_out(*position, self.ball.position, radius_m + PUSH_MARGIN_M, team);
            }
        }
    }

    fn judge_play(&mut self, ball_was_at: Point, touch: Option<Touch>, events: &mut Vec<Event>) {
        if !self.ball.position.is_inside(CORNER) {
            self.judge_ball_out(crossing(ball_was_at, self.ball.position), events);
        } else if let (Some(keeper), Some(steps)) = (self.ball.controller, self.ball.held_steps) {
            if steps > self.rules.grab_steps {
                let spot = corner_near(self.ball.position);
                self.award(Mode::Corner, 1 - self.players[keeper].team, spot, events);
            }
        } else if let Some(seat) = touch.and_then(|touch| self.offside_team_mate_of(touch.seat)) {
            let offender = &self.players[seat];
            let (team, spot) = (1 - offender.team, offender.position.clamped(CORNER));
            events.push(Event::Offside { seat });
            self.award(Mode::FreeKick, team, spot, events);
            self.call.offender = Some(seat);
        }
        if self.call.mode == Mode::Play {
            self.judge_holding(ball_was_at, events);
        }
    }

    fn judge_holding(&mut self, ball_was_at: Point, events: &mut Vec<Event>) {
        let Some(holders) = self.count_holding(ball_was_at) else {
            return;
        };
        let ball = self.ball.position;
        // A free kick in front of the goal would always score, because defenders must stand 9 m away.
        let is_near_goal = is_in_own_penalty_area(ball, holders);
        let spot = if is_near_goal { in_quarter_of(ball, PENALTY_CORNER) } else { ball };
        self.award(Mode::FreeKick, 1 - holders, spot, events);
    }

    fn judge_ball_out(&mut self, crossing: Point, events: &mut Vec<Event>) {
        let defenders = usize::from(crossing.x > 0.0);
        let last_toucher = self.ball.last_toucher;
        let last_team = last_toucher.map_or(1 - defenders, |seat| self.players[seat].team);
        if crossing.x.abs() < CORNER.x {
            self.award(Mode::ThrowIn, 1 - last_team, crossing, events);
        } else if crossing.y.abs() < HALF_GOAL_M {
            let team = 1 - defenders;
            self.score[team] += 1;
            events.push(Event::Goal { team, seat: last_toucher });
            self.ball = Ball::resting_at(Point::ZERO);
            self.make_call(Mode::BeforeKickOff, Some(defenders));
        } else if last_team == defenders {
            self.award(Mode::Corner, 1 - defenders, corner_near(crossing), events);
        } else {
            self.award(Mode::GoalKick, defenders, in_quarter_of(crossing, PENALTY_CORNER), events);
        }
    }

    fn award(&mut self, mode: Mode, team: usize, spot: Point, events: &mut Vec<Event>) {
        self.ball = Ball::resting_at(spot);
        self.make_call(mode, Some(team));
        events.push(Event::Restart { mode, team });
    }
}

/// Where the way from `from` to `to`, which is off the field, first meets a line.
fn crossing(from: Point, to: Point) -> Point {
    let from = from.clamped(CORNER);
    let share_until = |from: f64, to: f64, line: f64| {
        if to.abs() > line { (line.copysign(to) - from) / (to - from) } else { f64::INFINITY }
    };
    let (to_goal_line, to_touchline) =
        (share_until(from.x, to.x, CORNER.x), share_until(from.y, to.y, CORNER.y));
    let spot = from + (to - from) * to_goal_line.min(to_touchline);
    if to_goal_line <= to_touchline {
        Point::new(CORNER.x.copysign(to.x), spot.y)
    } else {
        Point::new(spot.x, CORNER.y.copysign(to.y))
    }
}

fn in_quarter_of(place: Point, spot: Point) -> Point {
    Point::new(spot.x.copysign(place.x), spot.y.copysign(place.y))
}

fn corner_near(place: Point) -> Point {
    in_quarter_of(place, CORNER - Point::new(CORNER_INSET_M, CORNER_INSET_M))
}

/// The nearest point of the circle where a player may stand. Straight out may be out of bounds.
fn pushed_out(position: Point, ball: Point, radius_m: f64, team: usize) -> Point {
    let outward = if position == ball { Point::new(-forward(team), 0.0) } else { position - ball };
    let degrees = outward.degrees();
    let turns = (0..=180).step_by(5).flat_map(|turn| [turn, -turn]);
    let mut spots = turns.map(|turn| ball + Point::polar(radius_m, degrees + f64::from(turn)));
    spots.find(|spot| spot.is_inside(BOUNDS)).unwrap_or(position)
}
