//! Walking and kicking, worked out from an observation alone.

use botliga_engine::geometry::{UNIT, Vec2, wrap_mrad};

use crate::soccer::kick::is_in_reach;
use crate::soccer::{CmdVel, Observation, RobotView, Shoot};

/// Speed for each millimetre left to go. More than this overshoots.
const APPROACH_PER_S: i64 = 3;
/// Turning speed for each milliradian left to turn.
const TURN_PER_S: i64 = 7;
/// Walking forward is fastest, so a robot faces a target that is farther than this.
const FACE_TRAVEL_BEYOND_MM: i64 = 600;

impl Observation {
    pub(in crate::soccer) fn me(&self) -> &RobotView {
        &self.robots[self.you]
    }

    /// Where the ball will be if it keeps its speed.
    pub(in crate::soccer) fn ball_after(&self, ticks: i64) -> Vec2 {
        let velocity = Vec2::new(self.ball.vx, self.ball.vy);
        Vec2::new(self.ball.x, self.ball.y) + velocity.scaled(ticks * self.caps.tick_ms, 1000)
    }

    pub(in crate::soccer) fn own_goal(&self) -> Vec2 {
        Vec2::new(self.own_goal_x, self.height / 2)
    }

    pub(in crate::soccer) fn their_goal(&self) -> Vec2 {
        Vec2::new(self.attacking_goal_x, self.height / 2)
    }

    /// 1 for the team that attacks toward +x, and -1 for the other.
    pub(in crate::soccer) fn attack_sign(&self) -> i64 {
        (self.attacking_goal_x - self.own_goal_x).signum()
    }
}

/// Walks to `spot`, and faces `look_at` on arrival.
pub(in crate::soccer) fn walk_to(seen: &Observation, spot: Vec2, look_at: Vec2) -> CmdVel {
    let me = seen.me();
    let way = spot - me.position();
    let gaze = if way.is_within(FACE_TRAVEL_BEYOND_MM) { look_at - me.position() } else { way };
    let turn_mrad = wrap_mrad(gaze.angle_mrad() - me.heading);
    let velocity = (way * APPROACH_PER_S).limited_to(seen.caps.max_fwd).rotated(-me.heading);
    CmdVel {
        vx: velocity.x,
        vy: velocity.y,
        wz: (turn_mrad * TURN_PER_S).clamp(-seen.caps.max_yaw, seen.caps.max_yaw),
    }
}

/// Walks to where `ball` can be kicked toward `target`, going around it if need be.
pub(in crate::soccer) fn get_behind_ball(seen: &Observation, ball: Vec2, target: Vec2) -> CmdVel {
    let aim = (target - ball).with_length(UNIT);
    let clearance_mm = seen.caps.robot_r + seen.ball_r;
    let from_ball = seen.me().position() - ball;
    let spot = if from_ball.along(aim) < 0 {
        ball - aim.scaled(clearance_mm - seen.ball_r, UNIT)
    } else {
        let side = if from_ball.along(aim.left()) >= 0 { 1 } else { -1 };
        ball + (aim.left() * (3 * side) - aim * 2).scaled(clearance_mm, 2 * UNIT)
    };
    walk_to(seen, spot, ball)
}

/// A kick toward `target`, if it would reach the ball and send it clear of the kicker's own legs.
pub(in crate::soccer) fn kick_toward(
    seen: &Observation,
    target: Vec2,
    power: i64,
    loft: i64,
) -> Option<Shoot> {
    let me = seen.me();
    let ball = seen.ball_after(1);
    let (offset, way) = (ball - me.position(), target - ball);
    let lands = is_in_reach(offset.at_height(seen.ball.z), me.heading, &seen.caps);
    (lands && offset.dot(way) > 0).then(|| Shoot {
        yaw: wrap_mrad(way.angle_mrad() - me.heading),
        power,
        loft,
    })
}
