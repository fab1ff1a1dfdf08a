"""The command tree: families, the rate limit and the way to the error ladder."""

from __future__ import annotations

import time
from collections import Counter
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands

from bot.request import Interaction
from bot.ui import errors
from bot.ui.reply import reply_to
from rules.errors import Refusal

if TYPE_CHECKING:
    from bot.client import Tribunal  # noqa: F401


class RateLimit:
    """Counts by the clock's minute, so that nothing is remembered of anyone for longer."""

    def __init__(self, most: int) -> None:
        self._most, self._minute = most, 0
        self._counts: Counter[int] = Counter()

    def check(self, user: int) -> None:
        minute, second = divmod(int(time.monotonic()), 60)
        if minute != self._minute:
            self._minute, self._counts = minute, Counter()
        if self._most:
            self._counts[user] += 1
            if self._counts[user] > self._most:
                raise Refusal(f"The limit is {self._most} commands a minute. Try again in {60 - second} seconds.")


class Tree(app_commands.CommandTree["Tribunal"]):
    def add_command(self, command: Any, /, **options: Any) -> None:
        if not (family := command.extras.get("family")):
            super().add_command(command, **options)
            return
        group = self.get_command(family.name)
        if not isinstance(group, app_commands.Group):
            group = app_commands.Group(name=family.name, description=family.description, guild_only=True)
            super().add_command(group)
        group.add_command(command)

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        try:
            self.client.admit(interaction)
        except Refusal as refusal:
            await errors.report(interaction, refusal)
            return False
        reply_to(interaction)
        return True

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await errors.report(interaction, error)
