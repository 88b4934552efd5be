"""Gymnasium's and PettingZoo's own checks, and what they leave out."""

import copy
import pickle

import botliga
import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import GAMES, SHORT, VARIANTS
from pettingzoo.test.parallel_test import parallel_api_test
from pettingzoo.test.seed_test import parallel_seed_test


@pytest.mark.parametrize(("game", "variant"), VARIANTS)
def test_pettingzoo_checks_pass(game, variant):
    def make():
        return botliga.parallel_env(game, variant, settings=SHORT[game])

    parallel_api_test(make())
    parallel_seed_test(make)


@pytest.mark.parametrize(("game", "variant"), VARIANTS)
def test_gymnasium_check_passes(game, variant):
    check_env(botliga.gym_env(game, variant=variant))


def test_gymnasium_makes_it_by_name():
    env = gymnasium.make("botliga.gym:botliga/Soccer-v0", variant="1v1", opponent="idle")
    assert env.reset(seed=3)[0].shape == (len(env.unwrapped.observation_names),)
    assert env.unwrapped.raw_observation()["team_size"] == 1


def test_agents_are_named_by_team():
    assert botliga.parallel_env("rumble", "1v3").possible_agents == [
        "team0_0",
        "team1_0",
        "team1_1",
        "team1_2",
    ]
    env = botliga.parallel_env("soccer", "1v1", opponent="pro", team=1)
    assert env.possible_agents == ["team1_0"]


def test_gym_env_plays_the_striker_unless_told():
    assert botliga.gym_env("soccer").seat == 3
    assert botliga.gym_env("soccer", team=1).seat == 7
    assert botliga.gym_env("soccer", seat=4).raw_observation()["you"] == 4


def test_a_missing_agent_and_a_wrong_shape_are_named():
    env = botliga.parallel_env("soccer", "1v1")
    env.reset()
    with pytest.raises(ValueError, match="team1_0"):
        env.step({"team0_0": np.zeros(7)})
    with pytest.raises(ValueError, match=r"team1_0 must have the shape \(7,\), not \(3,\)"):
        env.step({"team0_0": np.zeros(7), "team1_0": np.zeros(3)})


def test_a_step_after_the_end_asks_for_a_reset():
    env = botliga.gym_env("soccer", max_steps=1)
    env.reset()
    assert env.step(np.zeros(7))[2:4] == (False, True)
    with pytest.raises(RuntimeError, match="reset"):
        env.step(np.zeros(7))


def test_environments_without_a_seed_play_different_matches():
    seeds = {botliga.gym_env("soccer").reset()[1]["seed"] for _ in range(3)}
    assert len(seeds) == 3


def test_a_render_mode_points_to_recordings():
    with pytest.raises(ValueError, match="botliga replay"):
        botliga.gym_env("soccer", render_mode="human")


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_as_the_original_does(game, clone):
    env = botliga.gym_env(game)
    env.reset(seed=5)
    action = env.action_space.sample()
    for _ in range(30):
        env.step(action)
    twin = clone(env)
    for _ in range(30):
        assert np.array_equal(env.step(action)[0], twin.step(action)[0])


def test_the_parallel_env_restores_a_state_after_its_end():
    env = botliga.parallel_env("rumble", max_steps=1)
    first, _ = env.reset(seed=1)
    state = env.get_state()
    env.step({agent: np.ones(3) for agent in env.agents})
    assert env.agents == []
    restored = env.set_state(state)
    assert env.agents == env.possible_agents
    assert np.array_equal(restored["team1_0"], first["team1_0"])
    assert np.array_equal(env.state(), first["team0_0"])
