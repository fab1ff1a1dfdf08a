"""The one sleeper, which wakes when the earliest reminder is due."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable

from bot.actions.services import Services
from bot.model.campaign import State
from bot.posting.workers import Workers
from bot.store.database import Write
from rules.durations import HOUR
from rules.errors import Refusal

log = logging.getLogger(__name__)

# In one pause, of a second. Discord allows a bot 50 requests a second in all.
_AT_A_TIME = 5


class Sleeper:
    def __init__(
        self,
        services: Services,
        remind: Callable[[State], Awaitable[bool]],
        pause: float,
        serves: Callable[[int], bool],
    ) -> None:
        """`remind` says whether it sent anything."""
        self._services, self._remind, self._pause, self._serves = services, remind, pause, serves
        self._table, self.workers = services.store.reminders, Workers(self._send_all, pause)
        self._alarm: tuple[float, asyncio.TimerHandle] | None = None
        self._stopped = False
        self._table.on_due = self._wake_at

    def wake(self) -> None:
        if self._alarm:
            self._alarm[1].cancel()
        self._alarm = None
        self.workers.wake(0)

    def _wake_at(self, due: float) -> None:
        # The loop's own clock stands still while a machine is suspended, so the wall clock is read again each hour.
        now = self._services.now()
        due = min(due, now + HOUR)
        if not self._stopped and not (self._alarm and self._alarm[0] <= due):
            if self._alarm:
                self._alarm[1].cancel()
            self._alarm = due, asyncio.get_running_loop().call_later(due - now, self.wake)

    async def _send_all(self, _: int) -> None:
        now = int(self._services.now())
        for campaign, guild in await self._table.due_by(now):
            if not self._stopped and self._serves(guild) and await self._send(campaign, now):
                await asyncio.sleep(self._pause / _AT_A_TIME)
        if due := await self._table.next_after(now):
            self._wake_at(due)

    async def _send(self, campaign: int, now: int) -> bool:
        store, again = self._services.store, None
        try:
            state = await store.campaigns.states.get(campaign)
            if state and not state.archived:
                return await self._remind(state)
        except sqlite3.OperationalError:
            raise
        except Refusal:
            pass
        except Exception:
            # One campaign's fault must not cost the others their reminders.
            log.exception("The reminder for campaign %s failed", campaign)
            again = now + HOUR
        self._table.reset(write := Write(), campaign, again)
        await store.db.commit(write)
        return False

    async def stop(self, grace: float) -> None:
        self._stopped = True
        if self._alarm:
            self._alarm[1].cancel()
        await self.workers.stop(grace)
