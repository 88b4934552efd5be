//! A robot's shape as the ball meets it: a column with a domed top and a gap between its legs.

use botliga_engine::geometry::{UNIT, Vec2, Vec3};

use super::BodyPart;
use super::ball::{Ball, Contact, Liveliness, UM_PER_MM};
use super::robot::Robot;
use super::rules::Rules;

// Where each band of a standing robot begins, as a share of its height.
const LEGS_FROM_PERMILLE: i64 = 215;
pub(super) const CHEST_FROM_PERMILLE: i64 = 540;
const HEAD_FROM_PERMILLE: i64 = 815;
/// A leg's radius, as a share of the robot's.
const LEG_RADIUS_PERMILLE: i64 = 225;
/// A 700 mm robot is 300 mm high when it is down.
const FALLEN_HEIGHT_SEVENTHS: i64 = 3;
/// Tips a ball off the exact top of a robot, where it would otherwise balance for good.
const TIP_OFF_UM: i64 = 10_000;

impl BodyPart {
    fn liveliness(self) -> Liveliness {
        let (rebound_permille, glance_permille) = match self {
            Self::Boots => (650, 900),
            Self::Legs => (400, 800),
            Self::Chest => (50, 100),
            Self::Head => (550, 1000),
            Self::Fallen => (150, 1000),
        };
        Liveliness { rebound_permille, glance_permille }
    }
}

/// One robot during one tick, in micrometres.
pub(super) struct Body {
    pub seat: usize,
    /// At the end of the tick.
    position: Vec2,
    velocity: Vec2,
    forward: Vec2,
    is_upright: bool,
    radius_um: i64,
    height_um: i64,
    ball_radius_um: i64,
}

impl Body {
    pub fn new(seat: usize, robot: &Robot, rules: &Rules) -> Self {
        let sevenths = if robot.is_upright() { 7 } else { FALLEN_HEIGHT_SEVENTHS };
        Self {
            seat,
            position: robot.position * UM_PER_MM,
            velocity: robot.velocity * UM_PER_MM,
            forward: Vec2::direction(robot.heading_mrad),
            is_upright: robot.is_upright(),
            radius_um: rules.caps.robot_r * UM_PER_MM,
            height_um: rules.caps.robot_h * UM_PER_MM * sevenths / 7,
            ball_radius_um: rules.pitch.ball_r * UM_PER_MM,
        }
    }

    /// The ball after it meets this robot, `time_left_us` before the end of the tick.
    pub fn rebound(&self, ball: Ball, time_left_us: i64) -> Option<(Ball, BodyPart)> {
        let feet = self.position - self.velocity.scaled(time_left_us, 1_000_000);
        let offset = ball.position - feet.at_height(0);
        if !offset.flat().is_within(self.reach_um()) {
            return None;
        }
        let part = self.part_at(offset.z);
        let contact = match part {
            BodyPart::Legs => self.leg_contact(offset.flat()),
            BodyPart::Chest => self.chest_contact(offset, ball.velocity.z > 0),
            _ => self.column_contact(offset),
        }?;
        let rebounded = contact.rebound(ball, self.velocity.at_height(0), part.liveliness())?;
        Some((rebounded, part))
    }

    fn reach_um(&self) -> i64 {
        self.radius_um + self.ball_radius_um
    }

    fn part_at(&self, ball_z_um: i64) -> BodyPart {
        if !self.is_upright {
            return BodyPart::Fallen;
        }
        match ball_z_um * 1000 / self.height_um {
            ..LEGS_FROM_PERMILLE => BodyPart::Boots,
            LEGS_FROM_PERMILLE..CHEST_FROM_PERMILLE => BodyPart::Legs,
            CHEST_FROM_PERMILLE..HEAD_FROM_PERMILLE => BodyPart::Chest,
            HEAD_FROM_PERMILLE.. => BodyPart::Head,
        }
    }

    fn column_contact(&self, offset: Vec3) -> Option<Contact> {
        let above_dome_base_um = (offset.z - (self.height_um - self.radius_um)).max(0);
        let mut sideways = offset.flat();
        if sideways == Vec2::ZERO {
            sideways = self.forward.scaled(TIP_OFF_UM, UNIT);
        }
        Contact::round(sideways.at_height(above_dome_base_um), self.reach_um())
    }

    fn leg_contact(&self, offset: Vec2) -> Option<Contact> {
        let leg_radius_um = self.radius_um * LEG_RADIUS_PERMILLE / 1000;
        let left_leg = self.forward.left().scaled(self.radius_um - leg_radius_um, UNIT);
        let nearer_leg = if offset.dot(left_leg) >= 0 { left_leg } else { -left_leg };
        let from_leg = (offset - nearer_leg).at_height(0);
        Contact::round(from_leg, leg_radius_um + self.ball_radius_um)
    }

    /// A ball that rises between the legs meets the chest from below.
    fn chest_contact(&self, offset: Vec3, is_rising: bool) -> Option<Contact> {
        let from_side = self.column_contact(offset)?;
        let from_below = Contact {
            normal: Vec3::new(0, 0, -UNIT),
            depth_um: offset.z - self.height_um * CHEST_FROM_PERMILLE / 1000,
        };
        let came_from_below = is_rising && from_below.depth_um < from_side.depth_um;
        Some(if came_from_below { from_below } else { from_side })
    }
}
