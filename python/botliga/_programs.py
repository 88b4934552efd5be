"""The two programs that the wheel puts on the PATH."""

import signal
import sys

from . import _native


def botliga() -> int:
    _leave_signals_to_the_program()
    return _native.run_botliga(["botliga", *sys.argv[1:]])


def server() -> int:
    _leave_signals_to_the_program()
    return _native.run_server(["botliga-server", *sys.argv[1:]])


def _leave_signals_to_the_program() -> None:
    """Python's handler would only note a Ctrl-C, and raise it after the program had ended."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
