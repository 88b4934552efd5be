"""`python -m botliga.cluster cup|ladder DIR --scheduler ADDRESS`."""

import argparse
import sys

from distributed import Client

from .. import _native
from . import run_cup, run_ladder

_CONNECT_SECONDS = 10


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("league", metavar="DIR", help="the league's folder")
    shared.add_argument(
        "--scheduler", metavar="ADDRESS", required=True, help="as in tcp://head:8786"
    )
    shared.add_argument("--seed", metavar="N", type=int, help="decides every match")
    shared.add_argument("--no-sandbox", action="store_true", help="only for bots that you trust")

    parser = argparse.ArgumentParser(prog="python -m botliga.cluster")
    commands = parser.add_subparsers(dest="command", required=True)
    cup = commands.add_parser("cup", parents=[shared], help="play or resume a league's cup")
    cup.add_argument("--format", choices=["round-robin", "swiss"], help="how entries are paired")
    cup.add_argument("--top", metavar="N", type=int, help="only the ladder's best N play")
    ladder = commands.add_parser("ladder", parents=[shared], help="play a league's ladder")
    ladder.add_argument("--matches", metavar="N", type=int, help="stop after at most N matches")
    return parser


def _show(progress: str) -> None:
    if sys.stderr.isatty():
        print(progress, end="\r", file=sys.stderr)


def _play(client: Client, call: argparse.Namespace) -> None:
    if call.command == "cup":
        run_cup(
            client,
            call.league,
            seed=call.seed,
            format=call.format,
            top=call.top,
            sandbox=not call.no_sandbox,
            on_progress=lambda played, total: _show(f"{played}/{total} matches"),
        )
    else:
        run_ladder(
            client,
            call.league,
            matches=call.matches,
            seed=call.seed,
            sandbox=not call.no_sandbox,
            on_progress=lambda played, due: _show(f"{played} matches; {due} ratings need more  "),
        )


def main() -> int:
    call = _parser().parse_args()
    try:
        with Client(call.scheduler, timeout=_CONNECT_SECONDS) as client:
            if not client.nthreads():
                print("the cluster has no workers yet; waiting for one", file=sys.stderr)
            _play(client, call)
    except KeyboardInterrupt:
        print("stopped before the end; the same command resumes it", file=sys.stderr)
        return 1
    except Exception as error:
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, ValueError) else 1
    report = ["bracket"] if call.command == "cup" else ["table", "--ladder"]
    return _native.run_botliga(["botliga", "league", *report, "--", call.league])


if __name__ == "__main__":
    sys.exit(main())
