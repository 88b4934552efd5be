// A Rumble bot. Lengths are in mm and angles in mrad. Tracks run from -1000 to 1000.
#include <cmath>

#include "botliga.hpp"

static double distance(const Json &from, const Json &to) {
    return std::hypot(to["x"].number() - from["x"].number(), to["y"].number() - from["y"].number());
}

static Json build() {
    Json armor = Json().set("front", 4).set("left", 4).set("right", 4).set("back", 4).set("top", 3);
    return Json()
        .set("chassis", "box")
        .set("length", 1000)
        .set("width", 800)
        .set("weapon", Json().set("kind", "lifter").set("tier", 1))
        .set("armor", armor)
        .set("drive", 3)
        .set("srimech", true);
}

// Called on each turn. It declares its build, then wanders and fires at what is near.
Json bl_act(const Json &seen) {
    if (seen["phase"]["kind"].text() == "declare") {
        return Json().set("build", build());
    }
    const Json &me = seen["robots"][seen["you"].whole()];
    // The nonce is random, but the same seed repeats it.
    int veer = seen["nonce"].whole() % 2001 - 1000;

    bool is_enemy_near = false;
    for (const Json &robot : seen["robots"].items()) {
        is_enemy_near |= robot["team"].whole() != me["team"].whole() && distance(me, robot) < 1500;
    }
    Json action = Json().set("weapon", is_enemy_near).set("srimech", me["inverted"].flag());
    if (seen["nonce"].whole() % 10 == 0) {  // A drive stands until it is replaced.
        action.set("drive", Json().set("left", 250 - veer * 0.75).set("right", 250 + veer * 0.75));
    }
    return action;
}
