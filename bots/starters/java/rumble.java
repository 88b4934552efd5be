/** A Rumble bot. Lengths are in mm and angles in mrad. Tracks run from -1000 to 1000. */
final class Bot {
    static final Json BUILD = new Json()
        .set("chassis", "box")
        .set("length", 1000)
        .set("width", 800)
        .set("weapon", new Json().set("kind", "lifter").set("tier", 1))
        .set("armor", new Json()
            .set("front", 4).set("left", 4).set("right", 4).set("back", 4).set("top", 3))
        .set("drive", 3)
        .set("srimech", true);

    /** Called on each turn. It declares its build, then wanders and fires at what is near. */
    static Json bl_act(Json seen) {
        if (seen.get("phase").text("kind").equals("declare")) {
            return new Json().set("build", BUILD);
        }
        Json me = seen.get("robots").get(seen.whole("you"));
        // The nonce is random, but the same seed repeats it.
        int veer = seen.whole("nonce") % 2001 - 1000;

        boolean isEnemyNear = false;
        for (Json robot : seen.get("robots").items()) {
            isEnemyNear |= robot.whole("team") != me.whole("team") && distance(me, robot) < 1500;
        }
        Json action = new Json().set("weapon", isEnemyNear).set("srimech", me.flag("inverted"));
        if (seen.whole("nonce") % 10 == 0) { // A drive stands until it is replaced.
            double steer = veer * 0.75;
            action.set("drive", new Json().set("left", 250 - steer).set("right", 250 + steer));
        }
        return action;
    }

    static double distance(Json from, Json to) {
        return Math.hypot(to.number("x") - from.number("x"), to.number("y") - from.number("y"));
    }
}
