"""Python's own settings, for a process that must answer quickly. The benchmark's idle bot gets the same."""

import gc
import sys


def tune() -> None:
    # At the default, commands in flight are scanned over and over, which takes a fifth of a busy bot's time.
    gc.set_threshold(20_000)
    # While heavy work runs in its thread, the event loop waits this long each time that it wakes.
    sys.setswitchinterval(0.001)


def settle() -> None:
    """Once the bot is up. What it has loaded is for good, and scanning that would stall each full collection."""
    gc.freeze()
