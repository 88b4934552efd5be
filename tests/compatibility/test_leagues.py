"""A league that the release made keeps its rules."""

import contextlib
import shutil
import signal
import sqlite3
import time

import pytest
from builds import CURRENT, GAMES, RELEASED, SHORT, SMALL_VARIANTS, TIMEOUT_S, running

CUP = "--seed 5 --jobs 1 --no-sandbox"


def count(league: str, rows: str) -> int:
    with contextlib.closing(sqlite3.connect(f"{league}/league.db")) as database:
        return int(database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])


def begin_released_cup(league: str) -> None:
    """Stops the cup as Ctrl-C does, once its first match is stored."""
    with running(RELEASED.command(f"league cup {league} {CUP}")) as cup:
        while count(league, "matches") == 0 and cup.poll() is None:
            time.sleep(0.005)
        cup.send_signal(signal.SIGINT)
        cup.wait(TIMEOUT_S)
    assert count(league, "cups WHERE finished_at IS NULL") == 1


@pytest.mark.parametrize("game", GAMES)
def test_its_unfinished_cup_and_its_next_give_the_released_table(game: str) -> None:
    RELEASED.run(f"new {game} python starter")
    RELEASED.run(f"league init old --game {game} --variant {SMALL_VARIANTS[game]} {SHORT}")
    for name, bot in [("ada", "starter"), ("bo", "starter"), ("cy", "greedy"), ("di", "pro")]:
        RELEASED.run(f"league add old {name} {bot}")
    shutil.copytree("old", "new")
    begin_released_cup("new")

    for flags in [CUP, CUP.replace("--seed 5", "--seed 6")]:
        RELEASED.run(f"league cup old {flags}")
        CURRENT.run(f"league cup new {flags}")
        assert CURRENT.json("league table new") == RELEASED.json("league table old")
    assert count("new", "cups WHERE rules_version = 1 AND finished_at IS NOT NULL") == 2
