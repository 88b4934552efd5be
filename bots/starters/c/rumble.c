/* A Rumble bot. Lengths are in mm and angles in mrad. Tracks run from -1000 to 1000. */
#include <math.h>
#include <string.h>

#include "botliga.h"

static double distance(const bl_json *from, const bl_json *to) {
    double dx = bl_number(to, "x") - bl_number(from, "x");
    double dy = bl_number(to, "y") - bl_number(from, "y");
    return hypot(dx, dy);
}

static void declare(bl_json *build) {
    bl_set_text(build, "chassis", "box");
    bl_set_number(build, "length", 1000);
    bl_set_number(build, "width", 800);
    bl_set_number(build, "drive", 3);
    bl_set_flag(build, "srimech", true);

    bl_json *weapon = bl_object(build, "weapon");
    bl_set_text(weapon, "kind", "lifter");
    bl_set_number(weapon, "tier", 1);

    bl_json *armor = bl_object(build, "armor");
    bl_set_number(armor, "front", 4);
    bl_set_number(armor, "left", 4);
    bl_set_number(armor, "right", 4);
    bl_set_number(armor, "back", 4);
    bl_set_number(armor, "top", 3);
}

/* Called on each turn. It declares its build, then wanders and fires at what is near. */
void bl_act(const bl_json *seen, bl_json *action) {
    if (strcmp(bl_text(bl_get(seen, "phase"), "kind"), "declare") == 0) {
        declare(bl_object(action, "build"));
        return;
    }
    const bl_json *robots = bl_get(seen, "robots");
    const bl_json *me = bl_item(robots, bl_whole(seen, "you"));
    /* The nonce is random, but the same seed repeats it. */
    int veer = bl_whole(seen, "nonce") % 2001 - 1000;

    bool is_enemy_near = false;
    for (int seat = 0; seat < bl_length(robots); seat++) {
        const bl_json *robot = bl_item(robots, seat);
        bool is_enemy = bl_whole(robot, "team") != bl_whole(me, "team");
        is_enemy_near |= is_enemy && distance(me, robot) < 1500;
    }
    bl_set_flag(action, "weapon", is_enemy_near);
    bl_set_flag(action, "srimech", bl_flag(me, "inverted"));
    if (bl_whole(seen, "nonce") % 10 == 0) { /* A drive stands until it is replaced. */
        bl_json *drive = bl_object(action, "drive");
        bl_set_number(drive, "left", 250 - veer * 0.75);
        bl_set_number(drive, "right", 250 + veer * 0.75);
    }
}
