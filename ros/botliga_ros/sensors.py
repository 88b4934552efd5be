"""An observation as ROS messages, and back."""

from __future__ import annotations

import copy
import json
import logging
import random
from typing import Any

from .link import Messages, other_robot_topic
from .messages import Odometry, String
from .poses import MARGIN_MM, Field, stamp_at, time_ms_of
from .units import Json, head_message, read_head, whole

# These pass between an observation and the topic `game` unchanged.
GAME_FIELDS = (
    *("score", "half", "turn", "phase", "restart", "may_score", "foul_ticks"),
    *("last_toucher", "kick_age", "heard", "nonce", "team_nonce"),
)
# These are only published. In the other direction, the settings decide them.
FIXED_FIELDS = ("you", "team", "team_size", "max_turns")
MODE_FIELDS = ("mode", "mode_ticks")
MAX_AGE_TURNS = 9999
MAX_GAME_CHARACTERS = 16_000
KNOWN_FIELDS = {*GAME_FIELDS, *FIXED_FIELDS, "robots", "field", "indirect", "radio_left"}

log = logging.getLogger(__name__)


def sensor_messages(seen: Json, turning: float) -> Messages:
    """`odom` comes last, so that a node which waits for it has the rest too."""
    field, tick_ms = Field(seen), seen["caps"]["tick_ms"]

    def pose(thing: Json, name: str, turning: float = 0.0) -> Odometry:
        return field.message(thing, name, (seen["turn"] - thing.get("age", 0)) * tick_ms, turning)

    messages: Messages = [("game", String(json.dumps(_game_of(seen, field))))]
    if seen.get("vision"):
        head = head_message(seen["vision"]["head"])
        head.header.stamp = stamp_at(seen["turn"] * tick_ms)
        messages.append(("joint_states", head))
    for seat, robot in enumerate(seen["robots"]):
        if seat != seen["you"]:
            messages.append((other_robot_topic(seat), pose(robot, f"robot{seat}")))
    own = pose(seen["robots"][seen["you"]], "base_link", turning)
    return [*messages, ("ball", pose(seen["ball"], "ball")), ("odom", own)]


def _game_of(seen: Json, field: Field) -> Json:
    game = {name: seen[name] for name in (*FIXED_FIELDS, *GAME_FIELDS) if name in seen}
    game["robots"] = [{name: robot[name] for name in MODE_FIELDS} for robot in seen["robots"]]
    sizes_mm = (seen["width"], seen["height"], seen["goal_hi"] - seen["goal_lo"])
    game["field"] = dict(zip(("length", "width", "goal_width"), (size / 1000 for size in sizes_mm)))
    game["indirect"] = seen.get("indirect")
    if indirect := game["indirect"]:
        spot = field.to_metres(indirect)
        game["indirect"] = {"team": indirect["team"], "x": spot.real, "y": spot.imag}
    if seen.get("vision"):
        game["radio_left"] = seen["vision"]["radio_left"]
    return game


class Belief:
    """The newest of each message, from which observations are made."""

    def __init__(self, first: Json) -> None:
        """`first` is the seat's first observation of a match. It has all that never changes."""
        self._field, self._seen = Field(first), copy.deepcopy(first)
        self._seen |= {"phase": {"kind": "play"}, "may_score": True}
        self._seen |= {"restart": None, "indirect": None}
        self._things = {"ball": self._seen["ball"]}
        for seat, robot in enumerate(self._seen["robots"]):
            self._things["odom" if seat == first["you"] else other_robot_topic(seat)] = robot
            # A robot that nobody reports stands off the pitch.
            robot |= {"x": (seat + 1) * 1000, "y": -MARGIN_MM}
        self._game: Json = {}
        self._observations = 0
        self.stamps_ms: dict[str, float] = {}
        # When each pose came, in seconds. One that repeats its stamp is not new.
        self.arrivals: dict[str, float] = {}

    def read(self, topic: str, message: Any, now: float) -> None:
        """Raises `ValueError` for a message that cannot be used, and then changes nothing."""
        if topic == "game":
            self._game |= self._read_game(message.data)
        elif topic == "joint_states":
            if vision := self._seen["vision"]:
                vision["head"] = read_head(message, vision["head"])
        else:
            read = self._field.read_ball if topic == "ball" else self._field.read_robot
            self._things[topic] |= read(message)
            stamp_ms = time_ms_of(message)
            if stamp_ms == 0 or stamp_ms != self.stamps_ms.get(topic):
                self.stamps_ms[topic], self.arrivals[topic] = stamp_ms, now

    def _read_game(self, text: str) -> Json:
        """The values are checked later, with the whole observation."""
        if len(text) > MAX_GAME_CHARACTERS:
            raise ValueError(f"it is longer than {MAX_GAME_CHARACTERS} characters")
        try:
            given = json.loads(text)
            game = {name: given[name] for name in (*GAME_FIELDS, "radio_left") if name in given}
            if "robots" in given:
                game["robots"] = [
                    {name: robot[name] for name in MODE_FIELDS if name in robot}
                    for robot in given["robots"]
                ]
            for name in given.keys() - KNOWN_FIELDS:
                log.warning(f"`game` has the unknown field {name[:40]!r}, which is ignored")
            if "indirect" in given:
                game["indirect"] = None
            if indirect := given.get("indirect"):
                spot = self._field.to_place(complex(indirect["x"], indirect["y"]))
                game["indirect"] = {"team": indirect["team"], **spot}
        except (AttributeError, KeyError, OverflowError, RecursionError, TypeError) as error:
            raise ValueError(f"it is not a JSON object with the game's fields: {error!r}") from None
        return game

    def is_before_kickoff(self) -> bool:
        phase = self._game.get("phase")
        return isinstance(phase, dict) and phase.get("kind") == "kickoff"

    def may_walk(self) -> bool:
        turn, robots = self._game.get("turn"), dict(enumerate(self._game.get("robots", [])))
        is_over = isinstance(turn, int) and turn >= self._seen["max_turns"]
        is_down = robots.get(self._seen["you"], {}).get("mode") in ("fallen", "getting_up")
        return not (self.is_before_kickoff() or is_over or is_down)

    def next_observation(self) -> Json:
        """It needs an `odom` first."""
        for topic, thing in self._things.items():
            thing["age"] = self._age_turns(topic)
        seen, game = copy.deepcopy(self._seen), dict(self._game)
        for robot, modes in zip(seen["robots"], game.pop("robots", [])):
            robot |= modes
        radio_left = game.pop("radio_left", None)
        if seen["vision"] and radio_left is not None:
            seen["vision"]["radio_left"] = radio_left
        seen |= {"turn": self._observations % seen["max_turns"], "nonce": random.getrandbits(31)}
        seen |= game
        if "half" not in game and isinstance(seen["turn"], int):
            seen["half"] = 1 if 2 * seen["turn"] < seen["max_turns"] else 2
        self._observations += 1
        # A radio message is heard only once.
        self._game.pop("heard", None)
        return seen

    def age_ms(self, topic: str) -> float:
        """How much older than `odom` a pose is, by its arrival or by its stamp. Both have come."""
        stamps_ms = (self.stamps_ms["odom"], self.stamps_ms[topic])
        by_stamp_ms = stamps_ms[0] - stamps_ms[1] if all(stamps_ms) else 0
        return max(by_stamp_ms, 1000 * (self.arrivals["odom"] - self.arrivals[topic]))

    def _age_turns(self, topic: str) -> int:
        if topic not in self.arrivals:
            return MAX_AGE_TURNS
        return whole(self.age_ms(topic) // self._seen["caps"]["tick_ms"], 0, MAX_AGE_TURNS)
