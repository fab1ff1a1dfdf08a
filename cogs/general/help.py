"""/help, and the first message on a new server."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, Any

import discord
from discord import app_commands

from bot.actions.changes import Turn
from bot.cards import Card
from bot.client import Tribunal
from bot.cog import Cog, command
from bot.model.secrecy import Sight
from bot.request import Interaction
from bot.ui import render
from cogs.general.server import lacking
from cogs.options import Suggest
from rules import names


async def _command_names(interaction: Interaction) -> Iterable[str]:
    return sorted(each.qualified_name for each in interaction.client.tree.walk_commands())


def leaves(node: Any) -> list[Any]:
    return sorted(node.commands, key=lambda leaf: leaf.name) if isinstance(node, app_commands.Group) else [node]


def usage(leaf: app_commands.Command[Any, ..., Any]) -> str:
    options = [option.name if option.required else f"[{option.name}]" for option in leaf.parameters]
    return " ".join([f"/{leaf.qualified_name}", *options])


def getting_started(bot: Tribunal) -> Card:
    card = Card("Tribunal referees tabletop games").add("To run one in this channel, as its GM:")
    for key, game in bot.games.items():
        card.add(f"/campaign start game:{key} for {game.title}")
    card.add("Players then use /sheet create, and /help says what to do next.")
    return card.add("/roll works anywhere. /privacy policy says what I keep.")


def _next_steps(turn: Turn[Any]) -> Iterator[str]:
    if not turn.is_gm and not turn.mine:
        yield f"Make a character: /sheet create name:… stats:{turn.game.example}"
        yield "Or bring one that you have: /campaign join"
        return
    if turn.is_gm and not turn.seats:
        yield "Nobody has a seat yet. Ask your players for /sheet create."
    yield from turn.game.next_steps(turn)
    yield "Put anything right: /undo, /gm set" if turn.is_gm else "See your character: /sheet show"


class Help(Cog):
    @command("What to do next, or how a command works")
    async def help(
        self, interaction: Interaction, command: Annotated[str, "A command to explain", Suggest(_command_names)] = ""
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            if command:
                errand.tell(self._explain(command))
            elif isinstance(errand, Turn):
                role = "a GM" if errand.is_gm else f"playing {errand.mine[0].name}" if errand.mine else "not seated yet"
                card = Card(f"{errand.game.title}: you are {role}")
                for step in _next_steps(errand):
                    card.add(step)
                card.add("Look up a rule with /rules, a chance with /odds, or a command with /help command:…")
                errand.tell(card.add(f"Commands here: {self._families(errand)}"))
            else:
                errand.tell(getting_started(self.bot))

    def _families(self, turn: Turn[Any]) -> str:
        def serves(node: Any) -> bool:
            return any(getattr(leaf.binding, "game", None) in (None, turn.game) for leaf in leaves(node))

        return " ".join(sorted(f"/{node.name}" for node in self.bot.tree.get_commands() if serves(node)))

    def _explain(self, typed: str) -> Card:
        everything = self.bot.tree.walk_commands()
        node = names.find_by(typed.strip().lstrip("/"), everything, lambda node: node.qualified_name, "command")
        if isinstance(node, app_commands.Group):
            card = Card(f"/{node.name}").add(node.description)
            for leaf in leaves(node):
                card.add(f"/{leaf.qualified_name}: {leaf.description}")
            return card
        card = Card(f"/{node.qualified_name}").add(node.description)
        for option in node.parameters:
            values = f" ({', '.join(str(choice.value) for choice in option.choices)})" if option.choices else ""
            card.add(f"{option.name}{' (needed)' * option.required}: {option.description}{values}")
        return card

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        channels = filter(None, [guild.system_channel, *guild.text_channels])
        if channel := next((each for each in channels if not lacking(each.permissions_for(guild.me))), None):
            card = getting_started(self.bot)
            with suppress(discord.HTTPException):
                await channel.send(**render.draw(Sight(card.title, lines=card.lines), None).arguments())
