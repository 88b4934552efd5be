// A Classic bot. Lengths are in cm from the centre spot, and directions in degrees from +x.
#include "botliga.hpp"

static Json push(double degrees, double force) {
    return Json().set("dir", degrees).set("force", force);
}

// Called on each turn, for one player. He wanders, and kicks a ball that he controls.
Json bl_act(const Json &seen) {
    const Json &me = seen["players"][seen["you"].whole()];
    const Json &caps = seen["caps"];
    // The nonce is random, but the same seed repeats it.
    double veer = seen["nonce"].whole() % 2001 - 1000;

    Json action;
    action.set("drive", push(me["dir"].number() + veer / 40, caps["maxdash"].number()));
    if (seen["ball"]["controller"].whole() == seen["you"].whole()) {
        action.set("kick", push(veer / 5, caps["maxkick"].number()));
    }
    return action;
}
