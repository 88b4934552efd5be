"""From a trained policy to a bot."""

from __future__ import annotations

import json
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native, portable
from ._networks import as_function, checked_layers
from ._options import FilePath
from ._single import SingleEnv
from ._vector import Floats, VectorEnv

MAIN_LOOP = "botliga_main.py"
POLICY_FILE = "policy.json"
BOT_SOURCE = f'''"""A trained policy. It needs nothing but Python."""

from pathlib import Path

from portable import load_player

bl_act = load_player(Path(__file__).with_name("{POLICY_FILE}"))
'''


def export_bot(policy: Any, folder: FilePath, env: Any) -> Path:
    """Writes a bot that needs nothing but Python, for `botliga match`, a server or a league.

    `policy` is a Stable-Baselines3 model, a `torch.nn.Sequential`, or a list of `(weights, biases)`
    and activations' names. `env` is the environment that it was trained in. `folder` must be new,
    empty or an earlier export.
    """
    trained_in = _vector_env(env)
    description = {**_description(trained_in), "layers": checked_layers(policy, trained_in)}
    folder = Path(folder)
    is_export = all((folder / name).exists() for name in (POLICY_FILE, MAIN_LOOP))
    if folder.exists() and not is_export and any(folder.iterdir()):
        raise FileExistsError(f"{folder} holds other files; choose a new folder")

    (folder / "portable").mkdir(parents=True, exist_ok=True)
    for source in Path(portable.__file__).parent.glob("*.py"):
        shutil.copyfile(source, folder / "portable" / source.name)
    main_loop = dict(_native.python_starter(trained_in.game))[MAIN_LOOP]
    (folder / MAIN_LOOP).write_text(main_loop, "utf-8")
    if not is_export:
        (folder / "bot.py").write_text(BOT_SOURCE, "utf-8")
    # Renamed into place, since a match may be starting from the earlier export.
    unfinished = folder / f"{POLICY_FILE}.new"
    unfinished.write_text(json.dumps(description, separators=(",", ":")), "utf-8")
    unfinished.replace(folder / POLICY_FILE)
    return folder


def run_bot(policy: Callable[[Floats], ArrayLike] | Any, env: Any) -> None:
    """Makes this script a bot: it answers observations on stdin until the match is over.

    `policy` is any function from one seat's observation to its action, or a model that
    `export_bot` takes. `env` is made as the one that it was trained in.
    """
    act = as_function(policy)
    player = portable.Player(
        lambda numbers: np.asarray(act(np.array(numbers, np.float32))).ravel().tolist(),
        _description(_vector_env(env)),
    )
    # What the policy prints goes to its log, where it cannot be taken for an action.
    answers, sys.stdout = sys.stdout, sys.stderr
    try:
        for line in sys.stdin.buffer:
            print(json.dumps(player(json.loads(line))), file=answers, flush=True)
    finally:
        sys.stdout = answers


def _description(env: VectorEnv) -> dict[str, Any]:
    first_team = [build for build, team in zip(env._builds, env.teams) if team == env.teams[0]]
    return {
        "format": portable.FORMAT_VERSION,
        "game": env.game,
        "variant": env.variant,
        "inputs": len(env.observation_names),
        "repeat": env.repeat,
        "builds": first_team,
    }


def _vector_env(env: Any) -> VectorEnv:
    """Through any wrappers of Gymnasium, PettingZoo or Stable-Baselines3."""
    inner = getattr(env, "unwrapped", env)
    if hasattr(inner, "envs"):
        return _vector_env(inner.envs[0])
    if isinstance(inner, SingleEnv):
        return inner._match
    inner = getattr(inner, "env", inner)
    if isinstance(inner, VectorEnv):
        return inner
    raise TypeError(f"env must be from VectorEnv, gym_env or parallel_env, not {env!r}")
