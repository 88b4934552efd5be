//! A restart belongs to one team, and that team cannot score straight from it.

use botliga_engine::geometry::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::closed_areas::Circle;
use super::{MAX_ROBOTS, Restart, Soccer};

/// A restart that nobody has taken yet. The ball lies on its spot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PendingRestart {
    /// Why the ball was placed.
    pub kind: Restart,
    /// The team that takes it.
    pub team: usize,
    /// Turns of play until it lapses, and the ball is anybody's.
    pub ticks: i64,
}

/// A team that cannot score until it plays the ball outside the circle round its restart.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Indirect {
    /// The team that was given the restart.
    pub team: usize,
    /// The centre of the circle, along the pitch.
    pub x: i64,
    /// The centre of the circle, across the pitch.
    pub y: i64,
}

impl Soccer {
    /// Gives the ball, where it lies, to `team`.
    pub(super) fn award_restart(&mut self, kind: Restart, team: usize) {
        let laws = self.additions.laws;
        let Vec2 { x, y } = self.ball.position.flat() + self.rules.pitch.centre();
        let ticks = laws.restart_turns;
        self.additions.restart = (ticks > 0).then_some(PendingRestart { kind, team, ticks });
        self.additions.indirect = (laws.indirect_r > 0).then_some(Indirect { team, x, y });
        self.additions.kick_age = None;
        if self.rules_version() > 1 {
            // A team draws as if it were a seat beyond the last.
            self.additions.team_nonces =
                [0, 1].map(|team| self.rng.nonce(MAX_ROBOTS + team, self.turn));
        }
        self.clear_closed_areas();
    }

    /// Puts the restarting team's nearest robot a step behind the ball, facing it. Kicking the
    /// ball out then wastes no time.
    pub(super) fn fetch_taker(&mut self) {
        let Some(PendingRestart { team, .. }) = self.additions.restart else {
            return;
        };
        let (ball, caps) = (self.ball.position.flat(), self.rules.caps);
        let seats = (0..self.robots.len()).filter(|seat| self.team_of(*seat) == team);
        let remoteness = |seat: &usize| {
            let robot = &self.robots[*seat];
            (!robot.is_upright(), (robot.position - ball).length_squared())
        };
        let Some(seat) = seats.min_by_key(remoteness) else {
            return;
        };
        let a_step_away = Circle { centre: ball, radius_mm: caps.kick_range + caps.robot_r };
        self.place_facing_centre(seat, &a_step_away, ball - self.goal_attacked_by(team));
    }

    /// In `1v1`, puts the robot that does not restart between the ball and its goal.
    pub(super) fn fetch_lone_defender(&mut self) {
        let Some(PendingRestart { team, .. }) = self.additions.restart else {
            return;
        };
        let (seat, ball, caps) = (1 - team, self.ball.position.flat(), self.rules.caps);
        let radius_mm = self.additions.laws.keep_away_r.max(caps.kick_range + caps.robot_r);
        let to_its_goal = self.goal_attacked_by(team) - ball;
        self.place_facing_centre(seat, &Circle { centre: ball, radius_mm }, to_its_goal);
    }

    fn place_facing_centre(&mut self, seat: usize, circle: &Circle, direction: Vec2) {
        self.move_to_edge(seat, circle, direction);
        self.robots[seat].heading_mrad = (circle.centre - self.robots[seat].position).angle_mrad();
    }

    /// The spot, moved along the pitch until it is well clear of the nearer goal area.
    pub(super) fn clear_of_goals(&self, spot: Vec2) -> Vec2 {
        let clear_mm = self.additions.laws.goal_area_r * 3 / 2;
        let depth_mm = (clear_mm.pow(2) - spot.y.pow(2)).max(0).isqrt();
        let farthest_mm = (self.rules.pitch.centre().x - depth_mm).max(0);
        Vec2::new(spot.x.clamp(-farthest_mm, farthest_mm), spot.y)
    }

    /// Makes the ball anybody's, and lets anybody score.
    pub(super) fn cancel_restart(&mut self) {
        self.additions.restart = None;
        self.additions.indirect = None;
        self.additions.kick_age = None;
    }

    pub(super) fn count_down_restart(&mut self) {
        if let Some(restart) = &mut self.additions.restart {
            restart.ticks -= 1;
        }
        self.additions.restart.take_if(|restart| restart.ticks <= 0);
    }

    /// Any touch takes a restart. A rebound from an opponent does not make a goal count, or a
    /// shot from the spot could be aimed to glance off the keeper.
    pub(super) fn note_touch(&mut self, seat: usize, ball: Vec2, is_kick: bool) {
        self.additions.restart = None;
        let Some(indirect) = self.additions.indirect else {
            return;
        };
        let is_in_play = match self.team_of(seat) == indirect.team {
            true => !self.is_in_circle(indirect, ball),
            false => is_kick,
        };
        if is_in_play {
            self.additions.indirect = None;
        }
    }

    /// Whether a goal would count if `team` kicked it now.
    pub(super) fn may_score(&self, team: usize) -> bool {
        let is_too_near = self.additions.indirect.is_some_and(|indirect| {
            indirect.team == team && self.is_in_circle(indirect, self.ball.position.flat())
        });
        !is_too_near && self.additions.foul_ticks[team] == 0
    }

    fn is_in_circle(&self, indirect: Indirect, ball: Vec2) -> bool {
        let spot = Vec2::new(indirect.x, indirect.y) - self.rules.pitch.centre();
        (ball - spot).is_within(self.additions.laws.indirect_r)
    }
}
