"""A released recording works in every command, under its own rules."""

import pytest
from builds import CURRENT, GAMES, RELEASED, SHORT
from screen import await_field

pytestmark = pytest.mark.parametrize("game", GAMES)


def record(game: str) -> str:
    """Makes the recording `old`, and returns its hash."""
    call = f"match {game} pro greedy --seed 3 {SHORT} --record old"
    return str(RELEASED.json(call)["hash"])


def test_it_verifies_to_its_hash(game: str) -> None:
    released_hash = record(game)
    verdict = CURRENT.run("verify old")
    assert "ok" in verdict and released_hash in verdict


def test_debug_finds_that_the_same_bot_does_the_same(game: str) -> None:
    record(game)
    assert "repeats all" in CURRENT.run("debug old --seat 0 pro")


def test_playing_on_from_it_gives_the_released_match(game: str) -> None:
    record(game)
    call = f"match {game} greedy pro --from old --turn 20"
    assert CURRENT.json(f"{call} --record fork")["hash"] == RELEASED.json(call)["hash"]
    assert CURRENT.recording("fork")[0]["rules_version"] == 1
    assert "ok" in CURRENT.run("verify fork")


def test_it_is_exported_as_before(game: str) -> None:
    record(game)
    for form in ["jsonl", "csv", "tos"] if game == "classic" else ["jsonl", "csv"]:
        call = f"export old --format {form}"
        assert CURRENT.run(call) == RELEASED.run(call), form


def test_it_is_replayed(game: str) -> None:
    record(game)
    await_field(CURRENT.command("replay old --turn 20"), ["pro", "greedy"])
