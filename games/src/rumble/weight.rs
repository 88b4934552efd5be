//! The build economy: what each part weighs, and which builds are legal.

use std::fmt;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Armor, Build, Chassis, Weapon, WeaponKind};

pub(super) const MASS_KG: RangeInclusive<i64> = 150..=250;
const SIDE_MM: RangeInclusive<i64> = 600..=1400;
const SIDE_STEP_MM: i64 = 50;
const MAX_ARMOR_KG: i64 = 100;
const DRIVE_KG: [i64; 5] = [8, 16, 28, 44, 64];
const SRIMECH_KG: i64 = 12;
/// Larger numbers are weighed as this one, so that no product overflows.
const LARGEST_WEIGHED: i64 = 1_000_000;

fn weapon_kg(kind: WeaponKind) -> [i64; 4] {
    match kind {
        WeaponKind::HorizontalSpinner => [25, 55, 90, 125],
        WeaponKind::VerticalSpinner => [20, 45, 75, 110],
        WeaponKind::Flipper => [20, 40, 65, 95],
        WeaponKind::Hammer => [15, 35, 60, 90],
        WeaponKind::Grabber => [15, 30, 50, 75],
        WeaponKind::Lifter => [10, 25, 45, 70],
    }
}

/// A wedge's plate in kg, and the angles that it may have.
fn wedge_plate(chassis: Chassis) -> Option<(i64, RangeInclusive<i64>)> {
    match chassis {
        Chassis::Box | Chassis::Round => None,
        Chassis::Wedge => Some((15, 300..=900)),
        Chassis::LowWedge => Some((10, 250..=600)),
    }
}

/// The mass of each part, in kg. A part that cannot be priced weighs 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Parts {
    pub hull: i64,
    pub plate: i64,
    pub weapon: i64,
    pub armor: i64,
    pub drive: i64,
    pub srimech: i64,
}

impl Parts {
    /// Each part's name and mass.
    pub fn named(&self) -> [(&'static str, i64); 6] {
        [
            ("hull", self.hull),
            ("plate", self.plate),
            ("weapon", self.weapon),
            ("armor", self.armor),
            ("drive", self.drive),
            ("srimech", self.srimech),
        ]
    }

    /// The whole robot.
    pub fn total_kg(&self) -> i64 {
        self.named().iter().map(|(_, kg)| kg).sum()
    }
}

/// Such as `hull 62 + plate 15 + weapon 95 + armor 50 + drive 28 + srimech 0 = 250 kg`.
impl fmt::Display for Parts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let terms = self.named().map(|(part, kg)| format!("{part} {kg}"));
        write!(out, "{} = {} kg", terms.join(" + "), self.total_kg())
    }
}

/// What a build weighs, and all that is wrong with it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Inspection {
    /// The build, if it is legal.
    pub build: Option<Build>,
    /// The mass breakdown.
    pub parts: Parts,
    /// Every broken rule, a sentence each.
    pub faults: Vec<String>,
    /// What is allowed but ignored or wasted.
    pub warnings: Vec<String>,
}

impl Inspection {
    /// *Unstable.* The inspection of something that is no build at all.
    pub fn unreadable(fault: String) -> Self {
        Self { faults: vec![fault], ..Self::default() }
    }

    /// *Unstable.* What `botliga weigh --json` prints.
    pub fn report(&self) -> serde_json::Value {
        serde_json::json!({
            "valid": self.build.is_some(),
            "mass": self.parts.total_kg(),
            "parts": self.parts,
            "errors": self.faults,
        })
    }

    /// Notes a fault unless `value` is in `range`.
    fn check(&mut self, field: &str, value: i64, range: RangeInclusive<i64>) -> bool {
        let is_allowed = range.contains(&value);
        if !is_allowed {
            let (least, most) = range.into_inner();
            self.faults.push(format!("`{field}` must be from {least} to {most}, not {value}"));
        }
        is_allowed
    }

    fn price_tier(&mut self, field: &str, tier: i64, prices_kg: &[i64]) -> Option<i64> {
        let exists = self.check(field, tier, 1..=prices_kg.len() as i64);
        exists.then(|| prices_kg[tier as usize - 1])
    }
}

/// As much of a build as could be read. The reader has listed a fault for each gap.
#[derive(Default)]
pub(super) struct Draft {
    pub chassis: Option<Chassis>,
    pub length: Option<i64>,
    pub width: Option<i64>,
    pub wedge_angle: Option<i64>,
    pub weapon_kind: Option<WeaponKind>,
    pub weapon_tier: Option<i64>,
    pub armor: Armor,
    pub drive: Option<i64>,
    pub srimech: bool,
}

impl Build {
    /// Weighs the build and lists every rule that it breaks.
    pub fn inspect(&self) -> Inspection {
        let draft = Draft {
            chassis: Some(self.chassis),
            length: Some(self.length),
            width: Some(self.width),
            wedge_angle: self.wedge_angle,
            weapon_kind: Some(self.weapon.kind),
            weapon_tier: Some(self.weapon.tier),
            armor: self.armor,
            drive: Some(self.drive),
            srimech: self.srimech,
        };
        draft.inspect(Inspection::default())
    }
}

