//! One robot: its body, its commands and its tracks.

use botliga_engine::geometry::{UNIT, Vec2};
use serde::{Deserialize, Serialize};

use super::action::FULL_THROTTLE;
use super::caps::{COMMON_CAPS, Caps, percent};
use super::damage::Health;
use super::hull::Hull;
use super::judges::Marks;
use super::weight::MASS_KG;
use super::{Action, Chassis, Drive, Exit, Facet, Spec};

/// The mass for which the caps give grip and launches.
pub(super) const FULL_MASS_KG: i64 = *MASS_KG.end();
/// Tracks change the turning speed by this many mrad/s for each mm/s of grip, on a 1 m hull.
const YAW_PER_GRIP: i64 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Robot {
    pub team: usize,
    pub spec: Spec,
    pub position: Vec2,
    pub heading_mrad: i64,
    pub velocity: Vec2,
    pub yaw_mrad_per_s: i64,
    pub flight: Option<Flight>,
    pub inverted: bool,
    pub health: Health,
    pub tracks: Drive,
    pub trigger: bool,
    pub energy_j: i64,
    pub gas: i64,
    pub windup_ticks: i64,
    pub reload_ticks: i64,
    pub hold: Option<Hold>,
    /// The robot whose wedge is under this one.
    pub wedged_by: Option<usize>,
    /// The robot that is credited with this one's damage from walls and floor, and for how many ticks.
    pub thrower: Option<(usize, i64)>,
    pub righting_ticks: i64,
    pub immobile_ticks: i64,
    pub pinned_ticks: i64,
    pub lever_half_ticks: i64,
    pub break_ticks: i64,
    pub marks: Marks,
    pub exit: Option<Exit>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Flight {
    pub height_mm: i64,
    pub climb_mm_per_s: i64,
    pub ticks: i64,
}

/// A grabber's or a lifter's catch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hold {
    pub target: usize,
    /// Where the target's centre belongs, forward and to the left of the holder's.
    pub offset: Vec2,
    pub ticks: i64,
}

impl Robot {
    pub fn new(team: usize, spec: Spec, position: Vec2, heading_mrad: i64) -> Self {
        Self {
            team,
            spec,
            position,
            heading_mrad,
            velocity: Vec2::ZERO,
            yaw_mrad_per_s: 0,
            flight: None,
            inverted: false,
            health: Health::full(&spec),
            tracks: Drive::default(),
            trigger: false,
            energy_j: 0,
            gas: spec.full_gas(),
            windup_ticks: 0,
            reload_ticks: 0,
            hold: None,
            wedged_by: None,
            thrower: None,
            righting_ticks: 0,
            immobile_ticks: 0,
            pinned_ticks: 0,
            lever_half_ticks: 0,
            break_ticks: 0,
            marks: Marks::default(),
            exit: None,
        }
    }

    /// Becomes a new robot in the same place.
    pub fn rebuild(&mut self, spec: Spec) {
        *self = Self::new(self.team, spec, self.position, self.heading_mrad);
    }

    pub fn hull(&self) -> Hull {
        Hull::new(&self.spec, self.position, self.heading_mrad)
    }

    pub fn is_fighting(&self) -> bool {
        self.exit.is_none()
    }

    pub fn is_in_the_box(&self) -> bool {
        matches!(self.exit, None | Some(Exit::CountedOut))
    }

    /// On its back, with a hull that does not work that way up.
    pub fn is_stranded(&self) -> bool {
        self.inverted && self.spec.chassis != Chassis::LowWedge
    }

    pub fn is_immobilized(&self) -> bool {
        self.is_stranded() || self.health.left_drive + self.health.right_drive == 0
    }

    /// Whether its tracks and trigger do anything.
    pub fn is_in_control(&self) -> bool {
        self.is_fighting()
            && !self.is_stranded()
            && self.righting_ticks == 0
            && self.break_ticks == 0
    }

    pub fn is_armed(&self) -> bool {
        self.is_in_control() && self.health.weapon > 0
    }

    pub fn is_ready_to_fire(&self) -> bool {
        self.trigger && self.reload_ticks == 0 && self.is_armed()
    }

