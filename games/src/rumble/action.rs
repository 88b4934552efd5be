//! What a robot is told to be, and then to do.

use botliga_engine::GameAction;
use botliga_engine::fields::{FieldResult, Fields};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::build_reader::inspect_json;
use super::{Build, Inspection};

/// A track's greatest command, forward or back.
pub(super) const FULL_THROTTLE: i64 = 1000;
/// A longer warning would not fit in a datagram.
const MAX_WARNING_BYTES: usize = 880;

botliga_engine::sparse_struct! {
    /// One turn's commands. The default keeps the tracks and the trigger as they are.
    #[derive(Clone, Copy, Debug, Default, PartialEq, JsonSchema)]
    #[schemars(default)]
    pub struct Action {
        /// The blueprint, which counts on turn 0 only.
        pub build: Option<Build>,
        /// The tracks, which stand until they are replaced.
        pub drive: Option<Drive>,
        /// The trigger, which stands until it is replaced.
        pub weapon: Option<bool>,
        /// Starts an inverted robot's self-righting.
        pub srimech: bool,
    }
}

/// Two tank tracks, each from -1000 to 1000.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(default)]
pub struct Drive {
    /// The left track, from -1000 to 1000.
    pub left: i64,
    /// The right track, from -1000 to 1000.
    pub right: i64,
}

impl Drive {
    /// With both numbers in range, since a binary datagram can hold anything.
    pub(super) fn clamped(self) -> Self {
        Self {
            left: self.left.clamp(-FULL_THROTTLE, FULL_THROTTLE),
            right: self.right.clamp(-FULL_THROTTLE, FULL_THROTTLE),
        }
    }
}

impl GameAction for Action {
    fn read(fields: &mut Fields) -> FieldResult<Self> {
        let throttle = || -FULL_THROTTLE..=FULL_THROTTLE;
        Ok(Self {
            build: fields.get("build")?.and_then(|json| read_build(json, fields)),
            drive: fields.object("drive", |tracks| {
                Ok(Drive {
                    left: tracks.whole("left", throttle())?.unwrap_or(0),
                    right: tracks.whole("right", throttle())?.unwrap_or(0),
                })
            })?,
            weapon: fields.switch("weapon")?,
            srimech: fields.switch("srimech")?.unwrap_or(false),
        })
    }

    fn over(self, older: Self) -> Self {
        Self {
            build: self.build.or(older.build),
            drive: self.drive.or(older.drive),
            weapon: self.weapon.or(older.weapon),
            srimech: self.srimech || older.srimech,
        }
    }

    fn one_shots(self) -> Self {
        Self { drive: None, weapon: None, ..self }
    }
}

fn read_build(json: &Value, action: &mut Fields) -> Option<Build> {
    let inspection = inspect_json(json);
    if inspection.build.is_none() {
        for warning in refusal(&inspection) {
            action.pass_on(warning);
        }
    }
    for warning in inspection.warnings {
        action.pass_on(format!("in the build, {warning}"));
    }
    inspection.build
}

/// The breakdown and every fault, in as few warnings as will hold them.
fn refusal(inspection: &Inspection) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut warning =
        format!("the build is refused, so you get the stock box ({})", inspection.parts);
    for fault in &inspection.faults {
        if warning.len() + fault.len() > MAX_WARNING_BYTES {
            warnings.push(warning);
            warning = "more faults in the build".to_owned();
        }
        warning.extend(["; ", fault]);
    }
    warnings.push(warning);
    warnings
}
