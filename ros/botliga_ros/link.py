"""One robot's topics, on DDS."""

from __future__ import annotations

import logging
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from cyclonedds.core import InstanceState, ReadCondition, SampleState, ViewState, WaitSet
from cyclonedds.domain import DomainParticipant
from cyclonedds.pub import DataWriter
from cyclonedds.qos import Policy, Qos
from cyclonedds.sub import DataReader
from cyclonedds.topic import Topic
from cyclonedds.util import duration

from .messages import Empty, JointState, Odometry, String, Twist, Vector3

T = TypeVar("T")
Topics = Mapping[str, type]
# Pairs of a topic and a message, in the order in which they are sent.
Messages = list[tuple[str, Any]]

COMMAND_TOPICS: Topics = {
    "cmd_vel": Twist,
    "kick": Vector3,
    "get_up": Empty,
    "head": JointState,
    "say": String,
}

# Only the newest message is kept, so nothing piles up and no sender waits.
_NEWEST = (Policy.History.KeepLast(1), Policy.DataRepresentation(use_cdrv0_representation=True))
# These two match every subscriber and every publisher that is not "transient local".
_SENDING = Qos(Policy.Reliability.Reliable(0), *_NEWEST)
_RECEIVING = Qos(Policy.Reliability.BestEffort, *_NEWEST)
_ANY_SAMPLE = SampleState.Any | ViewState.Any | InstanceState.Any

log = logging.getLogger(__name__)


def other_robot_topic(seat: int) -> str:
    return f"others/robot{seat}"


def sensor_topics(seen: Mapping[str, Any]) -> Topics:
    """The topics that make up this seat's observation."""
    others = [robot["seat"] for robot in seen["robots"] if robot["seat"] != seen["you"]]
    poses = ["odom", "ball", *map(other_robot_topic, others)]
    return {**dict.fromkeys(poses, Odometry), "game": String, "joint_states": JointState}


class Link:
    """Publishes some topics and subscribes to others, all under one ROS namespace."""

    def __init__(self, domain: int, namespace: str, sent: Topics, received: Topics) -> None:
        self.namespace = namespace.rstrip("/")
        self._participant = DomainParticipant(domain)
        self._writers = {
            name: DataWriter(self._participant, self._topic(name, kind), _SENDING)
            for name, kind in sent.items()
        }
        self._readers = {
            name: DataReader(self._participant, self._topic(name, kind), _RECEIVING)
            for name, kind in received.items()
        }
        self._waiters: dict[str, WaitSet] = {}

    def _topic(self, name: str, kind: type) -> Topic[Any]:
        # ROS 2 puts `rt` before the name of each topic.
        return Topic(self._participant, f"rt{self.namespace}/{name}", kind)

    def publish(self, messages: Messages) -> None:
        for name, message in messages:
            self._writers[name].write(message)

    def take(self) -> dict[str, Any]:
        """The newest message of each topic that has one."""
        taken: dict[str, Any] = {}
        for name, reader in self._readers.items():
            try:
                samples = reader.take()
            except ValueError as error:
                log.warning(f"a message on {self.namespace}/{name} cannot be read: {error}")
                continue
            if samples and samples[-1].sample_info.valid_data:
                taken[name] = samples[-1]
        return taken

    def wait_for(self, name: str, seconds: float) -> None:
        """Returns as soon as this topic has a message."""
        if name not in self._waiters:
            self._waiters[name] = WaitSet(self._participant)
            self._waiters[name].attach(ReadCondition(self._readers[name], _ANY_SAMPLE))
        self._waiters[name].wait(duration(seconds=seconds))

    def flush(self, seconds: float) -> None:
        """Waits until the reliable subscribers have all that was published."""
        for writer in self._writers.values():
            writer.wait_for_acks(duration(seconds=seconds / len(self._writers)))


def read_new(link: Link, read: Callable[[str, Any], T]) -> dict[str, T]:
    """What `read` gives for each topic's new message. One that it refuses gets a warning."""
    results = {}
    for topic, message in link.take().items():
        try:
            results[topic] = read(topic, message)
        except ValueError as error:
            log.warning(f"a message on {link.namespace}/{topic} is ignored: {error}")
    return results
