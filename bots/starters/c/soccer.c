/* A Soccer bot. Lengths are in mm, speeds in mm/s and angles in mrad. */
#include <math.h>
#include <string.h>

#include "botliga.h"

static double distance(const bl_json *from, const bl_json *to) {
    double dx = bl_number(to, "x") - bl_number(from, "x");
    double dy = bl_number(to, "y") - bl_number(from, "y");
    return hypot(dx, dy);
}

/* Called on each turn, for one robot. It wanders, and kicks a ball that is near. */
void bl_act(const bl_json *seen, bl_json *action) {
    const bl_json *me = bl_item(bl_get(seen, "robots"), bl_whole(seen, "you"));
    const bl_json *caps = bl_get(seen, "caps");
    /* The nonce is random, but the same seed repeats it. */
    int veer = bl_whole(seen, "nonce") % 2001 - 1000;

    bl_set_flag(action, "get_up", strcmp(bl_text(me, "mode"), "fallen") == 0);
    if (bl_whole(seen, "nonce") % 10 == 0) { /* A walk stands until it is replaced. */
        bl_json *walk = bl_object(action, "cmd_vel");
        bl_set_number(walk, "vx", bl_number(caps, "max_fwd"));
        bl_set_number(walk, "vy", 0);
        bl_set_number(walk, "wz", veer * 1.5);
    }
    if (distance(me, bl_get(seen, "ball")) < bl_number(caps, "kick_range")) {
        bl_json *shot = bl_object(action, "shoot");
        bl_set_number(shot, "yaw", veer);
        /* A goal straight from a restart does not count, so it then kicks gently. */
        bl_set_number(shot, "power", bl_flag(seen, "may_score") ? 1000 : 600);
        bl_set_number(shot, "loft", 0);
    }
}
