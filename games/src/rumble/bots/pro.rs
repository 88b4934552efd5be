//! The strongest house bot. It reads the enemy's build and picks its way in.

use super::sensible;
use super::skills::Bout;
use crate::rumble::{Armor, Build, Chassis, Drive, Weapon, WeaponKind};

pub(super) const BUILD: Build = Build {
    chassis: Chassis::LowWedge,
    length: 900,
    width: 700,
    wedge_angle: Some(300),
    weapon: Weapon {
        kind: WeaponKind::Grabber,
        tier: 3,
    },
    armor: Armor::new([7, 5, 5, 3, 4]),
    drive: 5,
    srimech: false,
};

pub(super) fn fight(bout: &Bout) -> (Option<Drive>, bool) {
    sensible::fight(bout)
}
