//! A Rumble bot. Lengths are in mm and angles in mrad. Tracks run from -1000 to 1000.

use crate::json::Json;

const BUILD: &str = r#"{
    "chassis": "box",
    "length": 1000,
    "width": 800,
    "weapon": {"kind": "lifter", "tier": 1},
    "armor": {"front": 4, "left": 4, "right": 4, "back": 4, "top": 3},
    "drive": 3,
    "srimech": true
}"#;

/// Called on each turn. It declares its build, then wanders and fires at what is near.
pub fn bl_act(seen: &Json) -> Json {
    if seen["phase"]["kind"].text() == "declare" {
        return Json::object().with("build", Json::parse(BUILD).expect("BUILD must be JSON"));
    }
    let me = &seen["robots"][seen["you"].whole()];
    // The nonce is random, but the same seed repeats it.
    let veer = seen["nonce"].number() % 2001.0 - 1000.0;

    let mut enemies = seen["robots"].items().iter().filter(|robot| robot["team"] != me["team"]);
    let mut action = Json::object()
        .with("weapon", enemies.any(|enemy| distance(me, enemy) < 1500.0))
        .with("srimech", me["inverted"].flag());
    // A drive stands until it is replaced.
    if seen["nonce"].whole() % 10 == 0 {
        let (left, right) = (250.0 - veer * 0.75, 250.0 + veer * 0.75);
        action.set("drive", Json::object().with("left", left).with("right", right));
    }
    action
}

fn distance(from: &Json, to: &Json) -> f64 {
    (to["x"].number() - from["x"].number()).hypot(to["y"].number() - from["y"].number())
}
