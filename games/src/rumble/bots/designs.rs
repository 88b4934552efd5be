//! The house builds.

use crate::rumble::{Armor, Build, Chassis, Weapon, WeaponKind};

/// *Unstable.* Each house design, by the name of the bot that drives it.
pub const DESIGNS: [(&str, Build); 7] = [
    ("horizontal", HORIZONTAL),
    ("vertical", VERTICAL),
    ("flipper", FLIPPER),
    ("hammer", HAMMER),
    ("grabber", GRABBER),
    ("lifter", LIFTER),
    ("wedge", WEDGE),
];

/// The designs as their bots build them under rules 1, in the same order.
pub(super) const FIRST_DESIGNS: [Build; DESIGNS.len()] = [
    HORIZONTAL,
    VERTICAL,
    Build { wedge_angle: Some(350), ..FLIPPER },
    HAMMER,
    GRABBER,
    FIRST_LIFTER,
    Build { wedge_angle: Some(380), ..WEDGE },
];

const HORIZONTAL: Build = Build {
    chassis: Chassis::Round,
    length: 800,
    width: 800,
    wedge_angle: None,
    weapon: Weapon { kind: WeaponKind::HorizontalSpinner, tier: 3 },
    armor: Armor::new([7, 3, 3, 2, 3]),
    drive: 4,
    srimech: true,
};

const VERTICAL: Build = Build {
    chassis: Chassis::Box,
    length: 750,
    width: 800,
    wedge_angle: None,
    weapon: Weapon { kind: WeaponKind::VerticalSpinner, tier: 3 },
    armor: Armor::new([7, 5, 5, 2, 3]),
    drive: 4,
    srimech: true,
};

const FLIPPER: Build = Build {
    chassis: Chassis::Wedge,
    length: 900,
    width: 650,
    wedge_angle: Some(600),
    weapon: Weapon { kind: WeaponKind::Flipper, tier: 4 },
    armor: Armor::new([6, 3, 3, 3, 3]),
    drive: 4,
    srimech: false,
};

const HAMMER: Build = Build {
    chassis: Chassis::LowWedge,
    length: 1150,
    width: 850,
    wedge_angle: Some(600),
    weapon: Weapon { kind: WeaponKind::Hammer, tier: 4 },
    armor: Armor::new([5, 3, 3, 2, 3]),
    drive: 4,
    srimech: false,
};

const GRABBER: Build = Build {
    chassis: Chassis::Box,
    length: 850,
    width: 650,
    wedge_angle: None,
    weapon: Weapon { kind: WeaponKind::Grabber, tier: 4 },
    armor: Armor::new([7, 5, 5, 3, 3]),
    drive: 4,
    srimech: true,
};

const LIFTER: Build = Build {
    chassis: Chassis::Round,
    length: 750,
    width: 750,
    wedge_angle: None,
    weapon: Weapon { kind: WeaponKind::Lifter, tier: 4 },
    armor: Armor::new([7, 5, 5, 3, 4]),
    drive: 4,
    srimech: true,
};

const FIRST_LIFTER: Build = Build {
    chassis: Chassis::Wedge,
    length: 800,
    width: 650,
    wedge_angle: Some(400),
    weapon: Weapon { kind: WeaponKind::Lifter, tier: 3 },
    armor: Armor::new([7, 6, 6, 3, 4]),
    drive: 4,
    srimech: true,
};

const WEDGE: Build = Build {
    chassis: Chassis::Wedge,
    length: 900,
    width: 900,
    wedge_angle: Some(550),
    weapon: Weapon { kind: WeaponKind::Lifter, tier: 1 },
    armor: Armor::new([8, 5, 5, 3, 5]),
    drive: 5,
    srimech: true,
};

pub(super) const GREEDY: Build = Build {
    chassis: Chassis::Box,
    length: 1000,
    width: 800,
    wedge_angle: None,
    weapon: Weapon { kind: WeaponKind::VerticalSpinner, tier: 2 },
    armor: Armor::new([7, 6, 6, 4, 4]),
    drive: 3,
    srimech: true,
};

pub(super) const ROOKIE: Build =
    Build { weapon: Weapon { kind: WeaponKind::HorizontalSpinner, tier: 1 }, drive: 2, ..GREEDY };

pub(super) const CLUB: Build = Build { armor: Armor::new([5, 6, 6, 4, 3]), drive: 4, ..GREEDY };

pub(super) const PRO: Build = HAMMER;

/// *Unstable.* The build of `master`. With a flipper, it loses to a lifter that only presses gently.
pub const MASTER_BUILD: Build = LIFTER;