impl Draft {
    /// Adds to a `report` that holds the faults of reading.
    pub fn inspect(&self, mut report: Inspection) -> Inspection {
        let priced = [
            self.price_hull(&mut report),
            self.price_plate(&mut report),
            self.price_weapon(&mut report),
            self.drive.and_then(|tier| report.price_tier("drive", tier, &DRIVE_KG)),
        ];
        let [hull, plate, weapon, drive] = priced.map(|kg| kg.unwrap_or(0));
        let armor = self.price_armor(&mut report);
        let srimech = if self.srimech { SRIMECH_KG } else { 0 };
        report.parts = Parts { hull, plate, weapon, armor, drive, srimech };

        let (mass_kg, (least_kg, most_kg)) = (report.parts.total_kg(), MASS_KG.into_inner());
        if mass_kg > most_kg {
            let excess_kg = mass_kg - most_kg;
            report.faults.push(format!(
                "the mass is {mass_kg} kg, which is {excess_kg} over the limit of {most_kg}"
            ));
        } else if mass_kg < least_kg && priced.iter().all(Option::is_some) {
            let lack_kg = least_kg - mass_kg;
            report.faults.push(format!(
                "the mass is {mass_kg} kg, which is {lack_kg} under the minimum of {least_kg}"
            ));
        }
        if self.srimech && self.weapon().is_some_and(Weapon::self_rights) {
            let waste =
                format!("`srimech` wastes {SRIMECH_KG} kg: this weapon self-rights for free");
            report.warnings.push(waste);
        }
        report.build = self.finished().filter(|_| report.faults.is_empty());
        report
    }

    fn weapon(&self) -> Option<Weapon> {
        Some(Weapon { kind: self.weapon_kind?, tier: self.weapon_tier? })
    }

    fn finished(&self) -> Option<Build> {
        let chassis = self.chassis?;
        Some(Build {
            chassis,
            length: self.length?,
            width: self.width?,
            wedge_angle: self.wedge_angle.filter(|_| chassis.is_wedge()),
            weapon: self.weapon()?,
            armor: self.armor,
            drive: self.drive?,
            srimech: self.srimech,
        })
    }

    fn sides_mm(&self) -> Option<(i64, i64)> {
        Some((weighable(self.length?), weighable(self.width?)))
    }

    fn price_hull(&self, report: &mut Inspection) -> Option<i64> {
        for (field, side_mm) in [("length", self.length), ("width", self.width)] {
            let Some(side_mm) = side_mm else { continue };
            report.check(field, side_mm, SIDE_MM);
            if side_mm % SIDE_STEP_MM != 0 {
                let fault =
                    format!("`{field}` must be a multiple of {SIDE_STEP_MM}, not {side_mm}");
                report.faults.push(fault);
            }
        }
        let (length, width) = self.sides_mm()?;
        if length.max(width) > 2 * length.min(width) {
            report.faults.push(format!(
                "the longer of `length` and `width` must be at most twice the shorter, \
                 not {length} by {width}"
            ));
        }
        Some(40 + ((length / 10) * (width / 10) - 3600) / 200)
    }

    fn price_plate(&self, report: &mut Inspection) -> Option<i64> {
        let chassis = self.chassis?;
        let name = chassis.name();
        let Some((plate_kg, angles_mrad)) = wedge_plate(chassis) else {
            if self.wedge_angle.is_some() {
                report.warnings.push(format!("`wedge_angle` is ignored on a {name} chassis"));
            }
            return Some(0);
        };
        if let Some(angle_mrad) = self.wedge_angle {
            report.check("wedge_angle", angle_mrad, angles_mrad);
        } else {
            let (least, most) = angles_mrad.into_inner();
            report.faults.push(format!("a {name} needs a `wedge_angle` from {least} to {most}"));
        }
        Some(plate_kg)
    }

    fn price_weapon(&self, report: &mut Inspection) -> Option<i64> {
        // Every kind has the same tiers, so a bad tier is named even beside a bad kind.
        let prices_kg = self.weapon_kind.map(weapon_kg);
        let kg =
            report.price_tier("weapon.tier", self.weapon_tier?, &prices_kg.unwrap_or_default());
        prices_kg.and(kg)
    }

    fn price_armor(&self, report: &mut Inspection) -> i64 {
        let (length, width) = self.sides_mm().unwrap_or((*SIDE_MM.end(), *SIDE_MM.end()));
        let most_points = 6 + length * width / 400_000;
        let mut armor_kg = 0;
        for (facet, points) in Armor::FACETS.into_iter().zip(self.armor.to_array()) {
            report.check(&format!("armor.{}", facet.name()), points, 0..=most_points);
            armor_kg += weighable(points) * (weighable(points) + 1) / 2;
        }
        if armor_kg > MAX_ARMOR_KG {
            let fault = format!("`armor` must weigh at most {MAX_ARMOR_KG} kg, not {armor_kg}");
            report.faults.push(fault);
        }
        armor_kg
    }
}

fn weighable(number: i64) -> i64 {
    number.clamp(0, LARGEST_WEIGHED)
}
