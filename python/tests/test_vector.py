"""Arrays, resets, threads and refusals."""

import multiprocessing
import sys
import threading

import numpy as np
import pytest
from botliga import VectorEnv
from helpers import GAMES, SHORT, trace


def test_arrays_are_shaped_by_environment_and_seat():
    env = VectorEnv("soccer", 3)
    observations, info = env.reset()
    assert (observations.shape, observations.dtype) == ((3, 8, 85), np.float32)
    assert info["seed"].tolist() == [0, 1, 2]
    actions = env.sample_actions()
    assert actions.shape == (3, 8, 7) and -1 <= actions.min() < -0.9 < 0.9 < actions.max() <= 1
    _, rewards, terminated, truncated, info = env.step(actions)
    assert (rewards.shape, terminated.shape, truncated.shape) == ((3, 8), (3,), (3,))
    assert (info["score"].shape, info["final_obs"].shape) == ((3, 2), (0, 8, 85))


@pytest.mark.parametrize("game", GAMES)
def test_results_do_not_depend_on_the_thread_count(game):
    def results(threads, seed=4):
        env = VectorEnv(game, 50, None, threads, seed, opponent="greedy", max_steps=12, shaping=1)
        return trace(env, 30)

    assert results(1) == results(2) == results(5) != results(1, seed=5)


@pytest.mark.parametrize("game", GAMES)
def test_an_ended_episode_is_reset_within_the_step(game):
    env = VectorEnv(game, 2, max_steps=40)
    unlimited = VectorEnv(game, 2)
    unlimited.reset()
    for _ in range(40):
        actions = env.sample_actions()
        observations, _, terminated, truncated, info = env.step(actions)
        expected = unlimited.step(actions)[0]
    assert truncated.all() and not terminated.any()
    assert np.array_equal(info["final_obs"], expected)
    assert np.array_equal(observations, unlimited.reset()[0])


@pytest.mark.parametrize("game", GAMES)
def test_full_time_terminates(game):
    env = VectorEnv(game, 1, settings=SHORT[game], max_steps=120)
    ends = [env.step(env.sample_actions())[2:4] for _ in range(120)]
    assert np.array(ends)[:, :, 0].tolist() == [[False, False]] * 119 + [[True, False]]


def test_a_step_leaves_earlier_arrays_alone():
    env = VectorEnv("rumble", 2)
    first, _ = env.reset()
    kept = first.copy()
    assert not np.array_equal(env.step(env.sample_actions())[0], kept)
    assert np.array_equal(first, kept)


def test_repeat_is_the_same_action_on_several_turns():
    slow, fast = (VectorEnv("soccer", 2, opponent="greedy", repeat=n) for n in (1, 4))
    for _ in range(20):
        actions = slow.sample_actions()
        expected = [slow.step(actions)[0] for _ in range(4)][-1]
        assert np.array_equal(fast.step(actions)[0], expected)


def test_lists_other_types_and_views_are_taken_and_clipped():
    actions = np.sign(VectorEnv("rumble", 2).sample_actions())
    forms = [actions.tolist(), actions.astype(int), np.asfortranarray(actions), actions * 1e30]
    expected = VectorEnv("rumble", 2).step(actions)[0]
    for form in forms:
        assert np.array_equal(VectorEnv("rumble", 2).step(form)[0], expected)


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_a_nan_is_located_and_moves_nothing(bad):
    env = VectorEnv("soccer", 3, opponent="idle", team=1)
    state, actions = env.get_state(), env.sample_actions()
    actions[2, 1, 4] = bad
    with pytest.raises(ValueError, match="number 4 of seat 5 in environment 2 is (NaN|inf)"):
        env.step(actions)
    assert env.get_state() == state


def test_a_wrong_shape_or_type_is_named():
    env = VectorEnv("soccer", 3)
    with pytest.raises(ValueError, match=r"= \(3, 8, 7\), not \(8, 3, 7\)"):
        env.step(np.zeros((8, 3, 7)))
    with pytest.raises(ValueError, match="ragged"):
        env.step([[1], [1, 2]])
    with pytest.raises(TypeError, match="real numbers"):
        env.step(np.full((3, 8, 7), "1"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "chess"}, "the games are soccer, rumble, classic"),
        ({"variant": "5v5"}, "it has kid-4v4"),
        ({"num_envs": 0}, "num_envs must be from 1"),
        ({"threads": 0}, "threads must be from 1"),
        ({"seed": -1}, "seed must be from 0"),
        ({"opponent": "gredy"}, "did you mean `greedy`"),
        ({"seats": [0, 0]}, "different numbers from 0 to 7"),
        ({"seats": [8]}, "different numbers from 0 to 7"),
        ({"seats": []}, "different numbers from 0 to 7"),
        ({"seats": [0], "team": 0}, "not both"),
        ({"team": 2}, "team must be from 0 to 1"),
        ({"repeat": 0}, "repeat must be from 1"),
        ({"max_steps": 0}, "max_steps must be 1 or more"),
        ({"shaping": float("nan")}, "shaping"),
        ({"shaping": "yes"}, "shaping"),
        ({"shapeing": 1}, "unknown field `shapeing`"),
        ({"settings": {"soccer.max_fwd": 0}}, "`soccer.max_fwd` must be"),
        ({"scenario": "absent.json"}, "absent.json: cannot be read"),
        ({"scenario": {"ball": {"x": -5000}}}, "ball.x"),
        ({"build": "flipper"}, "build is for rumble"),
        ({"game": "rumble", "build": "fliper"}, "did you mean `flipper`"),
        ({"game": "rumble", "build": {"chassis": "box"}}, "not legal"),
        ({"game": "rumble", "build": ["wedge"] * 3}, "each of the 2 seats"),
        ({"game": "rumble", "build": "wedge", "scenario": {"turn": 5}}, "too late"),
        ({"game": "rumble", "end_on_goal": True}, "no goals"),
    ],
)
def test_a_bad_option_is_named(arguments, words):
    with pytest.raises(ValueError, match=words):
        VectorEnv(**{"game": "soccer", "num_envs": 1, **arguments})


def test_other_threads_run_during_a_step():
    env = VectorEnv("classic", 4, threads=1, repeat=1000)
    actions = env.sample_actions()
    is_done = threading.Event()

    def keep_stepping():
        for _ in range(200):
            if not is_done.is_set():
                env.step(actions)

    stepper = threading.Thread(target=keep_stepping)
    stepper.start()
    # Only a thread that runs in the middle of a step finds the batch borrowed.
    with pytest.raises(RuntimeError, match="borrowed"):
        while stepper.is_alive():
            env._batch.describe()
    is_done.set()
    stepper.join()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks by default")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_steps_without_its_parents_threads():
    env = VectorEnv("soccer", 8, threads=2)
    env.step(env.sample_actions())
    child = multiprocessing.get_context("fork").Process(target=trace, args=(env, 3), daemon=True)
    child.start()
    child.join(120)
    assert child.exitcode == 0
