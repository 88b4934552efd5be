//! How Rumble's builds look to the rest of Botliga: as JSON.

use botliga_engine::Builds;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Build, DESIGNS, inspect_file};

pub(super) const BUILDS: Builds = Builds {
    noun: "robot",
    stock: || json!(Build::STOCK),
    designs: || DESIGNS.iter().map(|(name, build)| (*name, json!(build))).collect(),
    heading: "chassis    weapon                drive  armor F L R B T",
    summary,
    check,
};

fn summary(json: &Value) -> String {
    let Ok(build) = Build::deserialize(json) else {
        return String::new();
    };
    let weapon = format!("{} {}", build.weapon.kind.name(), build.weapon.tier);
    let armor = build.armor.to_array().map(|plates| plates.to_string()).join(" ");
    format!("{:11}{weapon:22}{:>5} {armor:>16}", build.chassis.name(), build.drive)
}

fn check(json: &Value, warnings: &mut Vec<String>) -> Result<Value, String> {
    let inspection = inspect_file(json);
    warnings.extend(inspection.warnings);
    inspection.build.map(|build| json!(build)).ok_or_else(|| inspection.faults.join("; "))
}
