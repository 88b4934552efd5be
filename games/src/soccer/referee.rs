//! Goals, the ball out of play, and the clock.

use botliga_engine::geometry::{Vec2, Vec3};

use super::ball::{Ball, UM_PER_MM};
use super::{Event, NoGoal, Phase, Pitch, Restart, Soccer};

const GOAL_KICK_OUT_MM: i64 = 1000;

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

impl Soccer {
    pub(super) fn referee(&mut self, exit: Option<Exit>, events: &mut Vec<Event>) {
        let ball = self.ball.position.flat();
        let corner = self.rules.pitch.centre();
        let attackers = usize::from(ball.x < 0);
        let defenders = 1 - attackers;
        match exit {
            Some(Exit::Goal) => match self.objection_to_goal_by(attackers) {
                None => return self.award_goal(attackers, events),
                Some(why) => {
                    events.push(Event::NoGoal { team: attackers, why });
                    self.award_goal_kick(defenders, events);
                }
            },
            Some(Exit::Touchline) => {
                let team = 1 - self.last_touch_team().unwrap_or(attackers);
                self.restart(Restart::Touchline, ball.clamped(corner), Some(team), events);
            }
            Some(Exit::EndLine) if self.last_touch_team() == Some(defenders) => {
                // Dead centre goes to the attackers' left, which mirrors.
                let side = if ball.y == 0 { ball.x.signum() } else { ball.y.signum() };
                let spot = Vec2::new(corner.x * ball.x.signum(), corner.y * side);
                self.restart(Restart::Corner, spot, Some(attackers), events);
            }
            Some(Exit::EndLine) => self.award_goal_kick(defenders, events),
            None => self.call_free_kick(events),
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

    fn objection_to_goal_by(&self, team: usize) -> Option<NoGoal> {
        if self.additions.indirect.is_some_and(|indirect| indirect.team == team) {
            return Some(NoGoal::FromRestart);
        }
        (self.additions.foul_ticks[team] > 0).then_some(NoGoal::AfterFoul)
    }

    fn award_goal_kick(&mut self, team: usize, events: &mut Vec<Event>) {
        let x = (self.rules.pitch.centre().x - GOAL_KICK_OUT_MM) * (2 * team as i64 - 1);
        self.restart(Restart::GoalKick, Vec2::new(x, 0), Some(team), events);
    }

    /// Places the ball, dead, for a team or for nobody. Any foul is then forgotten.
    pub(super) fn restart(
        &mut self,
        restart: Restart,
        spot: Vec2,
        team: Option<usize>,
        events: &mut Vec<Event>,
    ) {
        self.ball = Ball::resting_at(spot, self.rules.pitch.ball_r);
        self.additions.foul_ticks = [0, 0];
        events.push(Event::Restart { restart });
        match team {
            Some(team) => self.award_restart(restart, team),
            None => self.cancel_restart(),
        }
        self.fetch_taker();
    }
}
