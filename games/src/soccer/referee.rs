//! Goals, restarts, stuck balls and the clock.

use serde::{Deserialize, Serialize};

use super::ball::{Ball, UM_PER_MM};
use super::{Event, Phase, Pitch, Restart, Soccer};
use crate::geometry::{FULL_TURN_MRAD, Vec2, Vec3};

const GOAL_KICK_OUT_MM: i64 = 1000;
/// A ball that stays this near to one spot is going nowhere.
const STALL_RADIUS_MM: i64 = 500;
/// A team contests the ball when it has a robot within this many kick ranges of it.
const CONTEST_KICK_RANGES: i64 = 2;
const DROP_DISTANCE_MM: i64 = 1500;
const DROP_INSIDE_LINES_MM: i64 = 700;
const DROP_DIRECTIONS: i64 = 16;

/// How the whole ball left the pitch.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    Goal,
    EndLine,
    Touchline,
}

impl Exit {
    pub fn of(ball_um: Vec3, pitch: &Pitch) -> Option<Self> {
        let is_over =
            |place_um: i64, line_mm: i64| place_um.abs() > (line_mm + pitch.ball_r) * UM_PER_MM;
        if is_over(ball_um.x, pitch.centre().x) {
            // The frame is thick enough that only a ball from the mouth can be here.
            let is_between_posts = ball_um.y.abs() <= pitch.half_mouth_mm() * UM_PER_MM;
            let is_under_bar = ball_um.z < pitch.goal_height * UM_PER_MM;
            Some(if is_between_posts && is_under_bar { Self::Goal } else { Self::EndLine })
        } else {
            is_over(ball_um.y, pitch.centre().y).then_some(Self::Touchline)
        }
    }
}

/// For how long a contested ball has stayed near one spot.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stall {
    spot: Vec2,
    turns: i64,
}

impl Soccer {
    pub(super) fn referee(&mut self, exit: Option<Exit>, events: &mut Vec<Event>) {
        let ball = self.ball.position.flat();
        let corner = self.rules.pitch.centre();
        let attackers = usize::from(ball.x < 0);
        match exit {
            Some(Exit::Goal) => return self.award_goal(attackers, events),
            Some(Exit::Touchline) => self.restart(Restart::Touchline, ball.clamped(corner), events),
            Some(Exit::EndLine) if self.last_touch_team() == Some(1 - attackers) => {
                // Dead centre goes to the attackers' left, which mirrors.
                let side = if ball.y == 0 { ball.x.signum() } else { ball.y.signum() };
                let spot = Vec2::new(corner.x * ball.x.signum(), corner.y * side);
                self.restart(Restart::Corner, spot, events);
            }
            Some(Exit::EndLine) => {
                let spot = Vec2::new((corner.x - GOAL_KICK_OUT_MM) * ball.x.signum(), 0);
                self.restart(Restart::GoalKick, spot, events);
            }
            None => {}
        }
        self.free_stuck_ball(events);
    }

    pub(super) fn count_down_ready_window(&mut self) {
        if let Phase::Kickoff { ticks, .. } = &mut self.phase {
            *ticks -= 1;
            if *ticks == 0 {
                self.phase = Phase::Play;
            }
        }
    }

    pub(super) fn advance_clock(&mut self, events: &mut Vec<Event>) {
        self.turn += 1;
        if self.turn == self.rules.max_turns() {
            events.push(Event::FullTime);
        } else if i64::from(self.turn) == self.rules.half_turns {
            events.push(Event::HalfTime);
            self.line_up_for_kickoff(1);
        }
    }

    fn last_touch_team(&self) -> Option<usize> {
        self.last_toucher.map(|seat| self.team_of(seat))
    }

    fn award_goal(&mut self, team: usize, events: &mut Vec<Event>) {
        self.score[team] += 1;
        let seat = self.last_toucher;
        events.push(Event::Goal { team, seat });
        self.line_up_for_kickoff(1 - team);
    }

    fn restart(&mut self, restart: Restart, spot: Vec2, events: &mut Vec<Event>) {
        self.ball = Ball::resting_at(spot, self.rules.pitch.ball_r);
        events.push(Event::Restart { restart });
    }

    fn free_stuck_ball(&mut self, events: &mut Vec<Event>) {
        let ball = self.ball.position.flat();
        if !self.is_contested(ball) || !(ball - self.stall.spot).is_within(STALL_RADIUS_MM) {
            self.stall = Stall { spot: ball, turns: 0 };
            return;
        }
        self.stall.turns += 1;
        if self.stall.turns == self.rules.stall_turns {
            let spot = self.drop_spot(ball);
            self.restart(Restart::DropBall, spot, events);
            self.stall = Stall { spot, turns: 0 };
        }
    }

    fn is_contested(&self, ball: Vec2) -> bool {
        let range_mm = CONTEST_KICK_RANGES * self.rules.caps.kick_range;
        let mut teams = self.robots.chunks(self.rules.team_size);
        teams.all(|team| team.iter().any(|robot| (robot.position - ball).is_within(range_mm)))
    }

    /// A seeded choice among the spots around the ball that are well inside the lines and free.
    fn drop_spot(&mut self, ball: Vec2) -> Vec2 {
        let inside =
            self.rules.pitch.centre() - Vec2::new(DROP_INSIDE_LINES_MM, DROP_INSIDE_LINES_MM);
        let clearance_mm = self.rules.caps.robot_r + 2 * self.rules.pitch.ball_r;
        let is_taken = |spot: Vec2| {
            let mut robots = self.robots.iter();
            robots.any(|robot| (robot.position - spot).is_within(clearance_mm))
        };
        let spots: Vec<Vec2> = (0..DROP_DIRECTIONS)
            .map(|step| {
                ball + Vec2::polar(DROP_DISTANCE_MM, step * FULL_TURN_MRAD / DROP_DIRECTIONS)
            })
            .filter(|spot| spot.clamped(inside) == *spot && !is_taken(*spot))
            .collect();
        let toward_centre = || ball - ball.with_length(DROP_DISTANCE_MM);
        self.chance.pick(&spots).unwrap_or_else(toward_centre)
    }
}
