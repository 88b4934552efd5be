//! What a match's statistics count.

use botliga_engine::geometry::Vec2;

use super::{Event, Phase, Soccer};

pub(super) const NAMES: &[&str] = &["possession", "shots", "kicks", "whiffs", "falls"];

impl Soccer {
    pub(super) fn count_statistics(&self, events: &[Event], mut add: impl FnMut(&str, usize, i64)) {
        if let Some(seat) = self.last_toucher.filter(|_| self.phase == Phase::Play) {
            add("possession", self.team_of(seat), 1);
        }
        for event in events {
            match *event {
                Event::Kick { seat } => {
                    let team = self.team_of(seat);
                    let has_scored = events
                        .iter()
                        .any(|e| matches!(e, Event::Goal { team: t, .. } if *t == team));
                    add("kicks", team, 1);
                    add("shots", team, (has_scored || self.is_ball_bound_for_goal(team)).into());
                }
                Event::Whiff { seat } => add("whiffs", self.team_of(seat), 1),
                Event::Fall { seat } => add("falls", self.team_of(seat), 1),
                _ => {}
            }
        }
    }

    /// From the opponents' half, and heading between their posts.
    fn is_ball_bound_for_goal(&self, team: usize) -> bool {
        let forward = 1 - 2 * team as i64;
        let (ball, velocity) =
            (self.ball.position.flat() * forward, self.ball.velocity.flat() * forward);
        let to_goal = Vec2::new(self.rules.pitch.centre().x, 0) - ball;
        let miss = to_goal.dot(velocity.left()).abs();
        ball.x > 0 && miss < self.rules.pitch.half_mouth_mm() * velocity.x
    }
}
