"""Learns a game with PPO, against house bots and its own past selves. It needs only NumPy.

python python/examples/ppo.py learner --variant 1v1 --minutes 15
botliga match soccer learner pro --variant 1v1 --games 20
"""

from __future__ import annotations

import argparse
import time
from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import botliga
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

HIDDEN = 128
REPEAT = 2
# A round plays this many seats for this many steps, and then learns from them.
SEATS, STEPS = 512, 32
EPOCHS, MINIBATCH = 2, 2048
LEARNING_RATE, MAX_GRADIENT = 1e-3, 1.0
DISCOUNT, TRACE_DECAY, CLIP = 0.99, 0.93, 0.2
# The noise on the amounts narrows from the first of these to the second.
SPREADS = (0.5, 0.15)
# An aim needs less noise than a walk.
AIM_SPREAD = 0.3
SWITCH_ENTROPY = 0.01
POOL_SIZE, ROUNDS_BETWEEN_SELVES = 12, 40
# Training's episodes are short, so it would never see these numbers as they are in a whole match.
IGNORED_IN_SOCCER = ("match.lead", "match.time_left")
SWITCHES = ("kick", "weapon", "say")


class Network:
    """Two hidden layers with ReLU, which learn by Adam."""

    def __init__(self, inputs: int, outputs: int, rng: np.random.Generator) -> None:
        self.parts: list[Array] = []
        for given, made in pairwise([inputs, HIDDEN, HIDDEN, outputs]):
            weights = rng.standard_normal((given, made), np.float32) * (2 / given) ** 0.5
            self.parts += [weights, np.zeros(made, np.float32)]
        self.parts[-2] *= 0.01
        self.means = [np.zeros_like(part) for part in self.parts]
        self.squares = [np.zeros_like(part) for part in self.parts]
        self.updates = 0

    def __call__(self, inputs: Array) -> Array:
        self.layer_inputs = [inputs]
        for weights, biases in (self.parts[0:2], self.parts[2:4]):
            hidden = self.layer_inputs[-1] @ weights
            hidden += biases
            self.layer_inputs.append(np.maximum(hidden, 0, out=hidden))
        outputs: Array = self.layer_inputs[-1] @ self.parts[4] + self.parts[5]
        return outputs

    def learn(self, slopes: Array, rate: float) -> None:
        """`slopes` is the gradient of each row's loss by the outputs of the last call."""
        slopes = (slopes / len(slopes)).astype(np.float32)
        gradients: list[Array] = []
        for layer in (2, 1, 0):
            inputs = self.layer_inputs[layer]
            gradients = [inputs.T @ slopes, slopes.sum(axis=0), *gradients]
            if layer > 0:
                slopes = slopes @ self.parts[2 * layer].T
                slopes *= inputs > 0
        size = sum(float(np.vdot(gradient, gradient)) for gradient in gradients) ** 0.5
        self.updates += 1
        rate *= (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for part, mean, square, gradient in zip(self.parts, self.means, self.squares, gradients):
            gradient *= min(1.0, MAX_GRADIENT / (size + 1e-9))
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            part -= rate * mean / (np.sqrt(square) + 1e-7)


class Steps(NamedTuple):
    """Each array has a row for each step of each seat."""

    seen: Array
    controls: Array
    # Whether each control had any effect. The others teach nothing.
    counted: Array
    log_chances: Array
    advantages: Array
    returns: Array


class Learner:
    """One policy for all its seats. A switch is a coin toss, and an amount has Gaussian noise."""

    def __init__(self, env: botliga.VectorEnv, seed: int) -> None:
        self.env, self.rng = env, np.random.default_rng(seed)
        names = env.action_names
        self.is_switch = np.isin(names, SWITCHES)
        self.is_kick = np.isin(names, "kick")
        self.is_of_kick = np.array([name.startswith("kick_") for name in names])
        self.spread_shares = np.where(np.isin(names, "kick_yaw"), AIM_SPREAD, 1).astype(np.float32)
        self.spreads = SPREADS[0] * self.spread_shares
        ignored = IGNORED_IN_SOCCER if env.game == "soccer" else ()
        self.scales = np.where(np.isin(env.observation_names, ignored), 0, 1).astype(np.float32)
        self.actor = Network(len(self.scales), len(names), self.rng)
        self.critic = Network(len(self.scales), 1, self.rng)
        self.seen = self.as_rows(env.reset()[0])
        self.steps = 0

    def as_rows(self, observations: Array) -> Array:
        rows: Array = observations.reshape(-1, len(self.scales)) * self.scales
        return rows

    def frozen(self, name: str = "policy") -> botliga.Policy:
        first, bias1, second, bias2, third, bias3 = self.actor.parts
        layers = [(first.T * self.scales, bias1), "relu", (second.T, bias2), "relu"]
        return botliga.freeze([*layers, (third.T, bias3)], self.env, name)

    def sample(self, outputs: Array) -> tuple[Array, Array]:
        """Returns the controls, with 0 or 1 for a switch, and which of them count."""
        controls = outputs + self.spreads * self.rng.standard_normal(outputs.shape, np.float32)
        allowed = self.env.action_masks().reshape(len(outputs), -1)
        is_on = self.rng.random(allowed.shape) < sigmoid(outputs[:, self.is_switch])
        controls[:, self.is_switch] = is_on & allowed
        return controls, self.counted(controls, allowed)

    def counted(self, controls: Array, allowed: Array) -> Array:
        counted = np.ones_like(controls)
        counted[:, self.is_switch] = allowed
        counted[:, self.is_of_kick] = controls[:, self.is_kick]
        return counted

    def log_chances(self, outputs: Array, controls: Array, counted: Array) -> tuple[Array, Array]:
        """The log of each row's chance, and its gradient by the outputs."""
        misses = (controls - outputs) / self.spreads
        of_switch = controls * outputs - np.logaddexp(0, outputs)
        logs = np.where(self.is_switch, of_switch, -0.5 * misses * misses)
        slopes = np.where(self.is_switch, controls - sigmoid(outputs), misses / self.spreads)
        return (logs * counted).sum(axis=1), slopes * counted

    def step(self, controls: Array) -> tuple[Array, Array]:
        """Returns each row's reward, and whether its episode goes on."""
        shaped = controls.reshape(self.env.num_envs, len(self.env.seats), -1)
        actions = {"amounts": shaped[..., ~self.is_switch], "switches": shaped[..., self.is_switch]}
        observations, rewards, terminated, truncated, info = self.env.step(actions)
        has_ended = terminated | truncated
        # An episode that is only cut short would have gone on to earn more.
        if truncated.any():
            last_seen = self.as_rows(info["final_obs"][truncated[has_ended]])
            rewards[truncated] += DISCOUNT * self.critic(last_seen).reshape(-1, rewards.shape[1])
        self.seen = self.as_rows(observations)
        self.steps += len(controls)
        return rewards.ravel(), ~has_ended.repeat(rewards.shape[1])

    def play_round(self) -> Steps:
        played = []
        for _ in range(STEPS):
            seen, outputs = self.seen, self.actor(self.seen)
            controls, counted = self.sample(outputs)
            logs, _ = self.log_chances(outputs, controls, counted)
            values = self.critic(seen)[:, 0]
            played.append((seen, controls, counted, logs, values, *self.step(controls)))
        seen, controls, counted, logs, values, rewards, goes_on = map(np.array, zip(*played))

        # Generalised advantage estimation.
        advantages = np.zeros_like(rewards)
        next_value, next_advantage = self.critic(self.seen)[:, 0], 0.0
        for step in reversed(range(STEPS)):
            later = DISCOUNT * goes_on[step] * (next_value + TRACE_DECAY * next_advantage)
            advantages[step] = rewards[step] + later - values[step]
            next_value, next_advantage = values[step], advantages[step]
        arrays = (seen, controls, counted, logs, advantages, advantages + values)
        return Steps(*(array.reshape(-1, *array.shape[2:]) for array in arrays))

    def minibatches(self, count: int) -> Iterator[Array]:
        for _ in range(EPOCHS):
            yield from np.array_split(self.rng.permutation(count), max(1, count // MINIBATCH))

    def improve(self, progress: float) -> None:
        """One round of PPO. `progress` runs from 0 to 1 over the training."""
        self.spreads = float(np.interp(progress, (0, 1), SPREADS)) * self.spread_shares
        steps, rate = self.play_round(), LEARNING_RATE * (1.02 - progress)
        advantages = (steps.advantages - steps.advantages.mean()) / (steps.advantages.std() + 1e-8)
        for rows in self.minibatches(len(advantages)):
            seen, counted, advantage = steps.seen[rows], steps.counted[rows], advantages[rows]
            outputs = self.actor(seen)
            logs, slopes = self.log_chances(outputs, steps.controls[rows], counted)
            ratio = np.exp(np.minimum(logs - steps.log_chances[rows], 2))
            is_clipped = np.sign(advantage) * (ratio - 1) > CLIP
            loss_slopes = -(ratio * advantage * ~is_clipped)[:, None] * slopes
            # These keep a switch from becoming certain, and an amount from drifting out of range.
            certainty = SWITCH_ENTROPY * outputs * sigmoid(outputs) * sigmoid(-outputs) * counted
            excess = 0.1 * (outputs - outputs.clip(-1.2, 1.2))
            self.actor.learn(loss_slopes + np.where(self.is_switch, certainty, excess), rate)
            self.critic.learn(self.critic(seen) - steps.returns[rows, None], rate)

    def imitate(self, teacher: str) -> None:
        """One round in which it plays by itself, and learns what the teacher would have done."""
        played = []
        for _ in range(STEPS):
            answer = self.env.house_actions(teacher)
            wanted = np.empty((len(self.seen), len(self.is_switch)), np.float32)
            wanted[:, ~self.is_switch] = answer["amounts"].reshape(len(wanted), -1)
            wanted[:, self.is_switch] = answer["switches"].reshape(len(wanted), -1)
            # A kick that is ordered early waits for the ball, so only its absence is no lesson.
            counted = self.counted(wanted, np.where(self.is_kick, wanted, 1)[:, self.is_switch])
            played.append((self.seen, wanted, counted))
            self.step(self.sample(self.actor(self.seen))[0])
        seen, wanted, counted = map(np.concatenate, zip(*played))
        weights = np.where(self.is_of_kick, 10, 1)
        for rows in self.minibatches(len(seen)):
            outputs = self.actor(seen[rows])
            # The target of a switch stops short of certainty, so that PPO can still change it.
            targets = np.where(self.is_switch, 4 * wanted[rows] - 2, wanted[rows])
            slopes = (outputs - targets).clip(-0.5, 0.5) * counted[rows] * weights
            self.actor.learn(slopes, 2 * LEARNING_RATE)


def sigmoid(numbers: Array) -> Array:
    shares: Array = (1 + np.tanh(numbers / 2)) / 2
    return shares


def make_env(given: argparse.Namespace) -> botliga.VectorEnv:
    options: dict[str, Any] = {"repeat": REPEAT, "actions": "hybrid", "shaping": 1.0}
    if given.game == "soccer":
        options |= {"referee": True, "open_play": 0.6, "max_steps": 200}
    else:
        options |= {"build": given.build, "opponent_build": given.build}
    options |= {"variant": given.variant, "opponent": given.against}
    seats = len(botliga.VectorEnv(given.game, 1, **options).seats)
    options |= {"threads": given.threads, "seed": given.seed * SEATS}
    return botliga.VectorEnv(given.game, SEATS // seats, **options)


def report(learner: Learner, minutes: float, given: argparse.Namespace) -> None:
    """Plays whole matches on both sides, with seeds that training does not use."""
    policy, build = learner.frozen(), given.build if given.game == "rumble" else None
    words = [f"{minutes:5.1f} min", f"{learner.steps:11,} steps"]
    for bot in dict.fromkeys(given.against):
        won, drawn, lost, *_ = botliga.evaluate(policy, bot, given.matches, opponent_build=build)
        words.append(f"{bot} {won}-{drawn}-{lost}")
    print("  ".join(words), flush=True)


def train(given: argparse.Namespace) -> Learner:
    learner = Learner(make_env(given), given.seed)
    selves: deque[botliga.Policy] = deque(maxlen=POOL_SIZE)
    minutes, rounds, reports = 0.0, 0, 0
    while minutes < given.minutes:
        start = time.monotonic()
        imitation_minutes = given.minutes * given.imitation_share if given.imitate else 0
        if minutes < imitation_minutes:
            learner.imitate(given.imitate)
        else:
            learner.improve((minutes - imitation_minutes) / (given.minutes - imitation_minutes))
        rounds += 1
        if rounds % ROUNDS_BETWEEN_SELVES == 0:
            selves.append(learner.frozen(f"round-{rounds}"))
            mix: dict[Any, float] = {past: given.self_play / len(selves) for past in selves}
            for bot in given.against:
                mix[bot] = mix.get(bot, 0) + (1 - given.self_play) / len(given.against)
            learner.env.opponent = mix
        # The clock stops for a report.
        minutes += (time.monotonic() - start) / 60
        if minutes >= given.minutes * (reports + 1) / given.reports:
            report(learner, minutes, given)
            reports += 1
    return learner


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("folder", help="where the bot is written")
    add("--game", choices=["soccer", "rumble"], default="soccer")
    add("--variant")
    add("--build", default="vertical", help="both sides' build in Rumble")
    add("--against", nargs="+", default=["greedy", "pro"], metavar="BOT", help="house bots")
    add("--self-play", type=float, default=0.3, metavar="SHARE", help="of the episodes")
    add("--imitate", metavar="BOT", help="a house bot to copy first")
    add("--imitation-share", type=float, default=0.15, metavar="SHARE", help="of the time")
    add("--minutes", type=float, default=15)
    add("--reports", type=int, default=10, help="how often it is tested")
    add("--matches", type=int, default=100, help="in a test, against each house bot")
    add("--seed", type=int, default=0)
    add("--threads", type=int, default=1)
    given = parser.parse_args()
    print("Each result is won-drawn-lost.")
    print("The bot is in", train(given).frozen().export(given.folder))


if __name__ == "__main__":
    main()
