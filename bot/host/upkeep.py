"""What a bot that runs for years must do by itself: back up, and let go of what it no longer needs."""

import asyncio
import logging
import sqlite3
from datetime import UTC, datetime, timedelta

import discord

from bot.actions import privacy
from bot.client import Tribunal
from bot.host import interpreter
from bot.store import files
from bot.store.database import Write
from bot.store.erasure import KEPT_DAYS
from rules.errors import Refusal

log = logging.getLogger(__name__)

_HOUR, _LOOK_FOR_REQUESTS = 3_600, 10


async def keep_up(bot: Tribunal) -> None:
    await bot.wait_until_ready()
    interpreter.settle()
    await asyncio.gather(_hourly(bot), _serve_peers(bot))


async def _hourly(bot: Tribunal) -> None:
    while True:
        now = datetime.now(UTC)
        # Apart, so that a full backup disk does not stop the clearing, nor the other way round.
        for name, chore in (("Clearing old data", tidy), ("The daily backup", _back_up)):
            try:
                await chore(bot, now)
            except (OSError, sqlite3.Error, Refusal) as error:
                log.error("%s failed, and is tried again in an hour: %s", name, error)
        await asyncio.sleep(_HOUR)


async def _serve_peers(bot: Tribunal) -> None:
    """Deletes the data of each user who has asked for that at another of the bot's processes."""
    services = bot.poster.services
    while True:
        try:
            for user, request in await asyncio.to_thread(services.peers.requests):
                async with services.queue.turn():
                    for campaign in await privacy.forget(services, user, None):
                        bot.poster.boards.refresh(campaign)
                request.unlink()
        except (OSError, sqlite3.Error) as error:
            log.error("A deletion that another process passed on failed, and is tried again: %s", error)
        await asyncio.sleep(_LOOK_FOR_REQUESTS)


async def _back_up(bot: Tribunal, now: datetime) -> None:
    await asyncio.to_thread(files.daily_backup, bot.host.db, bot.host.backup_dir, now)


async def tidy(bot: Tribunal, now: datetime) -> None:
    """Removal while the bot is offline gives no event, so servers are counted here. One in an outage is present.

    So is one that has played since it was last missed: the path clears its mark.
    """
    store, cutoff = bot.store, now - timedelta(days=KEPT_DAYS)
    ours = [(guild, at) for guild, at in await store.erasure.guilds() if guild and bot.host.serves(guild)]
    present = {guild.id for guild in bot.guilds}
    await store.servers.mark_removed((guild for guild, at in ours if at and guild in present), None)
    await store.servers.mark_removed(
        (guild for guild, at in ours if not at and guild not in present), int(now.timestamp())
    )
    for guild, at in ours:
        # Read again, since it may have played while those before it were deleted.
        if at and at <= cutoff.timestamp() and (await store.servers.by_id.get(guild)).removed_at == at:
            write = Write()
            store.erasure.server(write, guild)
            write.then(store.drop_caches)
            await store.db.commit(write)
    async with bot.poster.services.queue.turn():
        await store.delete_loose_logs()
    await store.erasure.asides(discord.utils.time_snowflake(cutoff))
    await store.erasure.uploads(discord.utils.time_snowflake(now - timedelta(days=1)))
    await bot.poster.catch_up()
