//! A choice that a player makes before the match.

use serde_json::Value;

/// How players choose a *build*, such as the design of a robot.
///
/// Outside the game, a build is only JSON. A program gives it as `build` in its action of turn 0.
/// A person's arrives as [`Intent::Build`](crate::controls::Intent::Build).
#[derive(Clone, Copy, Debug)]
pub struct Builds {
    /// What is chosen, such as `robot`.
    pub noun: &'static str,
    /// The build of a player who chooses none.
    pub stock: fn() -> Value,
    /// The ready-made builds, each with its name.
    pub designs: fn() -> Vec<(&'static str, Value)>,
    /// The line above the summaries, in a list of builds.
    pub heading: &'static str,
    /// A legal build in one line.
    pub summary: fn(&Value) -> String,
    /// Reads a build as a person wrote it, and adds any warnings to the list.
    /// It returns the build in its usual form, or else what is wrong with it.
    pub check: fn(&Value, &mut Vec<String>) -> Result<Value, String>,
}

impl Builds {
    /// The ready-made build of this name.
    pub fn design(&self, name: &str) -> Option<Value> {
        (self.designs)().into_iter().find(|(known, _)| *known == name).map(|(_, build)| build)
    }

    /// The names of the ready-made builds.
    pub fn design_names(&self) -> Vec<&'static str> {
        (self.designs)().into_iter().map(|(name, _)| name).collect()
    }
}
