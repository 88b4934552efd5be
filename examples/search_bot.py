"""A 4 v 4 Soccer bot that chooses each kick by simulating about 170 of them."""

import cmath
import math
from typing import Any

from botliga_main import param, simulate

Json = dict[str, Any]
# A place is a complex number, x + yj, on a pitch that is turned so that we attack toward +x.
GOAL, OWN_GOAL = 4500 + 0j, -4500 + 0j
# Each is (power, loft).
SHOTS = [(1000, 0), (1000, 400), (1000, 700), (1000, 1000), (700, 900)]
PASSES = [(300, 0), (500, 0), (750, 0), (1000, 0), (750, 850)]


def place(seen: Json, thing: Json) -> complex:
    return complex(thing["x"] - 4500, thing["y"] - 3000) * (-1 if seen["team"] else 1)


def way_to(seen: Json, robot: Json, spot: complex) -> complex:
    """From a robot to a spot, as forward + left j."""
    facing = cmath.rect(-1 if seen["team"] else 1, robot["heading"] / 1000)
    return (spot - place(seen, robot)) / facing


def toward(start: complex, end: complex, distance: float) -> complex:
    return start + (end - start) * distance / max(abs(end - start), 1)


def turns_to(seen: Json, robot: Json, spot: complex) -> float:
    way = way_to(seen, robot, spot)
    delay: int = 20 if robot["mode"] == "fallen" else robot["mode_ticks"]
    return delay + abs(cmath.phase(way)) * param("turning", 2) + (abs(way) - 400) / 100


def race(seen: Json, team: int, path: list[Json], delay: float) -> tuple[float, complex, int]:
    """When and where a team first reaches the ball on its path, and with which seat."""
    robots = [robot for robot in seen["robots"] if robot["team"] == team]
    for later in path or [seen]:
        turn, ball = later["turn"] - seen["turn"], place(seen, later["ball"])
        needed, seat = min((delay + turns_to(seen, it, ball), it["seat"]) for it in robots)
        if needed <= turn and later["ball"]["z"] < seen["caps"]["kickable_z"]:
            return max(needed, turn - 2), ball, seat
    return max(needed, turn), ball, seat


def worth(seen: Json, result: Json) -> float:
    """How good a simulated kick is for us. A goal is worth 1."""
    stop = next((it for it in result["events"] if it["kind"] in ("goal", "restart")), None)
    path = [later for later in result["path"] if not stop or later["turn"] < stop["turn"]]
    our_turns, our_ball, _ = race(seen, seen["team"], path, param("our_delay", 4))
    their_turns, their_ball, _ = race(seen, 1 - seen["team"], path, param("their_delay", 3))
    gain = 0.05 + param("gain", 0.6) * math.exp(-abs(GOAL - our_ball) / 3500)
    loss = 0.05 + param("loss", 0.6) * math.exp(-abs(OWN_GOAL - their_ball) / 3500)
    if stop and stop["kind"] == "goal":
        our_turns, gain = stop["turn"] - seen["turn"] - 3, 1 if stop["team"] == seen["team"] else -1
    elif stop and our_turns > stop["turn"] - seen["turn"] - 2:
        return -loss
    chance = 1 / (1 + math.exp(min(30, our_turns - their_turns) / 2))
    return chance * gain - (1 - chance) * loss


def best_kick(seen: Json, me: Json) -> Json:
    """Simulates shots along the goal's mouth and passes all round, and returns the best."""
    to_goal = GOAL - place(seen, seen["ball"])
    aims = [way_to(seen, me, place(seen, me) + to_goal + y * 1j) for y in range(-1100, 1101, 275)]
    tries = [(1000 * cmath.phase(aim), shot) for aim in aims for shot in SHOTS if abs(aim) < 5500]
    tries += [(yaw + seen["nonce"] % 200, it) for yaw in range(-2600, 2600, 200) for it in PASSES]
    kicks = [{"yaw": yaw, "power": power, "loft": loft} for yaw, (power, loft) in tries]
    plans = [{seen["you"]: [{"shoot": kick, "cmd_vel": {}}]} for kick in kicks]
    results = simulate([{"turns": 18, "every": 2, "plans": plan} for plan in plans])
    return max(zip(kicks, results), key=lambda pair: worth(seen, pair[1]))[0]


def walk(seen: Json, me: Json, spot: complex, look_at: complex) -> Json:
    way = way_to(seen, me, spot)
    look = way if abs(way) > 700 else way_to(seen, me, look_at)
    # Running into a robot at more than 800 is a foul.
    others = [way_to(seen, me, place(seen, it)) for it in seen["robots"] if it is not me]
    is_blocked = any(abs(other - toward(0, way, 350)) < 350 for other in others)
    speed = toward(0, way, min(750 if is_blocked else 1000, 4 * abs(way)))
    return {"cmd_vel": {"vx": speed.real, "vy": speed.imag, "wz": 8000 * cmath.phase(look)}}


def bl_act(seen: Json) -> Json:
    me, team = seen["robots"][seen["you"]], seen["team"]
    if me["mode"] == "fallen":
        return {"get_up": True}
    kick_now = {"turns": 2, "plans": {seen["you"]: [{"shoot": {}}]}}
    future, trial = simulate([{"turns": 16, "every": 2}, kick_now])
    path = [later for later in future["path"] if later["score"] == seen["score"]]
    our_turns, ball, chaser = race(seen, team, path, 0)
    their_turns, their_ball, their_chaser = race(seen, 1 - team, path, 0)
    if chaser == seen["you"]:
        if any(event["kind"] == "kick" and event["seat"] == chaser for event in trial["events"]):
            return {"shoot": best_kick(seen, me)}
        return walk(seen, me, toward(ball, place(seen, me), 150), ball)

    # The others keep goal, mark the rival who is nearest to it, and attack or mark another.
    is_ours = seen["restart"]["team"] == team if seen["restart"] else our_turns < their_turns
    ball = ball if is_ours else their_ball
    waiting = [it for it in seen["robots"] if it["seat"] not in (chaser, their_chaser)]
    rivals = [place(seen, it) for it in waiting if it["team"] != team]
    rivals.sort(key=lambda rival: abs(rival - OWN_GOAL))
    marks = [toward(rival, OWN_GOAL, param("mark", 550)) for rival in rivals]
    forward = complex(min(ball.real + param("ahead", 2200), 2600), -math.copysign(1200, ball.imag))
    keeper = toward(OWN_GOAL, ball, param("keeper", 500))
    free = [it for it in waiting if it["team"] == team]
    for spot in (keeper, marks[0], forward if is_ours else marks[1]):
        nearest = min(free, key=lambda robot: abs(place(seen, robot) - spot))
        if nearest is me:
            break
        free.remove(nearest)
    return walk(seen, me, spot, ball)
