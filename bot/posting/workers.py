"""Background work that starts on demand and ends when idle."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable

import discord

from bot.ui.reply import UNREACHABLE, loggable

log = logging.getLogger(__name__)

# Refused requests count towards a ban, so a channel that refuses us is left alone for this long.
REST = 300
# Discord's error code.
UNKNOWN_CHANNEL = 10003
# Each wait is twice the last: with a pause of a second, they come to over half an hour.
RETRIES = 10
_TOO_MANY_EDITS = 30046


def will_pass(error: discord.HTTPException) -> bool:
    return error.status >= 500 or error.status == 429 or error.code == _TOO_MANY_EDITS


class Workers:
    """At most one task for each key. It pauses after each pass, and one more does all that was asked meanwhile."""

    def __init__(self, work: Callable[[int], Awaitable[None]], pause: float) -> None:
        self._work, self._pause = work, pause
        self._wanted: set[int] = set()
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._backing_off: set[int] = set()
        self._stopped = False

    def wake(self, key: int) -> None:
        if not self._stopped:
            self._wanted.add(key)
            if key not in self._tasks:
                self._tasks[key] = asyncio.create_task(self._run(key))

    async def _run(self, key: int) -> None:
        try:
            while key in self._wanted:
                await self._persist(key)
                await asyncio.sleep(self._pause)
        except Exception:
            log.exception("Posting for %s failed", key)
        finally:
            self._wanted.discard(key)
            del self._tasks[key]

    async def _persist(self, key: int) -> None:
        for failures in range(1, RETRIES + 2):
            self._wanted.discard(key)
            try:
                await self._work(key)
                return
            except (*UNREACHABLE, sqlite3.OperationalError) as error:
                log.warning("Could not post for %s: %s", key, loggable(error))
                lasting = isinstance(error, discord.HTTPException) and not will_pass(error)
                if lasting or failures > RETRIES or self._stopped:
                    return
            self._backing_off.add(key)
            try:
                await asyncio.sleep(self._pause * 2**failures)
            finally:
                self._backing_off.discard(key)

    @property
    def tasks(self) -> list[asyncio.Task[None]]:
        return list(self._tasks.values())

    async def stop(self, grace: float) -> None:
        self._stopped = True
        for key in self._backing_off:
            self._tasks[key].cancel()
        if self._tasks:
            await asyncio.wait(self.tasks, timeout=grace)
        if late := self.tasks:
            for task in late:
                task.cancel()
            await asyncio.wait(late)
