//! A robot's blueprint.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// An enum with the word that JSON has for each variant.
macro_rules! named {
    ($(#[$meta:meta])* $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// *Unstable.* Each value, with its word in JSON.
            pub const NAMED: &[(&str, Self)] = &[$(($word, Self::$variant),)+];

            /// Its word in JSON.
            pub fn name(self) -> &'static str {
                Self::NAMED[self as usize].0
            }
        }
    };
}

named! {
    /// A family of hulls.
    Chassis {
        /// Plain and free.
        Box = "box",
        /// A disc, which sheds a quarter of every hit.
        Round = "round",
        /// Its nose gets under other hulls.
        Wedge = "wedge",
        /// A wedge that drives and fights upside down.
        LowWedge = "low_wedge",
    }
}

named! {
    /// What the trigger works.
    WeaponKind {
        /// Hits hardest, but glances off a wedge face.
        HorizontalSpinner = "horizontal_spinner",
        /// Throws upward, and catches a wedge's lip.
        VerticalSpinner = "vertical_spinner",
        /// Launches what is in reach, while its gas lasts.
        Flipper = "flipper",
        /// Lands on top, two ticks after the trigger.
        Hammer = "hammer",
        /// Holds and crushes, and drains a spinner.
        Grabber = "grabber",
        /// Holds a robot with its tracks off the floor.
        Lifter = "lifter",
    }
}

named! {
    /// A side of a hull.
    Facet {
        /// The nose.
        Front = "front",
        /// Over the left drive.
        Left = "left",
        /// Over the right drive.
        Right = "right",
        /// The tail.
        Back = "back",
        /// The lid.
        Top = "top",
        /// The belly, which is always bare.
        Bottom = "bottom",
    }
}

impl Chassis {
    /// Whether its nose is a wedge.
    pub fn is_wedge(self) -> bool {
        matches!(self, Self::Wedge | Self::LowWedge)
    }
}

impl WeaponKind {
    /// Whether it stores energy.
    pub fn is_spinner(self) -> bool {
        matches!(self, Self::HorizontalSpinner | Self::VerticalSpinner)
    }

    /// Whether it latches onto a robot.
    pub fn is_holder(self) -> bool {
        matches!(self, Self::Grabber | Self::Lifter)
    }
}

/// A kind of weapon and its size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Weapon {
    /// What it is.
    pub kind: WeaponKind,
    /// From 1 to 4.
    pub tier: i64,
}

impl Weapon {
    pub(super) fn self_rights(self) -> bool {
        self.kind == WeaponKind::Hammer || (self.kind == WeaponKind::Flipper && self.tier >= 2)
    }
}

/// A number for each armored facet: points in a build, and hit points in a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(default)]
pub struct Armor {
    /// On the nose.
    pub front: i64,
    /// On the left side.
    pub left: i64,
    /// On the right side.
    pub right: i64,
    /// On the tail.
    pub back: i64,
    /// On the lid.
    pub top: i64,
}

impl Armor {
    pub(super) const FACETS: [Facet; 5] =
        [Facet::Front, Facet::Left, Facet::Right, Facet::Back, Facet::Top];

    /// From the numbers of the front, left, right, back and top.
    pub const fn new([front, left, right, back, top]: [i64; 5]) -> Self {
        Self { front, left, right, back, top }
    }

    /// The numbers of the front, left, right, back and top.
    pub fn to_array(self) -> [i64; 5] {
        [self.front, self.left, self.right, self.back, self.top]
    }

    /// The bottom has none.
    pub(super) fn on(&mut self, facet: Facet) -> Option<&mut i64> {
        match facet {
            Facet::Front => Some(&mut self.front),
            Facet::Left => Some(&mut self.left),
            Facet::Right => Some(&mut self.right),
            Facet::Back => Some(&mut self.back),
            Facet::Top => Some(&mut self.top),
            Facet::Bottom => None,
        }
    }
}

