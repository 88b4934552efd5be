//! The moment at which a boot meets the ball, or misses it.

use botliga_engine::geometry::{Vec2, Vec3, wrap_mrad};

use super::{Caps, Event, PerRobot, Soccer};

/// Whether a kick reaches a ball at `offset` from the robot's feet.
#[inline]
pub(super) fn is_in_reach(offset: Vec3, heading_mrad: i64, caps: &Caps) -> bool {
    let ground_offset = offset.flat();
    let is_in_cone = || {
        let bearing_mrad = wrap_mrad(ground_offset.angle_mrad() - heading_mrad);
        ground_offset == Vec2::ZERO || 2 * bearing_mrad.abs() <= caps.kick_arc
    };
    offset.z < caps.kickable_z && ground_offset.is_within(caps.kick_range) && is_in_cone()
}

impl Soccer {
    /// Kicks that land on one tick are averaged.
    pub(super) fn resolve_kicks(&mut self, events: &mut Vec<Event>) {
        let caps = &self.rules.caps;
        let mut kickers = PerRobot::new();
        let mut total_velocity = Vec3::ZERO;
        for (seat, robot) in self.robots.iter_mut().enumerate() {
            let Some(kick) = robot.take_strike() else {
                continue;
            };
            let offset = self.ball.position - robot.position.at_height(0);
            if is_in_reach(offset, robot.heading_mrad, caps) {
                let ground = Vec2::polar(kick.power * caps.kick_v, robot.heading_mrad + kick.yaw);
                total_velocity += ground.at_height(kick.loft * caps.kick_loft);
                kickers.push(seat);
                events.push(Event::Kick { seat });
            } else {
                events.push(Event::Whiff { seat });
            }
        }
        if !kickers.is_empty() {
            self.ball.velocity = total_velocity.scaled(1, kickers.len() as i64);
            self.credit_touch(&kickers, self.ball.position.flat(), true);
        }
    }

    pub(super) fn age_kick(&mut self) {
        self.additions.kick_age = self.additions.kick_age.map(|age| age + 1);
    }

    /// Of robots that touch the ball at once, the nearest counts. The seed settles a tie.
    pub(super) fn credit_touch(&mut self, seats: &[usize], ball: Vec2, is_kick: bool) {
        let distance = |seat: &usize| (self.robots[*seat].position - ball).length_squared();
        let least = seats.iter().map(distance).min();
        let is_nearest = |seat: &usize| Some(distance(seat)) == least;
        let nearest: PerRobot<usize> = seats.iter().copied().filter(is_nearest).collect();
        self.last_toucher = self.rng.pick(&nearest);
        self.additions.kick_age = (is_kick && self.additions.laws.dive_r > 0).then_some(0);
        for seat in seats {
            self.note_touch(*seat, ball, is_kick);
        }
    }
}
