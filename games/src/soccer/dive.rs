//! A keeper dives at a long shot by itself. Without that, no robot is quick enough to reach a
//! corner of the goal, and any free kick from the halfway line scores.

use botliga_engine::geometry::{UNIT, Vec2};

use super::ball::{Ball, UM_PER_MM};
use super::body::CHEST_FROM_PERMILLE;
use super::{Event, Mode, Soccer};

/// A keeper does not dive at a slower ball.
pub(super) const LEAST_SHOT_MM_PER_S: i64 = 1200;
/// The parried ball's velocity, in percent of its speed: away from the goal, and toward the
/// nearer touchline.
const PARRY_PERCENT: Vec2 = Vec2::new(25, 50);

impl Soccer {
    /// The keeper who would dive, if the ball passed it on this tick.
    pub(super) fn ready_keeper(&self) -> Option<usize> {
        let (laws, pitch) = (&self.additions.laws, &self.rules.pitch);
        let velocity = self.ball.velocity.flat();
        let has_seen_it = self.additions.kick_age? >= laws.dive_after_turns;
        if !has_seen_it || laws.dive_r == 0 || velocity.is_within(LEAST_SHOT_MM_PER_S) {
            return None;
        }
        let goal = Vec2::new(pitch.centre().x * velocity.x.signum(), 0);
        let miss = (goal - self.ball.position.flat()).dot(velocity.left()).abs();
        if miss >= pitch.half_mouth_mm() * velocity.x.abs() {
            return None;
        }
        let team = usize::from(goal.x > 0);
        let seats = (0..self.robots.len()).filter(|seat| self.team_of(*seat) == team);
        let from_goal = |seat: usize| self.robots[seat].position - goal;
        let keeper = seats.min_by_key(|seat| from_goal(*seat).length_squared())?;
        let can_dive = self.robots[keeper].mode == Mode::Walking;
        (can_dive && from_goal(keeper).is_within(laws.goal_area_r)).then_some(keeper)
    }

    /// Parries a ball that is within reach. A low one that comes straight at the keeper meets its
    /// legs or passes between them, as with any robot. The ball is in micrometres.
    #[cold]
    pub(super) fn dive(&mut self, seat: usize, ball: &mut Ball, events: &mut Vec<Event>) {
        let (caps, radius_mm) = (&self.rules.caps, self.rules.pitch.ball_r);
        let way = ball.velocity.flat().scaled(1, UM_PER_MM).with_length(UNIT);
        let offset = ball.position.flat().scaled(1, UM_PER_MM) - self.robots[seat].position;
        let is_in_reach = offset.is_within(self.additions.laws.dive_r + radius_mm)
            && ball.position.z < (caps.robot_h + radius_mm) * UM_PER_MM;
        let is_at_legs = offset.along(way.left()).abs() < caps.robot_r + radius_mm
            && ball.position.z < caps.robot_h * UM_PER_MM * CHEST_FROM_PERMILLE / 1000;
        if !is_in_reach || is_at_legs || self.additions.kick_age.is_none() {
            return;
        }
        let side = if ball.position.y == 0 { way.x.signum() } else { ball.position.y.signum() };
        let parry = Vec2::new(-PARRY_PERCENT.x * way.x.signum(), PARRY_PERCENT.y * side);
        let (heading_mrad, getup_ticks) = (offset.angle_mrad(), caps.getup_ticks);
        ball.velocity = parry.scaled(ball.velocity.flat().length(), 100).at_height(0);
        self.robots[seat].heading_mrad = heading_mrad;
        self.robots[seat].enter(Mode::GettingUp, getup_ticks);
        self.credit_touch(&[seat], ball.position.flat().scaled(1, UM_PER_MM), false);
        events.push(Event::Save { seat });
    }
}
