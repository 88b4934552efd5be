"""Policies as bots, and the programs that the package installs."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import botliga
import numpy as np
import pytest
from botliga import VectorEnv
from botliga.portable.network import Network
from helpers import GAMES, SHORT, output_of, random_layers, recorded_result, run, set_flags

# Python with no site packages, as in a league's sandbox.
BARE_BOT = f'"{sys.executable}" -S -E learner/botliga_main.py'


def exported_network(folder):
    return Network(json.loads(Path(folder, "policy.json").read_text())["layers"])


def episode_hash(env, policy, seed):
    observations, _ = env.reset(seed=seed, options={"record": "episode"})
    terminated = [False]
    while not terminated[0]:
        actions = [[policy(row.tolist()) for row in observations[0]]]
        observations, _, terminated, _, _ = env.step(actions)
    return recorded_result("episode")["hash"]


def match_result(env, bots, seed, settings):
    flags = ["--variant", env.variant, "--seed", seed, "--json", "--no-timeout"]
    return json.loads(output_of("match", env.game, *bots, *flags, *set_flags(settings)))


@pytest.mark.parametrize(
    ("game", "variant", "options"),
    [
        ("soccer", "adult-3v3", {}),
        ("rumble", "rumble", {"build": ["flipper", "hammer"]}),
        ("classic", "2v2", {}),
    ],
)
@pytest.mark.parametrize(("team", "repeat"), [(0, 1), (1, 3)])
def test_an_exported_bot_plays_the_very_match_of_training(game, variant, options, team, repeat):
    options = {**options, "team": team, "repeat": repeat, "settings": SHORT[game]}
    env = VectorEnv(game, 1, variant, opponent="greedy", **options)
    botliga.export_bot(random_layers(env), "learner", env)
    bots = [BARE_BOT, "greedy"] if team == 0 else ["greedy", BARE_BOT]
    result = match_result(env, bots, 11, SHORT[game])
    assert result["hash"] == episode_hash(env, exported_network("learner"), 11)


@pytest.mark.parametrize("game", GAMES)
def test_both_encodings_decode_every_control_alike(game):
    env = VectorEnv(game, 1, "duel" if game == "rumble" else "1v1", opponent="random", team=1)
    decode = botliga.portable.ENCODINGS[game].action
    scenario = {"mode": "play", "ball": {"x": 0, "y": 0}, "players": [{"seat": 1, "x": 50, "y": 0}]}
    env.reset(options={"record": "episode", "scenario": scenario if game == "classic" else None})
    expected = []
    for _ in range(100):
        actions = env.sample_actions()
        action = decode(env.raw_observation(), actions[0, 0].tolist())
        expected.append({key: value for key, value in action.items() if value or key == "weapon"})
        env.step(actions)
    env.close()
    turns = output_of("export", "episode", "--format", "jsonl").splitlines()[-101:-1]
    assert [json.loads(turn)["actions"][1] for turn in turns] == expected
    assert any({"shoot", "kick", "weapon"} & set(action) for action in expected)


def test_run_bot_plays_any_function():
    source = (
        "import botliga, numpy\n"
        "def policy(seen):\n"
        "    print('thinking')\n"
        "    return numpy.float32(seen[10:17])\n"
        "botliga.run_bot(policy, botliga.gym_env('soccer', variant='1v1', repeat=2))\n"
    )
    Path("mine.py").write_text(source)
    env = VectorEnv("soccer", 1, "1v1", opponent="pro", repeat=2, settings=SHORT["soccer"])
    result = match_result(env, ["mine.py", "pro"], 2, SHORT["soccer"])
    assert result["hash"] == episode_hash(env, lambda seen: seen[10:17], 2)


def test_an_exported_folder_plays_the_same_match_on_a_server():
    env = VectorEnv("soccer", 1, "1v1", opponent="greedy", repeat=2, settings=SHORT["soccer"])
    botliga.export_bot(random_layers(env), "learner", env)
    flags = "--bind 127.0.0.1 --port 0 --game soccer --variant 1v1 --pace fast --seed 5"
    settings = {**SHORT["soccer"], "lobby_wait": 0, "turn_timeout_ms": 60_000}
    command = ["botliga-server", *flags.split(), "--matches", "1", "-lo", *set_flags(settings)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            output_of("bot", "learner", "--server", address, "--team", 0, "--matches", 1)
            assert server.wait(120) == 0
        finally:
            server.kill()
    assert recorded_result("saved0")["hash"] == episode_hash(env, exported_network("learner"), 5)


def test_an_exported_folder_plays_the_same_match_in_a_leagues_sandbox():
    if "Sandbox: none" in run("doctor").stdout:
        pytest.skip("this system has no sandbox")
    env = VectorEnv("soccer", 1, "1v1", opponent="greedy", repeat=2, settings=SHORT["soccer"])
    botliga.export_bot(random_layers(env), "learner", env)
    rules = ["--game", "soccer", "--variant", "1v1", *set_flags(SHORT["soccer"])]
    output_of("league", "init", "class", *rules)
    for bot in ("learner", "greedy"):
        output_of("league", "add", "class", bot, bot)
    output_of("league", "cup", "class", "--seed", 1)
    lines = output_of("league", "matches", "class", "--json").splitlines()
    results = [recorded_result(json.loads(line)["recording"]) for line in lines]
    result = next(result for result in results if result["seats"][0]["name"] == "learner")
    assert result["hash"] == episode_hash(env, exported_network("learner"), result["seed"])


@pytest.mark.parametrize("game", ["soccer", "rumble"])
def test_a_bot_in_the_wrong_match_says_what_it_was_trained_for(game):
    env = botliga.gym_env("soccer", variant="1v1")
    botliga.export_bot(random_layers(env), "learner", env)
    done = run("match", game, "learner", "idle", "--turns", 2)
    assert "trained for soccer --variant 1v1" in done.stderr


def test_an_export_replaces_only_an_export_and_keeps_its_edits():
    env = botliga.parallel_env("rumble")
    Path("mine").mkdir()
    Path("mine/bot.py").write_text("precious")
    with pytest.raises(FileExistsError):
        botliga.export_bot(random_layers(env), "mine", env)
    botliga.export_bot(random_layers(env), "learner", env)
    Path("learner/bot.py").write_text("edited")
    botliga.export_bot(random_layers(env, hidden=3), "learner", env)
    assert len(json.loads(Path("learner/policy.json").read_text())["layers"][0]["biases"]) == 3
    assert [Path(name, "bot.py").read_text() for name in ("mine", "learner")] == [
        "precious",
        "edited",
    ]


@pytest.mark.parametrize(
    ("policy", "words"),
    [
        (lambda seen: seen, "run_bot"),
        ([(np.zeros((7, 5)), np.zeros(7))], "takes 5 numbers, but in soccer 1v1 it is given 37"),
        ([(np.zeros((2, 37)), np.zeros(2))], "gives 2 numbers, but soccer takes 7"),
        ([(np.zeros((37, 7)), np.zeros(7))], r"\(outputs, inputs\)"),
        ([(np.full((7, 37), np.nan), np.zeros(7))], "NaN"),
        (["softmax"], "no activation"),
    ],
)
def test_a_policy_that_cannot_be_exported_is_refused(policy, words):
    with pytest.raises((TypeError, ValueError), match=words):
        botliga.export_bot(policy, "learner", VectorEnv("soccer", 1, "1v1"))
    assert not Path("learner").exists()


def test_the_programs_keep_their_exit_codes():
    assert output_of("--version").split()[-1] == botliga.__version__
    assert run("no-such-command").returncode == 2
    assert run("verify", "absent").returncode == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGINT to send")
def test_ctrl_c_stops_the_server_cleanly():
    command = ["botliga-server", "--bind", "127.0.0.1", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:
        try:
            output_of("rooms", "--server", server.stdout.readline().split()[-1])
            server.send_signal(signal.SIGINT)
            _, errors = server.communicate(timeout=120)
        finally:
            server.kill()
    assert (server.returncode, "Traceback" in errors) == (0, False)
