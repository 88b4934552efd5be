"""Plays batches of matches, and a league's cups and ladder, on the workers of a Dask cluster."""

from __future__ import annotations

import json
import os
import secrets
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from .. import _native
from .._options import FilePath, InlineOrFile, to_json, whole_number

try:
    from distributed import Client
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install `botliga[cluster]`", name=error.name) from None

from ._dispatch import Dispatch

__all__ = ["play_matches", "run_cup", "run_ladder"]

_MAX_COUNT = 2**32 - 1


def play_matches(
    client: Client,
    game: str,
    bots: Sequence[FilePath],
    *,
    games: int = 1,
    variant: str | None = None,
    seed: int | None = None,
    settings: InlineOrFile | None = None,
    turns: int | None = None,
    record_dir: FilePath | None = None,
    sandbox: bool = True,
    on_progress: Callable[[int, int], object] | None = None,
) -> list[dict[str, Any]]:
    """Plays seeds `seed`, `seed + 1`, … and returns their results in that order.

    `bots` has one for each team, as `botliga league add` takes them. With `record_dir`, each match
    is saved there as `match-SEED`. `on_progress` is given the matches played and their total.
    """
    if isinstance(bots, (str, os.PathLike)):
        raise TypeError("bots must be a list, with one for each team")
    games = whole_number("games", games, 1, _native.MAX_SEED)
    first_seed = secrets.randbelow(_native.MAX_SEED) if seed is None else _checked_seed(seed)
    turns = None if turns is None else whole_number("turns", turns, 0, _MAX_COUNT)
    words = [os.fspath(bot) for bot in bots]
    job, entries, remarks = _native.plan_match(
        game, variant, to_json("settings", settings), words, turns
    )
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    folder = None if record_dir is None else Path(record_dir)
    if folder:
        folder.mkdir(parents=True, exist_ok=True)

    def seed_of(index: int) -> int:
        return (first_seed + index) & _native.MAX_SEED

    jobs = (json.dumps({**json.loads(job), "seed": seed_of(index)}) for index in range(games))
    results: dict[int, dict[str, Any]] = {}
    with Dispatch(client, sandbox=sandbox, keeps_files=folder is not None) as dispatch:
        for index, outcome in dispatch.play_all(jobs, entries):
            record = folder / f"match-{seed_of(index)}" if folder else None
            results[index] = json.loads(_native.finish_match(outcome, record))
            if on_progress:
                on_progress(len(results), games)
    return [results[index] for index in range(games)]


def run_cup(
    client: Client,
    league: FilePath,
    *,
    seed: int | None = None,
    format: str | None = None,
    top: int | None = None,
    sandbox: bool = True,
    on_progress: Callable[[int, int], object] | None = None,
) -> list[dict[str, Any]]:
    """Does what `botliga league cup` does, and returns the league's table.

    Only this process needs the league's folder. `on_progress` is given the matches played and
    their total so far, to which each round of the knockout adds.
    """
    seed = None if seed is None else _checked_seed(seed)
    top = None if top is None else whole_number("top", top, 2, _MAX_COUNT)
    with Dispatch(client, sandbox=sandbox, keeps_files=True) as dispatch:
        table: list[dict[str, Any]] = json.loads(
            _native.run_cup(league, (seed, format, top), dispatch.play_all, on_progress)
        )
    return table


def run_ladder(
    client: Client,
    league: FilePath,
    *,
    matches: int | None = None,
    seed: int | None = None,
    sandbox: bool = True,
    on_progress: Callable[[int, int], object] | None = None,
) -> list[dict[str, Any]]:
    """Does what `botliga league ladder` does, and returns the ladder.

    Only this process needs the league's folder. `on_progress` is given the matches played, and
    the number of ratings that need more.
    """
    seed = None if seed is None else _checked_seed(seed)
    matches = None if matches is None else whole_number("matches", matches, 0, _MAX_COUNT)
    order = (seed, matches, sum(client.nthreads().values()))
    with Dispatch(client, sandbox=sandbox, keeps_files=True) as dispatch:
        ladder: list[dict[str, Any]] = json.loads(
            _native.run_ladder(league, order, dispatch.play_all, on_progress)
        )
    return ladder


def _checked_seed(seed: int) -> int:
    return whole_number("seed", seed, 0, _native.MAX_SEED)
