"""World steps a second of `VectorEnv`, and of VMAS's football beside it.

pip install ./python vmas && python python/benches/speed.py
"""

from __future__ import annotations

import itertools
import statistics
import time
from collections.abc import Callable
from typing import Any

import botliga

ENVS = 4096
ROUNDS = 5
ROUND_SECONDS = 1.0
# Random actions are drawn beforehand for both, and used in turn.
ACTION_SETS = 16
# Past the kick-off, in which nothing moves.
WARM_UP_STEPS = 30

Step = Callable[[], object]


def ours(game: str, threads: int = 1, walking: bool = False, **options: Any) -> Step:
    env = botliga.VectorEnv(game, ENVS, threads=threads, **options)
    env.reset()
    action_sets = [env.sample_actions() for _ in range(ACTION_SETS)]
    if walking:
        # A kicking robot stands still, which is less work than walking into others.
        for actions in action_sets:
            actions[..., env.action_names.index("kick")] -= 0.95
            actions[..., env.action_names.index("ahead")] += 1
    turns = itertools.cycle(action_sets)
    for _ in range(WARM_UP_STEPS):
        env.step(next(turns))
    return lambda: env.step(next(turns))


def vmas_football(against_its_ai: bool = False) -> Step:
    import torch
    import vmas

    torch.set_num_threads(1)
    env = vmas.make_env(
        "football", ENVS, seed=0, n_blue_agents=4, n_red_agents=4, ai_red_agents=against_its_ai
    )
    turns = itertools.cycle([env.get_random_actions() for _ in range(ACTION_SETS)])
    observations = env.step(next(turns))[0]
    assert len(observations) == (4 if against_its_ai else 8)
    return lambda: env.step(next(turns))


def steps_a_second(step: Step) -> float:
    start, steps = time.perf_counter(), 0
    while (elapsed := time.perf_counter() - start) < ROUND_SECONDS:
        step()
        steps += 1
    return steps / elapsed


def main() -> None:
    rows = {
        "soccer 4v4, 1 thread": ours("soccer"),
        "soccer 4v4, 2 threads": ours("soccer", threads=2),
        "soccer 4v4, mostly walking": ours("soccer", walking=True),
        "soccer 4v4 against greedy": ours("soccer", opponent="greedy"),
        "soccer 4v4 against pro": ours("soccer", opponent="pro"),
        "soccer 4v4 with vision": ours("soccer", variant="kid-4v4-vision"),
        "soccer 1v1": ours("soccer", variant="1v1"),
        "rumble duel": ours("rumble"),
        "classic 11v11": ours("classic"),
        "VMAS 4v4": vmas_football(),
        "VMAS 4v4 against its AI": vmas_football(against_its_ai=True),
    }
    # The rows take turns, so that a slow moment of the machine falls on all of them.
    rounds = [{name: steps_a_second(step) for name, step in rows.items()} for _ in range(ROUNDS)]
    rates = {name: ENVS * statistics.median(rates[name] for rates in rounds) for name in rows}
    for name, rate in rates.items():
        peer = "VMAS 4v4 against its AI" if "against" in name else "VMAS 4v4"
        print(f"{name:28}{rate:12,.0f} world steps/s{rate / rates[peer]:8.1f} x {peer}")


if __name__ == "__main__":
    main()
