//! Reads a build from JSON, going on past each fault so that its author hears of them all.

use botliga_engine::fields::{self, Author, FieldResult, Fields};
use serde_json::Value;

use super::weight::Draft;
use super::{Armor, Chassis, Inspection, WeaponKind};

/// *Unstable.* Inspects a build, bare or inside `{"build": …}`.
pub fn inspect_file(json: &Value) -> Inspection {
    let mut warnings = Vec::new();
    let wrapped = fields::read(json, Author::Person, &mut warnings, |file| {
        Ok(file.get("build")?.map(inspect_json))
    });
    match wrapped {
        Ok(Some(mut inspection)) => {
            inspection.warnings.extend(warnings);
            inspection
        }
        Ok(None) => inspect_json(json),
        Err(error) => Inspection::unreadable(error.0),
    }
}

/// A bot's build is read as a person's is, so that what `botliga weigh` passes also fights.
pub(super) fn inspect_json(json: &Value) -> Inspection {
    let mut reader = Reader::default();
    let mut warnings = Vec::new();
    let draft = fields::read(json, Author::Person, &mut warnings, |build| Ok(reader.draft(build)));
    match draft {
        Ok(draft) => {
            draft.inspect(Inspection { faults: reader.faults, warnings, ..Inspection::default() })
        }
        Err(error) => Inspection::unreadable(error.0),
    }
}

#[derive(Default)]
struct Reader {
    faults: Vec<String>,
}

impl Reader {
    fn draft(&mut self, build: &mut Fields) -> Draft {
        // So that a robot's `spec` can be pasted.
        build.allow(&["mass"]);
        let mut draft = Draft {
            chassis: self
                .required(build, "chassis", |build, name| build.choice(name, Chassis::NAMED)),
            length: self.required(build, "length", number),
            width: self.required(build, "width", number),
            wedge_angle: self.optional(number(build, "wedge_angle")),
            drive: self.required(build, "drive", number),
            srimech: self.optional(build.switch("srimech")).unwrap_or(false),
            ..Draft::default()
        };
        let weapon = build.object("weapon", |weapon| {
            let kind = |weapon: &mut Fields, name| weapon.choice(name, WeaponKind::NAMED);
            draft.weapon_kind = self.required(weapon, "kind", kind);
            draft.weapon_tier = self.required(weapon, "tier", number);
            Ok(())
        });
        self.required(build, "weapon", |_, _| weapon);
        let armor = build.object("armor", |armor| {
            let points = Armor::FACETS.map(|facet| self.optional(number(armor, facet.name())));
            Ok(Armor::new(points.map(|points| points.unwrap_or(0))))
        });
        draft.armor = self.optional(armor).unwrap_or_default();
        draft
    }

    fn optional<T>(&mut self, read: FieldResult<Option<T>>) -> Option<T> {
        read.map_err(|error| self.faults.push(error.0)).ok().flatten()
    }

    fn required<T>(
        &mut self,
        fields: &mut Fields,
        name: &'static str,
        read: impl FnOnce(&mut Fields, &'static str) -> FieldResult<Option<T>>,
    ) -> Option<T> {
        let value = read(fields, name);
        let value = value.and_then(|value| value.ok_or_else(|| fields.error(name, "is missing")));
        self.optional(value.map(Some))
    }
}

/// Any number, since the inspection judges its range.
fn number(fields: &mut Fields, name: &'static str) -> FieldResult<Option<i64>> {
    let written = fields.get(name)?.and_then(Value::as_f64);
    let whole = fields.whole(name, i64::MIN..=i64::MAX)?;
    if let Some(whole) = whole
        && written.is_some_and(|written| written.fract() != 0.0)
    {
        fields.warn(name, &format!("is not a whole number and is rounded to {whole}"));
    }
    Ok(whole)
}
