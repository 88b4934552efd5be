/** A Classic bot. Lengths are in cm from the centre spot, and directions in degrees from +x. */
final class Bot {
    /** Called on each turn, for one player. He wanders, and kicks a ball that he controls. */
    static Json bl_act(Json seen) {
        Json me = seen.get("players").get(seen.whole("you"));
        Json caps = seen.get("caps");
        // The nonce is random, but the same seed repeats it.
        double veer = seen.whole("nonce") % 2001 - 1000;

        Json action = new Json();
        action.set("drive", push(me.number("dir") + veer / 40, caps.number("maxdash")));
        if (seen.get("ball").whole("controller") == seen.whole("you")) {
            action.set("kick", push(veer / 5, caps.number("maxkick")));
        }
        return action;
    }

    static Json push(double degrees, double force) {
        return new Json().set("dir", degrees).set("force", force);
    }
}
