"""The command `botliga-ros`."""

from __future__ import annotations

import argparse
import os
import re
import shutil
import signal
import threading

from cyclonedds.core import DDSException

from .background_log import start_log
from .bot import Bot, BotEnded
from .drive import drive
from .link import Link, Topics
from .seat import play

MAX_DOMAIN = 232
MAX_WAIT_S = 60


def domain(text: str) -> int:
    if not text.isdecimal() or int(text) > MAX_DOMAIN:
        raise argparse.ArgumentTypeError(f"a ROS domain is from 0 to {MAX_DOMAIN}, not {text!r}")
    return int(text)


def namespace(text: str) -> str:
    name = f"/{text.strip('/')}"
    if not re.fullmatch(r"/|(/[A-Za-z_]\w*)+", name.replace("{seat}", "0"), re.ASCII):
        raise argparse.ArgumentTypeError(f"{text!r} is not a ROS name, such as /robot{{seat}}")
    return name


def seconds(text: str) -> float:
    if not 0 <= float(text) <= MAX_WAIT_S:
        raise argparse.ArgumentTypeError(f"the wait is from 0 to {MAX_WAIT_S} seconds")
    return float(text)


def parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--namespace",
        type=namespace,
        default="/robot{seat}",
        help="what the name of each topic starts with (default: %(default)s)",
    )
    shared.add_argument(
        "--domain",
        type=domain,
        default=os.environ.get("ROS_DOMAIN_ID") or "0",
        help="the ROS domain (default: ROS_DOMAIN_ID, or 0)",
    )
    top = argparse.ArgumentParser("botliga-ros", description="Joins Botliga's Soccer and ROS 2.")
    commands = top.add_subparsers(dest="command", required=True)
    seat = commands.add_parser(
        "seat",
        parents=[shared],
        help="let a ROS node play a seat",
        epilog='Example: botliga match soccer "botliga-ros seat" greedy --variant 1v1',
    )
    seat.add_argument(
        "--wait",
        type=seconds,
        default=0.05,
        metavar="SECONDS",
        help="how long each turn waits for cmd_vel (default: %(default)s)",
    )
    driving = commands.add_parser(
        "drive",
        parents=[shared],
        allow_abbrev=False,
        help="let a bot drive a robot",
        usage="%(prog)s BOT [options]",
        description="BOT, --seat, --variant, --properties and --set are those of `botliga pipe`.",
        epilog="Example: botliga-ros drive greedy --variant 1v1 --properties booster.properties",
    )
    driving.add_argument("--botliga", default="botliga", metavar="PROGRAM", help="where it is")
    return top


def stop_request() -> threading.Event:
    stop = threading.Event()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: stop.set())
    return stop


def main() -> None:
    top = parser()
    given, for_pipe = top.parse_known_args()
    start_log()

    def open_link(seat: int, sent: Topics, received: Topics) -> Link:
        try:
            return Link(given.domain, given.namespace.replace("{seat}", str(seat)), sent, received)
        except DDSException as error:
            raise SystemExit(f"error: cannot join ROS domain {given.domain}: {error}") from None

    if given.command == "seat":
        return play(open_link, top.parse_args().wait)
    if shutil.which(given.botliga) is None:
        top.error(f"there is no program {given.botliga}; install Botliga, or give --botliga")
    stop, bot = stop_request(), Bot(given.botliga, for_pipe)
    try:
        drive(open_link, bot, stop)
    except BotEnded:
        raise SystemExit(0 if stop.is_set() else 1) from None
    finally:
        bot.close()


if __name__ == "__main__":
    main()
