//! The bot author's kit, as an author uses it.

mod check;
mod compare;
mod connect;
mod drills;
mod going_back;
mod hand_ins;
mod pro;
mod report;
mod simulate;
mod starters;
mod tune;
mod tutorial;

use serde_json::Value;

/// No seat missed a turn or gave an invalid answer.
#[track_caller]
fn assert_faultless(result: &Value) {
    for seat in result["seats"].as_array().unwrap() {
        assert!(seat["missed"] == 0 && seat["invalid"] == 0, "{result}");
    }
}
