"""Background work that starts on demand and ends when idle."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable

from bot.ui.reply import UNREACHABLE

log = logging.getLogger(__name__)


class Workers:
    """At most one task for each key. It pauses after each pass, and one more does all that was asked meanwhile."""

    def __init__(self, work: Callable[[int], Awaitable[None]], pause: float) -> None:
        self._work, self._pause = work, pause
        self._wanted: set[int] = set()
        self._tasks: dict[int, asyncio.Task[None]] = {}

    def wake(self, key: int) -> None:
        self._wanted.add(key)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: int) -> None:
        try:
            while key in self._wanted:
                self._wanted.remove(key)
                await self._work(key)
                await asyncio.sleep(self._pause)
        except (*UNREACHABLE, sqlite3.OperationalError) as error:
            # No retry: the next action wakes it again.
            log.warning("Could not post for %s: %s", key, error)
        except Exception:
            log.exception("Posting for %s failed", key)
        finally:
            self._wanted.discard(key)
            del self._tasks[key]

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return list(self._tasks.values())
