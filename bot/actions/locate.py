"""Which campaign a command means."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import discord

from bot.actions.view import Table, table_of
from bot.game import Game
from bot.model.campaign import Home

if TYPE_CHECKING:
    from bot.client import Tribunal


async def campaign_at(bot: Tribunal, place: Home) -> int | None:
    """The one running here or, failing that, in the channel that holds this thread."""
    running = bot.store.campaigns.running
    return await running.get(place.channel) or (await running.get(place.parent) if place.parent else None)


async def copying_tables(bot: Tribunal, guild: int, user: int, game: Game[Any] | None = None) -> list[Table[Any]]:
    """This user's campaigns that copy to the dice channel."""
    states = [state for state in await bot.store.campaigns.of_user(guild, user) if not state.archived]
    tables = [await table_of(bot, state, user) for state in states if not game or state.game == game.key]
    return [table for table in tables if (table.is_gm or table.mine) and copies(bot, table)]


async def remembered(bot: Tribunal, guild: int, user: int, tables: list[Table[Any]]) -> Table[Any] | None:
    if len(tables) == 1:
        return tables[0]
    chosen = await bot.store.campaigns.chosen(guild, user) if tables else None
    return next((table for table in tables if table.state.id == chosen), None)


async def table_at(bot: Tribunal, place: Home, user: int) -> Table[Any] | None:
    """For reading alone, with no lock and no questions."""
    if (campaign := await campaign_at(bot, place)) and (state := await bot.store.campaigns.states.get(campaign)):
        return await table_of(bot, state, user)
    if (await bot.store.servers.by_id.get(place.guild)).dice_channel == place.channel:
        return await remembered(bot, place.guild, user, await copying_tables(bot, place.guild, user))
    return None


def copies(bot: Tribunal, table: Table[Any]) -> bool:
    """Until a GM sets `mirror`, it is on only while everyone who can see the dice channel can see the campaign."""
    home, setting = table.state.home, table.campaign.settings.get("mirror")
    if not table.server.dice_channel or home.private_thread or setting == "off":
        return False
    if setting == "on":
        return True
    ours, theirs = bot.get_channel(home.parent or home.channel), bot.get_channel(table.server.dice_channel)
    if not isinstance(ours, discord.abc.GuildChannel) or not isinstance(theirs, discord.abc.GuildChannel):
        return False
    (let_in, kept_out), (let_in_there, kept_out_there) = _sight_lines(ours), _sight_lines(theirs)
    open_to_all = not kept_out and (ours.guild.default_role.permissions.view_channel or ours.guild.id in let_in)
    return open_to_all or (kept_out <= kept_out_there and let_in_there <= let_in)


def _sight_lines(channel: discord.abc.GuildChannel) -> tuple[set[int], set[int]]:
    """The roles and members that a channel lets in, and those that it keeps out."""
    views = {target.id: overwrite.view_channel for target, overwrite in channel.overwrites.items()}
    return {key for key, sees in views.items() if sees}, {key for key, sees in views.items() if sees is False}
