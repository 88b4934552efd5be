"""A ROS node plays a seat. To Botliga, this is a bot."""

from __future__ import annotations

import json
import logging
import sys
from collections.abc import Callable
from functools import partial

from .commands import STOP, read_command
from .link import COMMAND_TOPICS, Link, Topics, read_new, sensor_topics
from .sensors import sensor_messages
from .units import Json, to_mrad, to_radians

# A robot whose node sends no `cmd_vel` for this much of the match's time stops.
SILENCE_MS = 500
# Botliga gives a bot 10 s for its first answer. The node is looked for in this part of them.
FIRST_TRIES, FIRST_TRY_S = 50, 0.1

log = logging.getLogger(__name__)


class Seat:
    def __init__(self, link: Link, wait_s: float) -> None:
        self._link, self._wait_s = link, wait_s
        self._last_seen: Json | None = None
        self._last_walk_turn: int | None = None

    def act(self, seen: Json) -> Json:
        """Publishes an observation, and returns what the node has ordered."""
        action = self._take_commands(seen)
        # A walk that came after the last turn's wait is not the answer to this turn.
        late_walk = action.pop("cmd_vel", None)
        is_first = self._last_seen is None
        for _ in range(FIRST_TRIES if is_first else 1):
            self._link.publish(sensor_messages(seen, self._turning(seen)))
            self._link.wait_for("cmd_vel", FIRST_TRY_S if is_first else self._wait_s)
            action |= self._take_commands(seen)
            if "cmd_vel" in action:
                break
        self._last_seen = seen

        if walk := action.get("cmd_vel", late_walk):
            self._last_walk_turn = seen["turn"]
            return {**action, "cmd_vel": walk}
        topic = f"{self._link.namespace}/cmd_vel"
        if self._last_walk_turn is None:
            log.warning(f"the robot stands still, because no geometry_msgs/Twist comes on {topic}")
        elif (seen["turn"] - self._last_walk_turn) * seen["caps"]["tick_ms"] >= SILENCE_MS:
            log.warning(f"the robot stops, because {topic} has fallen silent")
            action["cmd_vel"] = STOP
        return action

    def _take_commands(self, seen: Json) -> Json:
        action: Json = {}
        for part in read_new(self._link, partial(read_command, seen=seen)).values():
            action |= part
        return action

    def _turning(self, seen: Json) -> float:
        """How fast it has turned since the last observation, in radians a second."""
        earlier, you = self._last_seen, seen["you"]
        if earlier is None or seen["turn"] <= earlier["turn"] or seen["phase"]["kind"] != "play":
            return 0.0
        change = to_radians(seen["robots"][you]["heading"] - earlier["robots"][you]["heading"])
        elapsed_ms: int = (seen["turn"] - earlier["turn"]) * seen["caps"]["tick_ms"]
        return to_mrad(change) / elapsed_ms


def play(open_link: Callable[[int, Topics, Topics], Link], wait_s: float) -> None:
    """Answers each observation on standard input."""
    seat = None
    for line in sys.stdin:
        seen = json.loads(line)
        if "attacking_goal_x" not in seen or "robots" not in seen:
            raise SystemExit("error: the ROS bridge plays only Soccer")
        seat = seat or Seat(open_link(seen["you"], sensor_topics(seen), COMMAND_TOPICS), wait_s)
        print(json.dumps(seat.act(seen)), flush=True)
