//! Every number of the fight, under each version of the rules.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Defines the struct, its values under rules 1 and their meanings from one table.
macro_rules! table {
    ($(#[doc = $meaning:literal] $name:ident: $type:ty = $value:expr,)+) => {
        /// The numbers of the fight. A list has an entry for each tier.
        #[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(default = "Caps::of_first_rules")]
        #[schemars(!default)]
        #[non_exhaustive]
        pub struct Caps {
            $(#[doc = $meaning] pub $name: $type,)+
        }

        /// The numbers of rules 1, which must never change.
        const FIRST: Caps = Caps { $($name: $value,)+ };

        impl Caps {
            /// *Unstable.* Each cap's name and meaning.
            pub const MEANINGS: &[(&str, &str)] = &[$((stringify!($name), $meaning),)+];
        }
    };
}

table! {
    /// Simulated time in one turn
    tick_ms: i64 = 100,
    /// Ticks immobilized until a robot is out
    count_out_ticks: i64 = 100,
    /// Ticks of a pin until the referee breaks it
    pin_ticks: i64 = 100,
    /// Ticks of push that lever a robot over a rail
    lever_ticks: i64 = 35,
    /// Ticks that self-righting takes
    self_right_ticks: i64 = 25,
    /// Ticks without tracks or trigger for the pinning robot, after a break
    break_ticks: i64 = 10,
    /// Speed at which a break throws that robot back, mm/s
    break_speed: i64 = 3000,
    /// Top speed, mm/s
    top_speed: [i64; 5] = [2200, 2900, 3500, 4000, 4500],
    /// Top turning speed, mrad/s
    top_yaw: [i64; 5] = [2400, 2900, 3300, 3600, 3900],
    /// Speed that the tracks of a 250 kg robot add or remove in a tick, mm/s
    grip: [i64; 5] = [400, 500, 600, 700, 800],
    /// Share of that which is lost to speeding up at top speed, so a load slows a robot, %
    motor_fade: i64 = 90,
    /// Grip left to a low wedge, whose tracks are thin enough to work either way up, %
    low_wedge_grip: i64 = 80,
    /// Grip left to a robot with a wedge under it, %
    wedged_grip: i64 = 45,
    /// Hit points in a point of armor
    armor_hp: i64 = 50,
    /// Hit points of a weapon
    weapon_hp: [i64; 4] = [250, 300, 350, 400],
    /// Hit points of each of the two drives
    drive_hp: [i64; 5] = [200, 225, 250, 275, 300],
    /// Share of every hit that a round hull sheds, %
    round_shed: i64 = 25,
    /// Damage that a low wedge's thin hull takes on its top or bottom, %
    low_wedge_lid: i64 = 175,
    /// Closing speed above which a ram or a wall does damage, mm/s
    crash_speed: i64 = 2000,
    /// Damage for each m/s above that
    crash_damage: i64 = 8,
    /// Upward speed lost in a tick, mm/s
    gravity: i64 = 981,
    /// Mean side of a hull that launches as listed; a smaller one flies higher, mm
    steady_side: i64 = 800,
    /// Ticks in the air from which a robot lands on its back
    flip_air_ticks: i64 = 7,
    /// Damage of a landing for each tick in the air
    landing_damage: i64 = 2,
    /// Most by which chance changes a blow's damage and launch, %
    luck: i64 = 35,
    /// How far a spinner reaches past the nose, mm
    spinner_reach: i64 = 120,
    /// Ticks from rest to full energy
    spin_up_ticks: [i64; 4] = [30, 40, 50, 60],
    /// Ticks from full energy to rest, with the trigger off
    coast_ticks: i64 = 80,
    /// Share of full energy that a bite needs, %
    bite_charge: i64 = 25,
    /// Share of full energy from which a spinner is wound up, %
    wound_up_charge: i64 = 50,
    /// Share of its energy that a bite spends at a crawl, %
    bite_least: i64 = 50,
    /// Closing speed at which a bite spends it all, mm/s
    bite_full_speed: i64 = 4000,
    /// A horizontal spinner's full energy, J
    horizontal_energy: [i64; 4] = [9000, 17000, 25000, 32000],
    /// Its damage for each kJ spent
    horizontal_damage: i64 = 16,
    /// Share of that damage which a wedge face takes, %
    wedge_shed: i64 = 20,
    /// Share of it which a wedge face turns back on the spinner, %
    wedge_rebound: i64 = 16,
    /// A vertical spinner's full energy, J
    vertical_energy: [i64; 4] = [7000, 13000, 19000, 25000],
    /// Its damage for each kJ spent
    vertical_damage: i64 = 9,
    /// Share of the energy spent with which a horizontal spinner throws the target away, %
    horizontal_throw: i64 = 5,
    /// The same for a vertical spinner, %
    vertical_throw: i64 = 6,
    /// Share of it with which a vertical spinner throws the target upward, %
    vertical_launch: i64 = 6,
    /// A bite on a wedge's lip multiplies that share by this over the wedge's angle, mrad
    lip_angle: i64 = 1200,
    /// How far a flipper reaches, mm
    flipper_reach: i64 = 175,
    /// Shots in a flipper's tank
    flipper_gas: [i64; 4] = [6, 7, 8, 9],
    /// Upward speed that it gives a 250 kg robot, mm/s
    flipper_launch: [i64; 4] = [2700, 3200, 3700, 4200],
    /// Forward speed that it gives, as a share of that, %
    flipper_throw: i64 = 90,
    /// Share of the launch left when the target's wedge is under the flipper, %
    flipper_wedged: i64 = 75,
    /// Damage of a flip
    flipper_damage: [i64; 4] = [10, 15, 20, 25],
    /// Ticks between flips
    flipper_reload_ticks: i64 = 45,
    /// How far a hammer reaches, mm
    hammer_reach: i64 = 450,
    /// Ticks from the trigger to the blow
    hammer_windup_ticks: i64 = 2,
    /// Damage of the blow
    hammer_damage: [i64; 4] = [36, 54, 72, 90],
    /// Ticks from the blow to the next windup
    hammer_reload_ticks: i64 = 18,
    /// How far a grabber reaches, mm
    grabber_reach: i64 = 175,
    /// How far a lifter reaches, mm
    lifter_reach: i64 = 100,
    /// Top speed of a grabber with its catch, mm/s
    grabber_haul: i64 = 450,
    /// Top speed of a lifter with its catch, mm/s
    lifter_haul: [i64; 4] = [400, 500, 600, 700],
    /// Ticks from letting go to the next latch
    holder_reload_ticks: i64 = 40,
    /// Grip left to a grabbed robot, %
    grabbed_grip: [i64; 4] = [100, 85, 65, 50],
    /// Damage of a grabber's jaws each second
    grabber_damage: [i64; 4] = [7, 14, 21, 28],
    /// Ticks in which a grabber drains a full spinner
    drain_ticks: [i64; 4] = [24, 16, 10, 6],
    /// Share of a full bite's damage that a grabber takes as it clamps a spinner, %
    clamp_bite: i64 = 55,
    /// Grip left to a lifted robot, %
    lifted_grip: [i64; 4] = [100, 75, 50, 25],
    /// Speed towards the nearest enemy that the judges count as aggression, mm/s
    closing_speed: i64 = 300,
    /// Radius of the middle, which the judges count as control, mm
    centre_radius: i64 = 3000,
    /// Points that the judges share out for damage, aggression and control
    judges_points: [i64; 3] = [500, 300, 300],
    /// Turning speed that a spinner at full energy takes from its robot, %
    spinner_yaw_loss: i64 = 0,
    /// Damage of a hit that meets a robot's guard, %
    guarded_damage: i64 = 100,
    /// Damage of a hit that meets no guard, %
    unguarded_damage: i64 = 100,
    /// Launch of a blow that meets a guard, %
    guarded_launch: i64 = 100,
    /// Least grip that a hold leaves to a robot whose guard faces the holder, %
    guarded_grip: i64 = 0,
    /// Greatest throttle, of 1000, at which a robot can push a guard without strain
    safe_throttle: i64 = 1000,
    /// Strain of each tick of a harder push
    push_strain: i64 = 0,
    /// Further strain in such a tick, for each m/s at which the pusher came
    speed_strain: i64 = 0,
    /// Strain at which a robot stalls
    stall_strain: i64 = 100,
    /// Ticks without tracks, trigger or guard, after a stall
    stall_ticks: i64 = 0,
    /// Ticks for which a lifter must hold its catch, to toss it on letting go
    lift_ticks: i64 = 0,
    /// Upward speed of that toss, mm/s
    lifter_launch: [i64; 4] = [0; 4],
}

/// The numbers of rules 2.
const SECOND: Caps = Caps {
    top_yaw: [1800, 2050, 2250, 2500, 2700],
    low_wedge_lid: 210,
    crash_speed: 1500,
    crash_damage: 30,
    landing_damage: 4,
    luck: 55,
    horizontal_damage: 7,
    wedge_shed: 30,
    wedge_rebound: 8,
    vertical_damage: 5,
    vertical_throw: 16,
    lip_angle: 2000,
    flipper_launch: [2400, 2800, 3200, 3600],
    flipper_reload_ticks: 65,
    hammer_damage: [25, 38, 50, 63],
    grabber_haul: 530,
    lifter_haul: [650, 750, 850, 1000],
    holder_reload_ticks: 20,
    clamp_bite: 25,
    spinner_yaw_loss: 35,
    guarded_damage: 20,
    unguarded_damage: 190,
    guarded_launch: 50,
    guarded_grip: 100,
    safe_throttle: 500,
    push_strain: 10,
    speed_strain: 20,
    stall_ticks: 27,
    lift_ticks: 10,
    lifter_launch: [2500, 3300, 4000, 4700],
    ..FIRST
};

/// For the numbers that no version changes, such as those that follow from a build alone.
pub(super) const COMMON_CAPS: &Caps = &FIRST;

impl Caps {
    /// The standard numbers of a version. A match's settings may change the referee's clocks.
    pub(super) fn of_rules(version: u32) -> &'static Self {
        if version <= 1 { &FIRST } else { &SECOND }
    }

    fn of_first_rules() -> Self {
        FIRST
    }
}

pub(super) const TICKS_IN_A_SECOND: i64 = 1000 / COMMON_CAPS.tick_ms;

/// The steel box, whose origin is a corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Arena {
    /// From the left wall to the right, along x.
    pub width: i64,
    /// From the bottom wall to the top, along y.
    pub height: i64,
    /// The lower y of the low rail in the left wall, and of that in the right.
    pub rail_lo: i64,
    /// The upper y of each rail.
    pub rail_hi: i64,
    /// A robot must fly this high to clear a rail.
    pub rail_height: i64,
}