/// The blueprint that a bot returns on turn 0. [`Build::inspect`] says whether it is legal.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Build {
    /// The family of the hull.
    pub chassis: Chassis,
    /// From nose to tail, in mm.
    pub length: i64,
    /// From side to side, in mm.
    pub width: i64,
    /// A wedge's slope, in mrad.
    pub wedge_angle: Option<i64>,
    /// The one weapon.
    pub weapon: Weapon,
    /// Points of 50 hit points each.
    #[schemars(default)]
    pub armor: Armor,
    /// The drive's tier, from 1 to 5.
    pub drive: i64,
    /// Whether it carries a self-righting mechanism.
    #[schemars(default)]
    pub srimech: bool,
}

impl Build {
    /// What a seat gets for a bad or missing build.
    pub const STOCK: Self = Self {
        chassis: Chassis::Box,
        length: 1000,
        width: 800,
        wedge_angle: None,
        weapon: Weapon { kind: WeaponKind::Lifter, tier: 1 },
        armor: Armor::new([4, 4, 4, 4, 3]),
        drive: 3,
        srimech: true,
    };
}

/// A legal [`Build`], whose fields these are, with its mass in kg.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Spec {
    /// The family of the hull.
    pub chassis: Chassis,
    /// From nose to tail, in mm.
    pub length: i64,
    /// From side to side, in mm.
    pub width: i64,
    /// A wedge's slope, in mrad.
    pub wedge_angle: Option<i64>,
    /// The one weapon.
    pub weapon: Weapon,
    /// The points of armor that it was built with.
    pub armor: Armor,
    /// The drive's tier, from 1 to 5.
    pub drive: i64,
    /// Whether it carries a self-righting mechanism.
    pub srimech: bool,
    /// In kg.
    pub mass: i64,
}

impl Spec {
    /// `None` if the build is not legal.
    pub(super) fn of(build: &Build) -> Option<Self> {
        let inspection = build.inspect();
        inspection.build.map(|build| Self {
            chassis: build.chassis,
            length: build.length,
            width: build.width,
            wedge_angle: build.wedge_angle,
            weapon: build.weapon,
            armor: build.armor,
            drive: build.drive,
            srimech: build.srimech,
            mass: inspection.parts.total_kg(),
        })
    }

    pub(super) fn stock() -> Self {
        Self::of(&Build::STOCK).expect("the stock box is legal")
    }

    /// The build that it was made from.
    pub fn build(&self) -> Build {
        let Self { chassis, length, width, wedge_angle, weapon, armor, drive, srimech, .. } = *self;
        Build { chassis, length, width, wedge_angle, weapon, armor, drive, srimech }
    }

    /// *Unstable.* Whether it is the spec of a legal build, as all are that an honest server sends.
    pub fn is_legal(&self) -> bool {
        Self::of(&self.build()) == Some(*self)
    }

    /// Whether it has a srimech, or a weapon that serves as one.
    pub fn can_self_right(&self) -> bool {
        self.srimech || self.weapon.self_rights()
    }

    /// The hull's length and width. A disc's diameter is the mean of its build's two sides.
    pub fn footprint_mm(&self) -> (i64, i64) {
        let diameter_mm = (self.length + self.width) / 2;
        match self.chassis {
            Chassis::Round => (diameter_mm, diameter_mm),
            _ => (self.length, self.width),
        }
    }

    pub(super) fn has_known_tiers(&self) -> bool {
        (1..=4).contains(&self.weapon.tier) && (1..=5).contains(&self.drive)
    }

    /// This weapon's entry in a row of the caps.
    pub(super) fn by_weapon_tier(&self, row: [i64; 4]) -> i64 {
        row[self.weapon.tier as usize - 1]
    }

    /// This drive's entry in a row of the caps.
    pub(super) fn by_drive_tier(&self, row: [i64; 5]) -> i64 {
        row[self.drive as usize - 1]
    }
}
