//! A Soccer bot. Lengths are in mm, speeds in mm/s and angles in mrad.

use crate::json::Json;

/// Called on each turn, for one robot. It wanders, and kicks a ball that is near.
pub fn bl_act(seen: &Json) -> Json {
    let me = &seen["robots"][seen["you"].whole()];
    let caps = &seen["caps"];
    // The nonce is random, but the same seed repeats it.
    let veer = seen["nonce"].number() % 2001.0 - 1000.0;

    let mut action = Json::object().with("get_up", me["mode"].text() == "fallen");
    // A walk stands until it is replaced.
    if seen["nonce"].whole() % 10 == 0 {
        let walk = Json::object().with("vx", caps["max_fwd"].number()).with("vy", 0);
        action.set("cmd_vel", walk.with("wz", veer * 1.5));
    }
    if distance(me, &seen["ball"]) < caps["kick_range"].number() {
        // A goal straight from a restart does not count, so it then kicks gently.
        let power = if seen["may_score"].flag() { 1000 } else { 600 };
        action.set("shoot", Json::object().with("yaw", veer).with("power", power).with("loft", 0));
    }
    action
}

fn distance(from: &Json, to: &Json) -> f64 {
    (to["x"].number() - from["x"].number()).hypot(to["y"].number() - from["y"].number())
}