    /// The facet that faces a place. Left and right change over when the robot does.
    pub fn facet_towards(&self, place: Vec2) -> Facet {
        match self.hull().facet_towards(place) {
            Facet::Left if self.inverted => Facet::Right,
            Facet::Right if self.inverted => Facet::Left,
            facet => facet,
        }
    }

    pub fn upper_facet(&self) -> Facet {
        if self.inverted { Facet::Bottom } else { Facet::Top }
    }

    /// The slope of its wedge, if that is on the floor and faces a place.
    pub fn wedge_towards(&self, place: Vec2) -> Option<i64> {
        let is_presented = || {
            !self.is_stranded()
                && self.flight.is_none()
                && self.facet_towards(place) == Facet::Front
        };
        self.spec.wedge_angle.filter(|_| is_presented())
    }

    /// Takes in an action. With none, the robot stops, as if its radio had failed.
    pub fn obey(&mut self, action: Option<&Action>, self_right_ticks: i64) {
        let Some(action) = action else {
            self.tracks = Drive::default();
            self.trigger = false;
            return;
        };
        self.tracks = action.drive.map_or(self.tracks, Drive::clamped);
        self.trigger = action.weapon.unwrap_or(self.trigger);
        let may_start = self.inverted && self.flight.is_none() && self.righting_ticks == 0;
        if action.srimech && may_start && self.is_fighting() && self.spec.can_self_right() {
            self.righting_ticks = self_right_ticks;
        }
    }

    /// The commands that reach the floor. A damaged drive slows to half, and a destroyed one stops.
    fn working_tracks(&self) -> Drive {
        if !self.is_in_control() || self.flight.is_some() {
            return Drive::default();
        }
        let full_hp = self.spec.by_drive_tier(COMMON_CAPS.drive_hp);
        let worn = |command: i64, hp: i64| match hp {
            0 => 0,
            _ => command * (full_hp + hp) / (2 * full_hp),
        };
        Drive {
            left: worn(self.tracks.left, self.health.left_drive),
            right: worn(self.tracks.right, self.health.right_drive),
        }
    }

    /// The way that it drives, with a length of 1000 at full throttle.
    pub fn thrust(&self) -> Vec2 {
        let Drive { left, right } = self.working_tracks();
        Vec2::polar((left + right) / 2, self.heading_mrad)
    }

    /// Brings velocity towards what the tracks ask, as far as `grip_share` percent of grip allows.
    pub fn drive(&mut self, grip_share: i64, caps: &Caps) {
        if self.flight.is_some() {
            return;
        }
        let spec = &self.spec;
        // Half of the force comes from weight, so a light robot is nimbler and a heavy one shoves harder.
        let grip = spec.by_drive_tier(caps.grip) * (spec.mass + FULL_MASS_KG) / (2 * spec.mass);
        let hull_share = if spec.chassis == Chassis::LowWedge { caps.low_wedge_grip } else { 100 };
        let grip = percent(percent(grip, hull_share), grip_share);
        let Drive { left, right } = self.working_tracks();

        let top_speed = spec.by_drive_tier(caps.top_speed);
        let speed = top_speed * (left + right) / (2 * FULL_THROTTLE);
        let wanted = Vec2::direction(self.heading_mrad).scaled(speed, UNIT);
        let change = wanted - self.velocity;
        let change_size = change.length().max(1);
        let speed_gained = (self.velocity.dot(change) / change_size).clamp(0, top_speed);
        let fade = percent(grip, caps.motor_fade) * speed_gained / top_speed;
        self.velocity += change.scaled(change_size.min(grip - fade), change_size);

        let yaw_loss = caps.spinner_yaw_loss * self.energy_j / spec.full_energy().max(1);
        let top_yaw = percent(spec.by_drive_tier(caps.top_yaw), 100 - yaw_loss);
        let wanted_yaw = top_yaw * (right - left) / (2 * FULL_THROTTLE);
        let yaw_grip = grip * YAW_PER_GRIP * 2000 / (spec.length + spec.width);
        self.yaw_mrad_per_s += (wanted_yaw - self.yaw_mrad_per_s).clamp(-yaw_grip, yaw_grip);
    }
}
