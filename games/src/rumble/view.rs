//! What seats and viewers see, in arena coordinates.

use botliga_engine::geometry::Vec2;
use botliga_engine::rules_version;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::caps::{ARENA, HALF_BOX_MM};
use super::{Arena, Armor, Caps, Event, Exit, Marks, PerRobot, Rumble, Spec};

pub(super) const CENTRE: Vec2 = Vec2::new(HALF_BOX_MM, HALF_BOX_MM);

/// From the middle of the box as the origin, to its corner.
pub(super) fn in_arena(position: Vec2) -> Vec2 {
    position + CENTRE
}

botliga_engine::tagged_enum! {
    tag = "kind";
    /// What the turn asks for.
    #[derive(Clone, Copy, Debug, PartialEq, JsonSchema)]
    #[schemars(tag = "kind", rename_all = "snake_case")]
    pub enum Phase {
        /// A build, on turn 0.
        Declare,
        /// Driving.
        Fight,
    }
}

/// One robot. Before turn 1 it has no `spec`, and the hit points of the stock box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RobotView {
    /// Its place in `robots`.
    pub seat: usize,
    /// Its side.
    pub team: usize,
    /// What it was built as. `None` before turn 1.
    pub spec: Option<Spec>,
    /// Its centre, from the left wall.
    pub x: i64,
    /// Its centre, from the bottom wall.
    pub y: i64,
    /// Its height above the floor.
    pub z: i64,
    /// Above -3142 and up to 3142.
    pub heading: i64,
    /// Velocity along x.
    pub vx: i64,
    /// Velocity along y.
    pub vy: i64,
    /// Upward velocity.
    pub vz: i64,
    /// Turning speed, counter-clockwise in mrad/s.
    pub wz: i64,
    /// Whether it is upside down.
    pub inverted: bool,
    /// A spinner's energy, in joules.
    pub weapon_energy: i64,
    /// A flipper's shots.
    pub gas: i64,
    /// Hit points left on each facet.
    pub armor: Armor,
    /// Hit points left in the weapon.
    pub weapon_hp: i64,
    /// Hit points left in the left drive.
    pub left_drive_hp: i64,
    /// Hit points left in the right drive.
    pub right_drive_hp: i64,
    /// Whether it is out of the fight.
    pub out: bool,
    /// How it went out.
    pub exit: Option<Exit>,
    /// The seat that its grabber or lifter holds.
    pub holding: Option<usize>,
    /// The seat whose wedge is under it.
    pub wedged_by: Option<usize>,
    /// Ticks until its hammer lands.
    pub windup_ticks: i64,
    /// Ticks until its weapon works again.
    pub reload_ticks: i64,
    /// Ticks until it has righted itself.
    pub righting_ticks: i64,
    /// Ticks until it has tracks and trigger again, after it stalled or its pin was broken.
    pub break_ticks: i64,
    /// Ticks for which it has been in the air.
    pub air_ticks: i64,
    /// Ticks counted towards its count-out.
    pub immobile_ticks: i64,
    /// Ticks counted towards breaking a pin on it.
    pub pinned_ticks: i64,
    /// Ticks counted towards levering it over a rail.
    pub lever_ticks: i64,
    /// What the judges have seen it do.
    pub marks: Marks,
    /// Strain on its motors, from pushing hard at a guard. It stalls at `caps.stall_strain`.
    #[serde(default)]
    pub strain: i64,
    /// Ticks for which it has held its catch.
    #[serde(default)]
    pub hold_ticks: i64,
}

/// What one robot sees: the whole box.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Observation {
    /// Your seat.
    pub you: usize,
    /// Your side.
    pub team: usize,
    /// This turn, from 0.
    pub turn: u32,
    /// Turns in the whole match, turn 0 among them.
    pub max_turns: u32,
    /// 31 random bits, fixed by the seed, your seat and the turn.
    pub nonce: u32,
    /// Whether to build or to drive.
    pub phase: Phase,
    /// The box.
    pub arena: Arena,
    /// The numbers of the fight.
    pub caps: Caps,
    /// The judges' points so far, by side.
    pub score: PerRobot<i64>,
    /// What happened on the turn before.
    pub events: Vec<Event>,
    /// Every robot, in seat order.
    pub robots: Vec<RobotView>,
    /// The version of the rules.
    #[serde(default = "rules_version::first")]
    pub rules: u32,
}

/// What a viewer sees. The fields mean what they do in an [`Observation`].
///
/// A robot's full hit points, energy and gas follow from its `spec` and `caps`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Frame {
    pub turn: u32,
    pub max_turns: u32,
    pub phase: Phase,
    pub arena: Arena,
    pub caps: Caps,
    pub score: PerRobot<i64>,
    pub robots: Vec<RobotView>,
    #[serde(default = "rules_version::first")]
    pub rules: u32,
}

impl Rumble {
    pub(super) fn observation(&self, seat: usize) -> Observation {
        Observation {
            you: seat,
            team: self.robots[seat].team,
            turn: self.turn,
            max_turns: self.rules.max_turns(),
            nonce: self.rng.nonce(seat, self.turn),
            phase: self.phase(),
            arena: ARENA,
            caps: self.rules.caps(self.caps()),
            score: self.points(),
            events: self.events.clone(),
            robots: self.robot_views(),
            rules: self.additions.rules_version,
        }
    }

    pub(super) fn visible_frame(&self) -> Frame {
        Frame {
            turn: self.turn,
            max_turns: self.rules.max_turns(),
            phase: self.phase(),
            arena: ARENA,
            caps: self.rules.caps(self.caps()),
            score: self.points(),
            robots: self.robot_views(),
            rules: self.additions.rules_version,
        }
    }

    fn robot_views(&self) -> Vec<RobotView> {
        (0..self.robots.len()).map(|seat| self.robot_view(seat)).collect()
    }

    pub(super) fn robot_view(&self, seat: usize) -> RobotView {
        let robot = &self.robots[seat];
        let Vec2 { x, y } = in_arena(robot.position);
        let flight = robot.flight.unwrap_or_default();
        RobotView {
            seat,
            team: robot.team,
            spec: (self.phase() == Phase::Fight).then_some(robot.spec),
            x,
            y,
            heading: robot.heading_mrad,
            z: flight.height_mm,
            vx: robot.velocity.x,
            vy: robot.velocity.y,
            vz: flight.climb_mm_per_s,
            wz: robot.yaw_mrad_per_s,
            inverted: robot.inverted,
            weapon_energy: robot.energy_j,
            gas: robot.gas,
            armor: robot.health.armor,
            weapon_hp: robot.health.weapon,
            left_drive_hp: robot.health.left_drive,
            right_drive_hp: robot.health.right_drive,
            out: !robot.is_fighting(),
            exit: robot.exit,
            holding: robot.hold.map(|hold| hold.target),
            wedged_by: robot.wedged_by,
            windup_ticks: robot.windup_ticks,
            reload_ticks: robot.reload_ticks,
            righting_ticks: robot.righting_ticks,
            break_ticks: robot.break_ticks,
            air_ticks: flight.ticks,
            immobile_ticks: robot.immobile_ticks,
            pinned_ticks: robot.pinned_ticks,
            lever_ticks: robot.lever_half_ticks / 2,
            marks: robot.marks,
            strain: self.additions.strain[seat],
            hold_ticks: robot.hold.map_or(0, |hold| hold.ticks),
        }
    }
}
