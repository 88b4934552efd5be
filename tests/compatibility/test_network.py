"""Released clients play on the current server, and current clients on the released one."""

import shutil
import subprocess
import sys
from collections.abc import Callable

import pytest
from builds import (
    CURRENT,
    GAMES,
    RELEASED,
    RELEASED_SOURCE,
    SHORT,
    SMALL_VARIANTS,
    TIMEOUT_S,
    Build,
    output_of,
    running,
)
from screen import await_field

pytestmark = pytest.mark.parametrize("game", GAMES)

ONE_MATCH = f"--pace fast --matches 1 --record --set lobby_wait=0 --set fill=greedy {SHORT}"
# Long enough that a busy machine makes nobody miss a turn.
PATIENT = "--set turn_timeout_ms=20000"
# Each language, with the program that it needs.
LANGUAGES = {
    "python": "python3",
    "javascript": "node",
    "java": "javac",
    "c": "cc",
    "cpp": "c++",
    "rust": "cargo",
}


def assert_plays(host: Build, flags: str, client: Callable[[str], list[str]]) -> None:
    """`client` gives the command for an address. It must answer every turn of a whole match."""
    with host.serve(f"{flags} {ONE_MATCH} {PATIENT}") as (server, address):
        output_of(client(address))
        assert server.wait(TIMEOUT_S) == 0
    header, *turns, last = host.recording("saved0")
    assert header["rules_version"] == (1 if host is RELEASED else 2)
    guests = [seat for seat in last["result"]["seats"] if seat["name"] == "guest"]
    assert guests and last["result"]["reason"] not in ("stopped", "error")
    assert all(seat["missed"] + seat["late"] + seat["invalid"] == 0 for seat in guests)
    assert any(turn["actions"][seat["seat"]] for turn in turns for seat in guests)
    assert "ok" in CURRENT.run("verify saved0")


def carried(carrier: Build, bot: str) -> Callable[[str], list[str]]:
    return lambda address: carrier.command(f"bot {bot} --server {address} --name guest --matches 1")


def small(game: str) -> str:
    return f"--game {game} --variant {SMALL_VARIANTS[game]}"


@pytest.mark.parametrize("bot", ["greedy", "pro"])
def test_a_released_house_bot_plays_on_the_current_server(game: str, bot: str) -> None:
    assert_plays(CURRENT, f"--game {game}", carried(RELEASED, bot))


@pytest.mark.parametrize("bot", ["greedy", "pro"])
def test_a_current_house_bot_plays_on_the_released_server(game: str, bot: str) -> None:
    assert_plays(RELEASED, f"--game {game}", carried(CURRENT, bot))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_released_starter_plays_on_the_current_server(game: str, language: str) -> None:
    if shutil.which(LANGUAGES[language]) is None:
        pytest.skip(f"it needs {LANGUAGES[language]}")
    RELEASED.run(f"new {game} {language} starter")
    assert_plays(CURRENT, small(game), carried(RELEASED, "starter"))


def test_a_current_starter_plays_on_the_released_server(game: str) -> None:
    CURRENT.run(f"new {game} python starter")
    assert_plays(RELEASED, small(game), carried(CURRENT, "starter"))


def test_the_released_connect_py_plays_on_the_current_server(game: str) -> None:
    RELEASED.run(f"new {game} python starter")
    script = [sys.executable, str(RELEASED_SOURCE / "client/starters/connect.py")]
    flags = ["--name", "guest", "--matches", "1"]
    bot = [sys.executable, "starter/botliga_main.py"]
    assert_plays(CURRENT, small(game), lambda address: [*script, "--server", address, *flags, *bot])


@pytest.mark.parametrize(("host", "guest"), [(CURRENT, RELEASED), (RELEASED, CURRENT)])
def test_rooms_are_listed_and_watched(game: str, host: Build, guest: Build) -> None:
    with host.serve(f"--game {game} --set lobby_wait=0 --set start=0") as (_, address):
        assert [room["name"] for room in guest.json(f"rooms --server {address}")] == [game]
        player = host.command(f"bot greedy --server {address} --name zelda")
        with running(player, stderr=subprocess.DEVNULL):
            await_field(guest.command(f"watch --server {address}"), ["zelda"])
