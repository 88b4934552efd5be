"""Policies and mixes as opponents, and options that change during training."""

import pickle
from pathlib import Path

import botliga
import numpy as np
import pytest
from botliga import VectorEnv
from botliga.portable.network import ACTIVATIONS, Network
from helpers import GAMES, SHORT, random_layers, trace

FIXTURES = Path(__file__).with_name("fixtures")


def frozen(game="soccer", variant="1v1", **options):
    env = VectorEnv(game, 1, variant, **options)
    outputs = env.single_action_space.nvec.sum() if options.get("actions") == "discrete" else None
    return botliga.freeze(random_layers(env, outputs=outputs), env)


@pytest.mark.parametrize("actions", ["continuous", "hybrid", "discrete"])
@pytest.mark.parametrize(
    ("game", "variant"), [("soccer", "2v2"), ("rumble", "duel"), ("classic", "2v2")]
)
def test_an_opponent_plays_as_it_would_in_your_own_seats(game, variant, actions):
    options = {"repeat": 3, "actions": actions, "referee": game == "soccer"}
    policy = frozen(game, variant, **options)
    options |= {"actions": "continuous" if actions == "continuous" else "hybrid"}
    against = VectorEnv(game, 2, variant, opponent=policy, **options)
    both = VectorEnv(game, 2, variant, **options)
    for _ in range(60):
        for env in (against, both):
            env.step(env._form.action(policy(env.observe())))
        assert against.raw_observation(1) == both.raw_observation(1)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_rust_and_plain_python_run_a_network_alike(activation):
    env = VectorEnv("soccer", 1)
    first, _, last = random_layers(env)
    layers = [first, activation, (last[0] / 20, last[1])]
    plain = [{"weights": it[0], "biases": it[1]} if len(it) == 2 else it for it in layers]
    seen = env.observe()[0, 0]
    assert np.allclose(botliga.freeze(layers, env)(seen), Network(plain)(seen), atol=1e-5)


def test_each_episode_draws_from_the_mix_and_a_new_mix_waits_for_the_next():
    folder = frozen().export("past")
    mix = {"idle": 1, "pro": 0, folder: 3}
    env = VectorEnv("soccer", 400, "1v1", opponent=mix, max_steps=2)
    first = env.step(env.sample_actions())[4]["opponent"]
    counts = np.bincount(first)
    assert counts[1] == 0 and 70 < counts[0] < 130
    env.opponent = {"idle": 0, "pro": 1}
    assert (env.step(env.sample_actions())[4]["opponent"] == first).all()
    assert (env.step(env.sample_actions())[4]["opponent"] == 1).all()


def test_a_saved_state_keeps_what_an_opponent_had_decided():
    env = VectorEnv("soccer", 2, "1v1", opponent=frozen(repeat=7), repeat=2)
    trace(env, 8)
    state, copy = env.get_state(), pickle.loads(pickle.dumps(env))
    expected = trace(env, 20)
    env.set_state(state)
    assert trace(env, 20) == expected == trace(copy, 20)


@pytest.mark.parametrize("game", GAMES)
def test_a_state_of_format_2_still_opens(game):
    env = VectorEnv(game, 1, opponent="idle", settings=SHORT[game])
    trace(env, 20)
    stored = VectorEnv(game, 1, opponent="idle", settings=SHORT[game])
    stored.set_state((FIXTURES / f"format-2-{game}.state").read_bytes())
    assert trace(stored, 3) == trace(env, 3)


def test_a_pickle_keeps_a_users_own_attributes():
    env = VectorEnv("soccer", 1)
    env.note = "monday"
    assert pickle.loads(pickle.dumps(env)).note == "monday"


def test_opponents_can_be_given_a_build():
    env = VectorEnv("rumble", 1, opponent="pro", build="hammer", opponent_build="hammer")
    ours, theirs = env.raw_observation()["robots"]
    assert ours["spec"] == theirs["spec"] and theirs["spec"]["weapon"]["kind"] == "hammer"


@pytest.mark.parametrize(
    ("opponent", "words"),
    [
        (frozen(), "trained for soccer 1v1, and cannot play soccer kid-4v4"),
        ("runs/nothing", "neither a folder from export_bot"),
        ([], "at least one"),
        ({"pro": -1, "idle": 2}, "0 or more"),
        ({"pro": 0}, "not all 0"),
    ],
)
def test_a_bad_opponent_is_refused_at_once_and_changes_nothing(opponent, words):
    env = VectorEnv("soccer", 1, opponent="greedy")
    with pytest.raises(ValueError, match=words):
        env.opponent = opponent
    assert env.opponent == "greedy"


@pytest.mark.parametrize("make", [botliga.gym_env, botliga.parallel_env])
def test_setting_an_option_takes_effect_or_raises(make):
    env = make("soccer", opponent="idle", variant="1v1")
    env.reset(seed=0)
    env.repeat, env.shaping, env.max_steps = 30, 1.0, 1
    walk = np.array([1, 0, 0, 0, 0, 0, 0])
    is_gym = make is botliga.gym_env
    _, reward, _, truncated, _ = env.step(walk if is_gym else {"team0_0": walk})
    reward, truncated = (it if is_gym else it["team0_0"] for it in (reward, truncated))
    assert env.raw_observation()["turn"] == 30 and reward != 0 and truncated
    with pytest.raises(AttributeError, match="make a new environment"):
        env.settings = {"soccer.max_fwd": 5}


def test_an_opponent_cannot_take_your_seats():
    with pytest.raises(ValueError, match="the seats that you play"):
        VectorEnv("soccer", 1).opponent = "pro"
