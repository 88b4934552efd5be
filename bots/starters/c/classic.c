/* A Classic bot. Lengths are in cm from the centre spot, and directions in degrees from +x. */
#include "botliga.h"

static void push(bl_json *command, double degrees, double force) {
    bl_set_number(command, "dir", degrees);
    bl_set_number(command, "force", force);
}

/* Called on each turn, for one player. He wanders, and kicks a ball that he controls. */
void bl_act(const bl_json *seen, bl_json *action) {
    const bl_json *me = bl_item(bl_get(seen, "players"), bl_whole(seen, "you"));
    const bl_json *caps = bl_get(seen, "caps");
    /* The nonce is random, but the same seed repeats it. */
    double veer = bl_whole(seen, "nonce") % 2001 - 1000;

    push(bl_object(action, "drive"), bl_number(me, "dir") + veer / 40, bl_number(caps, "maxdash"));
    if (bl_whole(bl_get(seen, "ball"), "controller") == bl_whole(seen, "you")) {
        push(bl_object(action, "kick"), veer / 5, bl_number(caps, "maxkick"));
    }
}
