"""A trained network with all that it needs to play: as an opponent, or as a bot."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import _native, portable
from ._arrays import Floats, as_floats
from ._options import FilePath

SHIPPED = Path(__file__).with_name("policies")
MAIN_LOOP = "botliga_main.py"
POLICY_FILE = "policy.json"
BOT_SOURCE = f'''"""A trained policy. It needs nothing but Python."""

from pathlib import Path

from portable import load_player

bl_act = load_player(Path(__file__).with_name("{POLICY_FILE}"))
'''


class Policy:
    """It never changes. `botliga.freeze` makes one from a model, and `load` from a file."""

    def __init__(self, description: Mapping[str, Any], name: str = "policy") -> None:
        self._json = json.dumps(description, separators=(",", ":"))
        self._shared = _native.SharedPolicy(name, self._json)
        self.name = name
        self.game: str = description["game"]
        self.variant: str = description["variant"]
        self._inputs: int = description["inputs"]
        self._options: dict[str, Any] = {
            "repeat": description["repeat"],
            "referee": description.get("referee", False),
            "actions": "hybrid" if description.get("masks") else "continuous",
            "build": description["builds"] or None,
        }

    @classmethod
    def load(cls, source: FilePath) -> Policy:
        """`source` is the name of a policy that comes with Botliga, or an exported bot's folder."""
        is_shipped = source in shipped_names()
        path = SHIPPED / f"{source}.json" if is_shipped else Path(source, POLICY_FILE)
        if not path.is_file():
            raise ValueError(
                f"{os.fspath(source)!r} is neither a folder from export_bot, nor one of the "
                f"policies {', '.join(shipped_names())}"
            )
        try:
            description = json.loads(path.read_bytes())
        except ValueError as error:
            raise ValueError(f"{path} is damaged: {error}") from None
        return cls(description, Path(source).absolute().name)

    def __call__(self, observations: ArrayLike) -> Floats:
        """The controls for one observation, or for an array of them."""
        rows = np.shape(observations)[:-1]
        numbers = as_floats(
            observations, (*rows, self._inputs), "observations", f"(…, {self._inputs})"
        )
        return self._shared.apply(numbers.reshape(-1, self._inputs)).reshape(*rows, -1)

    def export(self, folder: FilePath) -> Path:
        """Writes a bot that needs nothing but Python. `folder` is new, empty or an export."""
        folder = Path(folder)
        is_export = all((folder / name).exists() for name in (POLICY_FILE, MAIN_LOOP))
        if folder.exists() and not is_export and any(folder.iterdir()):
            raise FileExistsError(f"{folder} holds other files; choose a new folder")

        (folder / "portable").mkdir(parents=True, exist_ok=True)
        for source in Path(portable.__file__).parent.glob("*.py"):
            shutil.copyfile(source, folder / "portable" / source.name)
        main_loop = dict(_native.python_starter(self.game))[MAIN_LOOP]
        (folder / MAIN_LOOP).write_text(main_loop, "utf-8")
        if not is_export:
            (folder / "bot.py").write_text(BOT_SOURCE, "utf-8")
        (folder / "botliga.json").write_text(json.dumps({"game": self.game}), "utf-8")
        # Renamed into place, since a match may be starting from the earlier export.
        unfinished = folder / f"{POLICY_FILE}.new"
        unfinished.write_text(self._json, "utf-8")
        unfinished.replace(folder / POLICY_FILE)
        return folder

    def __reduce__(self) -> tuple[type[Policy], tuple[Any, str]]:
        return Policy, (json.loads(self._json), self.name)

    def __repr__(self) -> str:
        return f"<Policy {self.name} for {self.game} {self.variant}>"


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.json"))


def as_player(game: str, given: object) -> str | Policy:
    """A policy, or else a name that is left for the native module to check."""
    if isinstance(given, Policy):
        return given
    if isinstance(given, str):
        is_policy = given in shipped_names() or Path(given).exists() or Path(given).name != given
        return Policy.load(given) if is_policy and given not in _native.house_bots(game) else given
    if isinstance(given, os.PathLike):
        return Policy.load(given)
    raise TypeError(
        "a player is a house bot's name, an exported bot's folder, or botliga.freeze(model, env), "
        f"not a {type(given).__name__}"
    )


def as_opponent(game: str, given: object) -> Any:
    """The option `opponent` in the shape that it was given, with its folders read."""
    if isinstance(given, (Mapping, list, tuple)) and not given:
        raise ValueError("a mix of opponents needs at least one")
    if isinstance(given, Mapping):
        return {as_player(game, player): float(weight) for player, weight in given.items()}
    if isinstance(given, (list, tuple)):
        return [as_player(game, player) for player in given]
    return None if given is None else as_player(game, given)


def native_players(opponent: Any, teammate: str | Policy | None) -> _native._Players:
    def native(player: str | Policy) -> str | _native.SharedPolicy:
        return player if isinstance(player, str) else player._shared

    if isinstance(opponent, dict):
        weighted = list(opponent.items())
    else:
        players = opponent if isinstance(opponent, list) else [opponent]
        weighted = [(player, 1.0) for player in players if player is not None]
    mix = [(native(player), weight) for player, weight in weighted]
    return mix, None if teammate is None else native(teammate)
