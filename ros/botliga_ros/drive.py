"""A Botliga bot drives a robot."""

from __future__ import annotations

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import partial

from .bot import Bot
from .commands import STOP, one_shot_messages, walk_message, within_gait
from .link import COMMAND_TOPICS, Link, Topics, read_new, sensor_topics
from .sensors import Belief
from .units import Json

# The robot stops when the bot or a needed pose has been silent for this long.
SILENCE_S = 0.5
REPEAT_S = 0.1
# Each wait ends after this long, so that the timers above are kept.
POLL_S = 0.01
# A pose that is this share of a tick newer starts the next turn.
TICK_SHARE = 0.9
LAST_STOPS, FLUSH_S = 3, 1.0

log = logging.getLogger(__name__)


class Driver:
    """Turns poses into observations, and actions into commands. `clock` gives seconds."""

    def __init__(self, link: Link, bot: Bot, first: Json, clock: Callable[[], float]) -> None:
        self._link, self._bot, self._first, self._clock = link, bot, first, clock
        self._belief = Belief(first)
        # With vision, a bot expects to lose sight of the ball, and looks for it.
        self._needed = ["odom"] if first["vision"] else ["odom", "ball"]
        self._walk = STOP
        pending = first["motors"]["pending"] if first["motors"] else []
        self._pending: deque[Json] = deque(pending, maxlen=len(pending))
        self._has_new_pose = self._is_bot_thinking = False
        self._asked_at = self._asked_stamp_ms = self._sent_at = -math.inf
        self._answered_at = clock()
        self._stop_reason: str | None = None

    def step(self) -> None:
        """Does whatever is due. It waits for at most `POLL_S`."""
        if not self._is_bot_thinking:
            self._link.wait_for("odom", POLL_S)
        self._read_sensors()
        if self._is_bot_thinking:
            self._read_answer()
        elif self._is_turn_due():
            self._ask()
        self._stop_if_silent()
        if self._clock() - self._sent_at >= REPEAT_S:
            self._send_walk()

    def _read_sensors(self) -> None:
        was_before_kickoff = self._belief.is_before_kickoff()
        read_topics = read_new(self._link, partial(self._belief.read, now=self._clock()))
        self._has_new_pose |= "odom" in read_topics
        if self._belief.is_before_kickoff() and not was_before_kickoff:
            self._walk = STOP

    def _silent_topic(self) -> str | None:
        """A needed pose that is missing or old."""
        for name in self._needed:
            waited_s = self._clock() - self._belief.arrivals.get(name, -math.inf)
            if waited_s > SILENCE_S or self._belief.age_ms(name) > 1000 * SILENCE_S:
                return name
        return None

    def _is_turn_due(self) -> bool:
        """A simulator's time may run faster than the clock, and a stamp may be left at zero."""
        if not self._has_new_pose or self._silent_topic():
            return False
        by_stamp_ms = abs(self._belief.stamps_ms["odom"] - self._asked_stamp_ms)
        by_clock_ms = 1000 * (self._clock() - self._asked_at)
        return bool(max(by_stamp_ms, by_clock_ms) >= TICK_SHARE * self._first["caps"]["tick_ms"])

    def _ask(self) -> None:
        seen = self._belief.next_observation()
        if seen["motors"]:
            seen["motors"]["pending"] = list(self._pending)
        self._bot.ask(seen)
        self._has_new_pose, self._is_bot_thinking = False, True
        self._asked_at, self._asked_stamp_ms = self._clock(), self._belief.stamps_ms["odom"]

    def _read_answer(self) -> None:
        action = self._bot.next_line(POLL_S)
        if action is None:
            return
        self._is_bot_thinking = False
        if "error" in action:
            log.warning(action["error"])
        # An answer to an old observation could walk the robot into something.
        elif self._clock() - self._asked_at <= SILENCE_S and not self._silent_topic():
            self._answered_at = self._clock()
            self._obey(action)

    def _obey(self, action: Json) -> None:
        if walk := action.get("cmd_vel"):
            self._walk = within_gait(walk, self._first["caps"])
        if not self._belief.may_walk():
            action.pop("shoot", None)
        self._link.publish(one_shot_messages(action, self._first))
        self._pending.append({name: action[name] for name in action if name != "say"})
        self._send_walk()

    def _stop_if_silent(self) -> None:
        reason = None
        if silent := self._silent_topic():
            reason = f"{self._link.namespace}/{silent} has no new pose that it can use"
        elif self._clock() - self._answered_at > SILENCE_S:
            reason = "the bot has given no action"
        if reason is not None and self._stop_reason is None:
            self._walk = STOP
            self._send_walk()
        if reason != self._stop_reason:
            log.info(f"the robot stands still, because {reason}" if reason else "the bot drives")
        self._stop_reason = reason

    def _send_walk(self) -> None:
        walk = self._walk if self._belief.may_walk() else STOP
        self._link.publish([("cmd_vel", walk_message(walk))])
        self._sent_at = self._clock()


def drive(
    open_link: Callable[[int, Topics, Topics], Link], bot: Bot, stop: threading.Event
) -> None:
    """Drives until `stop` is set. However it ends, its last message stops the robot."""
    while (first := bot.next_line(REPEAT_S)) is None:
        if stop.is_set():
            return
    link = open_link(first["you"], COMMAND_TOPICS, sensor_topics(first))
    try:
        driver = Driver(link, bot, first, time.monotonic)
        while not stop.is_set():
            driver.step()
    finally:
        # A subscriber that is not reliable may lose one of them.
        for _ in range(LAST_STOPS):
            link.publish([("cmd_vel", walk_message(STOP))])
            time.sleep(POLL_S)
        link.flush(FLUSH_S)
