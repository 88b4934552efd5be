//! How a bot's tunable parameters reach it, and how it tells which of them it reads.

use serde_json::Number;

/// A JSON object of numbers in the bot's folder. A starter's `param` reads it.
pub const PARAMS_FILE: &str = "params.json";
/// If this is set, `param` reads it in place of the file, and reports each name that it is given.
pub const PARAMS_VARIABLE: &str = "BOTLIGA_PARAMS_JSON";

/// The name and the default in a line `botliga-param NAME DEFAULT`. A default that is no number
/// gives `None`. The line may begin with what the bot has printed without a line end.
pub(crate) fn read_report(line: &str) -> Option<(&str, Option<Number>)> {
    let (name, default) = line.split_once("botliga-param ")?.1.rsplit_once(' ')?;
    Some((name, default.parse().ok()))
}
