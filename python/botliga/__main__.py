"""`python -m botliga` is the `botliga` program."""

import sys

from ._programs import botliga

sys.exit(botliga())
