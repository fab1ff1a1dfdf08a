"""Who is asking for what, and where: the same for a typed command, a click and an answered prompt."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

import discord
from msgspec import Struct

from bot.cards import Call, Option
from bot.model.campaign import Home
from rules.dice.source import Die

if TYPE_CHECKING:
    from bot.client import Tribunal

    Interaction: TypeAlias = discord.Interaction[Tribunal]
else:
    Interaction = discord.Interaction


class Click(Struct, frozen=True):
    """What must still be true, under the campaign's lock, for a click to count."""

    campaign: int | None
    entry: int | None = None
    # The button's place on its card, if it works once.
    button: int | None = None
    moment: int | None = None
    # The prompts that this answers.
    closes: tuple[int, ...] = ()
    dice: tuple[Die, ...] = ()


class Request(Struct, frozen=True):
    id: int
    call: Call
    # Whose authority it runs with. For an answered prompt that is the typist, not the one who answered.
    user: int
    user_name: str
    # `guild` is 0 in a direct message.
    place: Home
    manages_server: bool = False
    click: Click | None = None
    # Whether someone other than `user` is the one who clicked.
    by_proxy: bool = False


def place_of(interaction: Interaction) -> Home:
    channel, guild = interaction.channel, interaction.guild_id or 0
    if isinstance(channel, discord.Thread):
        return Home(guild, channel.id, channel.parent_id, channel.is_private())
    return Home(guild, interaction.channel_id or 0)


def clicked(interaction: Interaction, call: Call, click: Click | None) -> Request:
    user, manages = interaction.user, interaction.permissions.manage_guild
    return Request(interaction.id, call, user.id, user.display_name, place_of(interaction), manages, click)


def request_of(interaction: Interaction) -> Request:
    if request := interaction.extras.get("request"):
        assert isinstance(request, Request)
        return request
    assert interaction.command
    options: dict[str, Option] = {name: getattr(value, "id", value) for name, value in interaction.namespace}
    call = Call(interaction.command.qualified_name, options, upload=interaction.extras.get("upload"))
    return clicked(interaction, call, None)
