"""A Soccer bot that chooses each kick by simulating many. The manual has a lesson about it.

A place is a complex number, x + yj, with the pitch turned so that we attack toward +x.
"""

import cmath
import math
from typing import Any

from botliga_main import param, simulate

Json = dict[str, Any]
GOAL, OWN_GOAL = 4500 + 0j, -4500 + 0j
# As (power, loft): a touch, a pass, a drive, a low chip and a high one.
KICKS = [(350, 0), (650, 0), (1000, 0), (1000, 450), (800, 800), (1000, 1000)]


def place(seen: Json, thing: Json) -> complex:
    return complex(thing["x"] - 4500, thing["y"] - 3000) * (-1 if seen["team"] else 1)


def facing(seen: Json, robot: Json) -> complex:
    return cmath.rect(1 - 2 * seen["team"], robot["heading"] / 1000)


def toward(start: complex, end: complex, distance: float) -> complex:
    return start + (end - start) * distance / max(abs(end - start), 1)


def meeting(seen: Json, robot: Json) -> tuple[float, complex]:
    """How many turns the robot needs to reach the moving ball, and where the ball is then."""
    ball, here = place(seen, seen["ball"]), place(seen, robot)
    step = complex(seen["ball"]["vx"], seen["ball"]["vy"]) * (1 - 2 * seen["team"]) / 10
    delay = 20 if robot["mode"] == "fallen" else robot["mode_ticks"]
    turn = 0
    while True:
        turning = abs(cmath.phase((ball - here) / facing(seen, robot))) * 2.5
        needed = delay + turning + (abs(ball - here) - 400) / 100
        if needed <= turn or not step:
            return max(needed, turn), ball
        step = toward(0, step, max(0, 0.97 * abs(step) - 16.5))
        ball, turn = ball + step, turn + 1


def worth(seen: Json, result: Json) -> float:
    """How good the end of a rollout is for us. A goal is worth 10,000."""
    for event in result["events"]:
        if event["kind"] == "goal":
            return float(
                (10_000 - 20 * (event["turn"] - seen["turn"]))
                * (1 if event["team"] == seen["team"] else -1)
            )
    end = result["obs"]
    ours, theirs = (
        min(
            (meeting(end, it) for it in end["robots"] if (it["team"] == seen["team"]) == is_ours),
            key=lambda it: it[0],
        )
        for is_ours in (True, False)
    )
    lead = theirs[0] - ours[0]
    if end["restart"]:
        lead = 5 if end["restart"]["team"] == seen["team"] else -20
    chance = 1 / (1 + math.exp(-max(-30, min(30, lead)) / param("doubt", 3)))
    gain = param("gain", 6000) * math.exp(-abs(GOAL - ours[1]) / 3500) + 500
    loss = param("loss", 6000) * math.exp(-abs(OWN_GOAL - theirs[1]) / 3500) + 500
    return chance * gain - (1 - chance) * loss


def best_kick(seen: Json) -> Json:
    """Tries kicks in all directions, and then more directions near the best ones."""

    def ranked(kicks: list[Json]) -> list[tuple[float, int, Json]]:
        plans = [{seen["you"]: [{"shoot": kick}]} for kick in kicks]
        results = simulate(
            [{"turns": int(param("turns", 14)), "plans": it, "others": "greedy"} for it in plans]
        )
        scored = [
            (worth(seen, result), index, kicks[index]) for index, result in enumerate(results)
        ]
        return sorted(scored, reverse=True)

    yaws = range(-2200 + seen["nonce"] % 110, 2200, 110)
    rough = ranked(
        [{"yaw": yaw, "power": power, "loft": loft} for yaw in yaws for power, loft in KICKS]
    )
    fine = [
        {**kick, "yaw": kick["yaw"] + change} for *_, kick in rough[:4] for change in (-40, 0, 40)
    ]
    return ranked(fine)[0][2]


def walk(seen: Json, spot: complex, look_at: complex) -> Json:
    me = seen["robots"][seen["you"]]
    way = (spot - place(seen, me)) / facing(seen, me)
    look = way if abs(way) > 700 else (look_at - place(seen, me)) / facing(seen, me)
    speed = toward(0, way, min(1000, 4 * abs(way)))
    if any(0 < abs(place(seen, it) - place(seen, me)) < 700 for it in seen["robots"]):
        speed = toward(0, speed, min(abs(speed), 780))  # Faster than 800, a bump is a foul.
    return {"cmd_vel": {"vx": speed.real, "vy": speed.imag, "wz": 8000 * cmath.phase(look)}}


def bl_act(seen: Json) -> Json:
    me = seen["robots"][seen["you"]]
    if me["mode"] == "fallen":
        return {"get_up": True}
    mates = [robot for robot in seen["robots"] if robot["team"] == seen["team"]]
    rivals = [robot for robot in seen["robots"] if robot["team"] != seen["team"]]
    chaser = min(mates, key=lambda robot: meeting(seen, robot)[0])
    our_turns, ball = meeting(seen, chaser)
    their_turns, their_ball = min((meeting(seen, it) for it in rivals), key=lambda it: it[0])
    is_ours = (
        seen["restart"]["team"] == seen["team"] if seen["restart"] else our_turns < their_turns
    )
    if me is chaser:
        if me["mode"] == "walking" and abs(place(seen, seen["ball"]) - place(seen, me)) < 1000:
            [test] = simulate([{"turns": 2, "plans": {seen["you"]: [{"shoot": {}}]}}])
            if any(it["kind"] == "kick" and it["seat"] == seen["you"] for it in test["events"]):
                return {"shoot": best_kick(seen)}
        if our_turns > their_turns + param("patience", 2):
            return walk(seen, toward(their_ball, OWN_GOAL, param("block", 550)), their_ball)
        return walk(seen, toward(ball, GOAL, -min(300, abs(ball - place(seen, me)) - 450)), ball)
    ball = ball if is_ours else their_ball
    dangers = sorted(
        (place(seen, it) for it in rivals if abs(place(seen, it) - their_ball) > 900),
        key=lambda it: abs(it - OWN_GOAL),
    )
    marks = [toward(it, OWN_GOAL, 550) for it in dangers] + [toward(ball, OWN_GOAL, 1500)] * 2
    forward = complex(min(ball.real + 2200, 2600), -math.copysign(1200, ball.imag))
    spots = [
        toward(OWN_GOAL, ball, param("keeper", 500)),
        marks[0],
        forward if is_ours else marks[1],
    ]
    free = [robot for robot in mates if robot is not chaser]
    for spot in spots[: len(free)]:
        nearest = min(free, key=lambda robot: abs(place(seen, robot) - spot))
        if nearest is me:
            return walk(seen, spot, ball)
        free.remove(nearest)
    return {}
