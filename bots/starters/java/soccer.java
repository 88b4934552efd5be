/** A Soccer bot. Lengths are in mm, speeds in mm/s and angles in mrad. */
final class Bot {
    /** Called on each turn, for one robot. It wanders, and kicks a ball that is near. */
    static Json bl_act(Json seen) {
        Json me = seen.get("robots").get(seen.whole("you"));
        Json ball = seen.get("ball");
        Json caps = seen.get("caps");
        // The nonce is random, but the same seed repeats it.
        int veer = seen.whole("nonce") % 2001 - 1000;

        Json action = new Json().set("get_up", me.text("mode").equals("fallen"));
        if (seen.whole("nonce") % 10 == 0) { // A walk stands until it is replaced.
            Json walk = new Json().set("vx", caps.number("max_fwd")).set("vy", 0);
            action.set("cmd_vel", walk.set("wz", veer * 1.5));
        }
        if (distance(me, ball) < caps.number("kick_range")) {
            // A goal straight from a restart does not count, so it then kicks gently.
            int power = seen.flag("may_score") ? 1000 : 600;
            action.set("shoot", new Json().set("yaw", veer).set("power", power).set("loft", 0));
        }
        return action;
    }

    static double distance(Json from, Json to) {
        return Math.hypot(to.number("x") - from.number("x"), to.number("y") - from.number("y"));
    }
}
