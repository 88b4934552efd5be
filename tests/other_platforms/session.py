"""Uses another platform's build as a user would, and compares each result with this computer's.

Its arguments are the folder of this computer's programs, the command that starts the other
platform's with {} for a program's name, and that platform's command for Python.
"""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

NATIVE, OTHER, OTHER_PYTHON = f"{sys.argv[1]}/{{}}", sys.argv[2], sys.argv[3]
SHORT = "--set soccer.half_turns=100"
PATIENCE_S = 600


def words_of(platform, program, arguments):
    return [*platform.format(program).split(), *arguments.split()]


def botliga(platform, arguments, *more):
    command = [*words_of(platform, "botliga", arguments), *more]
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=PATIENCE_S
    )
    assert done.returncode == 0, f"{command}: {done.stdout}{done.stderr}"
    return done.stdout


def expect_same(what, other, native):
    assert other == native, f"{what}: {other} there, and {native} here"
    print("same:", what, flush=True)


@contextlib.contextmanager
def serving(platform, flags):
    command = words_of(platform, "botliga-server", f"--bind 127.0.0.1 --port 0 {flags}")
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, encoding="utf-8"
    ) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.communicate("quit\n", timeout=PATIENCE_S)


def check_house_bots():
    for rules in [1, 2]:
        for game in ["soccer", "rumble", "classic"]:
            call = f"match {game} pro greedy --seed 1 --set rules={rules} --json"
            results = [json.loads(botliga(platform, call)) for platform in [OTHER, NATIVE]]
            expect_same(f"{game} under rules {rules}, {results[1]['hash']}", *results)


def check_starter():
    botliga(OTHER, "new soccer python ada")
    call = f"match soccer ada greedy --seed 7 {SHORT} --no-timeout --json"
    result = json.loads(botliga(NATIVE, call))
    expect_same("a Python starter", json.loads(botliga(OTHER, call)), result)
    return result


def check_served_matches(local_result):
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    make = f"openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem {names}"
    subprocess.run(make.split(), check=True, capture_output=True)
    flags = f"--game soccer --seed 7 {SHORT} --pace fast --set lobby_wait=0 --record"
    flags += " --set turn_timeout_ms=60000 --tls-cert cert.pem --tls-key key.pem"
    ways = {"UDP": "--server {}", "TLS": "--server https://{} --ca-cert cert.pem"}
    for server, client, role in [(OTHER, NATIVE, "server"), (NATIVE, OTHER, "client")]:
        for way, place in ways.items():
            with serving(server, flags) as address:
                call = f"bot ada {place.format(address)} --matches 1 --no-timeout --json"
                result = json.loads(botliga(client, call))
            expect_same(f"as the {role} of a match over {way}", result, local_result)
    for platform in [OTHER, NATIVE]:
        assert all("ok" in botliga(platform, f"verify saved{number}") for number in [0, 3])
    print("each verifies the other's recording")


def cup_of(platform, folder, python):
    botliga(platform, f"league init {folder} --game soccer --variant 1v1 {SHORT}")
    for name, bot in [("zoë", "ada"), ("cmd", f"{python} lone.py"), ("greedy", "greedy")]:
        botliga(platform, f"league add {folder} {name}", bot)
    botliga(platform, f"league cup {folder} --seed 5 --no-sandbox")
    recordings = sorted(Path(folder).glob("recordings/*/*[0-9]"))
    assert len(recordings) >= 6
    table = json.loads(botliga(platform, f"league table {folder} --json"))
    return table, [botliga(NATIVE, f"export {path} --format jsonl") for path in recordings]


def check_league():
    Path("lone.py").write_bytes((Path(__file__).parents[2] / "examples/my_bot.py").read_bytes())
    other, native = cup_of(OTHER, "there", OTHER_PYTHON), cup_of(NATIVE, "here", "python3")
    expect_same("a cup's table", other[0], native[0])
    assert other[1] == native[1], "the cup's recordings differ"
    print("same: its recordings")


with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    check_house_bots()
    check_served_matches(check_starter())
    check_league()
