"""What a bot that runs for years must do by itself: back up, and let go of what it no longer needs."""

from __future__ import annotations

import asyncio
import logging
import sqlite3
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

import discord

from bot.store import files
from bot.store.database import Write
from rules.errors import Refusal

if TYPE_CHECKING:
    from bot.client import Tribunal

log = logging.getLogger(__name__)

KEPT_DAYS = 30
_HOUR = 3_600


async def keep_up(bot: Tribunal) -> None:
    await bot.wait_until_ready()
    while True:
        now = datetime.now(UTC)
        # Apart, so that a full backup disk does not stop the clearing, nor the other way round.
        for name, chore in (("Clearing old data", tidy), ("The daily backup", _back_up)):
            try:
                await chore(bot, now)
            except (OSError, sqlite3.Error, Refusal) as error:
                log.error("%s failed, and is tried again in an hour: %s", name, error)
        await asyncio.sleep(_HOUR)


async def _back_up(bot: Tribunal, now: datetime) -> None:
    await asyncio.to_thread(files.daily_backup, bot.host.db, bot.host.backup_dir, now)


async def tidy(bot: Tribunal, now: datetime) -> None:
    """Removal while the bot is offline gives no event, so servers are counted here. One in an outage is present."""
    store, cutoff = bot.store, now - timedelta(days=KEPT_DAYS)
    ours = [(guild, at) for guild, at in await store.erasure.guilds() if guild and bot.host.serves(guild)]
    present = {guild.id for guild in bot.guilds}
    await store.erasure.mark_removed((guild for guild, at in ours if at and guild in present), None)
    await store.erasure.mark_removed(
        (guild for guild, at in ours if not at and guild not in present), int(now.timestamp())
    )
    for guild, at in ours:
        if at and at <= cutoff.timestamp() and not bot.get_guild(guild):
            write = Write()
            store.erasure.server(write, guild)
            write.then(store.drop_caches)
            await store.db.commit(write)
    await store.erasure.asides(discord.utils.time_snowflake(cutoff))
    await bot.mirror.catch_up()
