"""Telling Discord of the commands: in one place, and only when they have changed."""

import hashlib
from contextlib import suppress
from typing import Any

import discord
import msgspec
from discord import app_commands

from bot.store.facts import Facts

# A digest of the commands as last registered, and the development server that had them.
_DIGEST, _SERVER = "commands registered", "commands registered on"


async def register(tree: app_commands.CommandTree[Any], facts: Facts, dev_guild: int | None) -> None:
    client, application = tree.client, tree.client.application_id or 0
    described = [application, dev_guild, [command.to_dict(tree) for command in tree.get_commands()]]
    digest = hashlib.sha256(msgspec.json.encode(described)).hexdigest()
    guild = discord.Object(dev_guild) if dev_guild else None
    if guild:
        tree.copy_global_to(guild=guild)
    if digest == await facts.get(_DIGEST):
        return
    await tree.sync(guild=guild)
    # Registered both on a server and everywhere, each command is listed there twice.
    if guild:
        await client.http.bulk_upsert_global_commands(application, [])
    if (earlier := int(await facts.get(_SERVER) or 0)) not in (0, dev_guild):
        # The bot may have left that server, and its commands with it.
        with suppress(discord.Forbidden, discord.NotFound):
            await client.http.bulk_upsert_guild_commands(application, earlier, [])
    await facts.set(_SERVER, str(dev_guild or ""))
    await facts.set(_DIGEST, digest)


async def doubt(facts: Facts) -> None:
    """Discord has sent a command that is not as registered, so the next start registers them again."""
    await facts.set(_DIGEST, "")