pub(super) const ARENA: Arena =
    Arena { width: 14_600, height: 14_600, rail_lo: 5300, rail_hi: 9300, rail_height: 450 };

/// From the middle of the box to each wall.
pub(super) const HALF_BOX_MM: i64 = ARENA.width / 2;
/// From the middle of a rail to each of its ends.
pub(super) const HALF_RAIL_MM: i64 = (ARENA.rail_hi - ARENA.rail_lo) / 2;

/// `share` percent of `amount`, rounded towards zero.
pub(super) fn percent(amount: i64, share: i64) -> i64 {
    amount * share / 100
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_version_changes_the_common_numbers() {
        let common = |caps: &Caps| {
            let clocks = [
                caps.tick_ms,
                caps.count_out_ticks,
                caps.pin_ticks,
                caps.lever_ticks,
                caps.self_right_ticks,
            ];
            let reaches = [
                caps.spinner_reach,
                caps.flipper_reach,
                caps.hammer_reach,
                caps.grabber_reach,
                caps.lifter_reach,
            ];
            let stores = [caps.horizontal_energy, caps.vertical_energy, caps.flipper_gas];
            let hit_points = (caps.armor_hp, caps.weapon_hp, caps.drive_hp);
            (clocks, reaches, stores, hit_points, caps.gravity, caps.centre_radius)
        };
        assert_eq!(common(&SECOND), common(COMMON_CAPS));
    }
}
