"""The yardstick: a discord.py bot that answers at once and does nothing."""

import os

import discord
from discord.ext import commands

from bot.host.interpreter import settle, tune


class Idle(commands.AutoShardedBot):
    async def setup_hook(self):
        @self.tree.command(description="Do nothing")
        async def roll(interaction: discord.Interaction, expression: str):
            await interaction.response.send_message("ok")

        await self.tree.sync()
        settle()


if __name__ == "__main__":
    # Only through redirected.py: this must never reach the real Discord.
    assert discord.http.Route.BASE.startswith("http://127.0.0.1:")
    tune()
    Idle(commands.when_mentioned, intents=discord.Intents(guilds=True)).run(
        os.environ["DISCORD_TOKEN"], log_handler=None
    )
