"""`python -m botliga.cluster cup DIR --scheduler ADDRESS`."""

import argparse
import sys

from distributed import Client

from .. import _native
from . import run_cup

_CONNECT_SECONDS = 10


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m botliga.cluster")
    commands = parser.add_subparsers(dest="command", required=True)
    cup = commands.add_parser("cup", help="play or resume a league's cup on a Dask cluster")
    cup.add_argument("league", metavar="DIR", help="the league's folder")
    cup.add_argument("--scheduler", metavar="ADDRESS", required=True, help="as in tcp://head:8786")
    cup.add_argument("--seed", metavar="N", type=int, help="decides the draw and every match")
    cup.add_argument("--no-sandbox", action="store_true", help="only for bots that you trust")
    return parser


def _show_progress(played: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"{played}/{total} matches", end="\r", file=sys.stderr)


def main() -> int:
    call = _parser().parse_args()
    try:
        with Client(call.scheduler, timeout=_CONNECT_SECONDS) as client:
            if not client.nthreads():
                print("the cluster has no workers yet; waiting for one", file=sys.stderr)
            sandbox = not call.no_sandbox
            run_cup(
                client, call.league, seed=call.seed, sandbox=sandbox, on_progress=_show_progress
            )
    except KeyboardInterrupt:
        print("stopped before the end; the same command resumes it", file=sys.stderr)
        return 1
    except Exception as error:
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, ValueError) else 1
    return _native.run_botliga(["botliga", "league", "bracket", "--", call.league])


if __name__ == "__main__":
    sys.exit(main())
