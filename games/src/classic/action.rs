//! What a player is told to do.

use std::ops::RangeInclusive;

use botliga_engine::GameAction;
use botliga_engine::fields::{FieldResult, Fields};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::chat::shortened;

/// Far beyond any direction or force. The caps then apply.
const ANY: RangeInclusive<i64> = -1_000_000..=1_000_000;

botliga_engine::sparse_struct! {
    /// One turn's commands. The default does nothing new.
    #[derive(Clone, Debug, Default, PartialEq, JsonSchema)]
    #[schemars(default)]
    pub struct Action {
        /// A run, which stands for `inertia` steps or until it is replaced.
        pub drive: Option<Push>,
        /// A kick, which counts if the player was shown as the ball's controller.
        pub kick: Option<Push>,
        /// A goalkeeper's catch, where the settings allow one.
        pub catch: bool,
        /// Up to 30 characters, which everyone hears.
        pub say: Option<String>,
    }
}

/// A force in a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(default)]
pub struct Push {
    /// In degrees from +x, for both teams alike.
    pub dir: i64,
    /// Clamped to the caps. A negative drive pushes backward.
    pub force: i64,
}

impl GameAction for Action {
    fn read(fields: &mut Fields) -> FieldResult<Self> {
        let push = |push: &mut Fields| {
            Ok(Push {
                dir: push.whole("dir", ANY)?.unwrap_or(0),
                force: push.whole("force", ANY)?.unwrap_or(0),
            })
        };
        Ok(Self {
            drive: fields.object("drive", push)?,
            kick: fields.object("kick", push)?,
            catch: fields.switch("catch")?.unwrap_or(false),
            say: fields.text("say")?.map(shortened),
        })
    }

    fn over(self, older: Self) -> Self {
        Self {
            // A kick ends the run before it.
            drive: self.drive.or(older.drive.filter(|_| self.kick.is_none())),
            kick: self.kick.or(older.kick),
            catch: self.catch || older.catch,
            say: self.say.or(older.say),
        }
    }

    fn one_shots(self) -> Self {
        Self { drive: None, ..self }
    }
}
