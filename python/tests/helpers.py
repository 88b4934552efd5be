import json
import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
GAMES = ["soccer", "rumble", "classic"]
VARIANTS = [
    *[("soccer", variant) for variant in ("kid-4v4", "1v1", "2v2", "adult-3v3")],
    *[("soccer", variant) for variant in ("kid-4v4-vision", "adult-3v3-vision")],
    *[("rumble", variant) for variant in ("duel", "ffa", "rumble", "1v3")],
    *[("classic", variant) for variant in ("11v11", "2v2")],
]
# Matches of about 120 turns.
SHORT = {
    "soccer": {"soccer.half_turns": 60},
    "rumble": {"rumble.match_turns": 120},
    "classic": {"start": 0, "half_time": 0.1, "second_start": 0.1, "end": 0.2},
}


def set_flags(settings):
    return [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]


def run(*arguments):
    command = ["botliga", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)


def output_of(*arguments):
    done = run(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


def recorded_result(path):
    return json.loads(output_of("export", path, "--format", "jsonl").splitlines()[-1])["result"]


def trace(env, steps):
    """Everything that `steps` steps give, under actions that depend on nothing else."""
    rng = np.random.default_rng(1)
    shape = (env.num_envs, len(env.seats), len(env.action_names))
    results = (env.step(rng.uniform(-1, 1, shape)) for _ in range(steps))
    return [[array.tobytes() for array in (*arrays, *info.values())] for *arrays, info in results]


def random_layers(env, hidden=8, outputs=None, seed=0):
    rng = np.random.default_rng(seed)
    inputs, outputs = len(env.observation_names), outputs or len(env.action_names)
    return [
        (rng.normal(size=(hidden, inputs)), rng.normal(size=hidden)),
        "tanh",
        (rng.normal(size=(outputs, hidden)) / 2, np.zeros(outputs)),
    ]
