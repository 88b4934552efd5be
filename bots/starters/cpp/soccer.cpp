// A Soccer bot. Lengths are in mm, speeds in mm/s and angles in mrad.
#include <cmath>

#include "botliga.hpp"

static double distance(const Json &from, const Json &to) {
    return std::hypot(to["x"].number() - from["x"].number(), to["y"].number() - from["y"].number());
}

// Called on each turn, for one robot. It wanders, and kicks a ball that is near.
Json bl_act(const Json &seen) {
    const Json &me = seen["robots"][seen["you"].whole()];
    const Json &caps = seen["caps"];
    // The nonce is random, but the same seed repeats it.
    int veer = seen["nonce"].whole() % 2001 - 1000;

    Json action;
    action.set("get_up", me["mode"].text() == "fallen");
    if (seen["nonce"].whole() % 10 == 0) {  // A walk stands until it is replaced.
        action.set("cmd_vel", Json().set("vx", caps["max_fwd"]).set("vy", 0).set("wz", veer * 1.5));
    }
    if (distance(me, seen["ball"]) < caps["kick_range"].number()) {
        // A goal straight from a restart does not count, so it then kicks gently.
        int power = seen["may_score"].flag() ? 1000 : 600;
        action.set("shoot", Json().set("yaw", veer).set("power", power).set("loft", 0));
    }
    return action;
}
