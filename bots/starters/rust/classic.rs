//! A Classic bot. Lengths are in cm from the centre spot, and directions in degrees from +x.

use crate::json::Json;

/// Called on each turn, for one player. He wanders, and kicks a ball that he controls.
pub fn bl_act(seen: &Json) -> Json {
    let me = &seen["players"][seen["you"].whole()];
    let caps = &seen["caps"];
    // The nonce is random, but the same seed repeats it.
    let veer = seen["nonce"].number() % 2001.0 - 1000.0;

    let mut action = Json::object();
    action.set("drive", push(me["dir"].number() + veer / 40.0, caps["maxdash"].number()));
    if seen["ball"]["controller"] == seen["you"] {
        action.set("kick", push(veer / 5.0, caps["maxkick"].number()));
    }
    action
}

fn push(degrees: f64, force: f64) -> Json {
    Json::object().with("dir", degrees).with("force", force)
}
