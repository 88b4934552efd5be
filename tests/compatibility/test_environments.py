"""A state that the released Python package saved loads, and goes on under its own rules."""

import json

import pytest
from botliga import VectorEnv
from builds import GAMES, RELEASED, RELEASED_SOURCE


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_state_plays_on_and_later_episodes_keep_its_rules(game: str) -> None:
    env = VectorEnv(game, 1, opponent="greedy")
    env.set_state((RELEASED_SOURCE / f"python/tests/fixtures/format-1-{game}.state").read_bytes())
    turn = env.raw_observation()["turn"]
    env.step(env.sample_actions())
    assert env.raw_observation()["turn"] == turn + 1

    env.reset(seed=4, options={"record": "episode"})
    for _ in range(100):
        env.step(env.sample_actions())
    env.close()
    header, *_, last = map(json.loads, RELEASED.run("export episode").splitlines())
    assert (header["rules_version"], last["result"]["turns"] >= 100) == (1, True)
