"""Options that many commands share, declared once, and their autocomplete."""

import re
from collections.abc import Awaitable, Callable, Iterable
from typing import Annotated, Any

import discord
from discord import AppCommandOptionType, app_commands
from discord.app_commands import Choice, Range

from bot.actions import locate
from bot.actions.prompts import MENU, Visibility
from bot.actions.view import Table
from bot.cards import Upload
from bot.cog import Family
from bot.game import Game
from bot.request import Interaction, place_of
from bot.ui.render import size
from rules import limits, names
from rules.errors import Refusal
from rules.library import Shelf

CHECK = Family("check", "Roll for a character")
ODDS = Family("odds", "Work out the chances, without rolling")

Source = Callable[[Interaction], Awaitable[Iterable[str]]]


class Suggest(app_commands.Transformer[Any]):
    """Text with autocomplete. With `many`, it completes the last item of a list."""

    def __init__(self, source: Source, *, many: bool = False) -> None:
        self._source, self._many = source, many

    async def transform(self, interaction: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Choice[str | int | float]]:
        listed = re.fullmatch(r"(.*,\s*)(.*)", value) if self._many else None
        head, typed = listed.groups() if listed else ("", value)
        found = [head + name for name in best(typed, await self._source(interaction))]
        return [Choice(name=text, value=text) for text in found if size(text) <= 100]


def best(typed: str, pool: Iterable[str]) -> list[str]:
    key, everything = names.fold(typed[:200]), list(dict.fromkeys(pool))
    found = [name for name in everything if key in names.fold(name)]
    found.sort(key=lambda name: (names.fold(name) != key, not names.fold(name).startswith(key)))
    if found or not (guesses := names.closest(typed, everything, MENU - 1)):
        return found[:MENU]
    # Enter takes the first suggestion, and what was typed may be right: dice, a range or a new name.
    return [typed.strip(), *guesses]


async def table_for(interaction: Interaction) -> Table[Any] | None:
    return await locate.table_at(interaction.client, place_of(interaction), interaction.user.id)


def at_table(
    source: Callable[[Table[Any], Any], Iterable[str]], game: Game[Any] | None = None, *, many: bool = False
) -> Suggest:
    """Suggests `source(table, options typed so far)`. It must give only what `table.user` may know."""

    async def suggestions(interaction: Interaction) -> Iterable[str]:
        table = await table_for(interaction)
        try:
            return list(source(table, interaction.namespace)) if table and game in (None, table.game) else ()
        except Refusal:
            return ()

    return Suggest(suggestions, many=many)


def words(*pool: str) -> Suggest:
    """Suggests these, for an option that also takes other text, such as a number."""

    async def suggestions(interaction: Interaction) -> Iterable[str]:
        return pool

    return Suggest(suggestions)


async def shelves(interaction: Interaction) -> list[Shelf]:
    """Of the game typed, or else the campaign's, or else all."""
    bot, table = interaction.client, await table_for(interaction)
    game = interaction.namespace.game or (table and table.game.key)
    games = [game] if game in bot.games else list(bot.games)
    if table:
        return [table.shelf_for(key) for key in games]
    server = await bot.store.servers.by_id.get(interaction.guild_id or 0)
    return [Shelf(key, server.library, user=interaction.user.id) for key in games]


def from_library(kind: str) -> Suggest:
    async def suggestions(interaction: Interaction) -> Iterable[str]:
        return [entry.name for shelf in await shelves(interaction) for entry in shelf.visible(kind)]

    return Suggest(suggestions)


class IdOf(app_commands.Transformer[Any]):
    """A user or a role, as the id that a stored command can keep."""

    def __init__(self, kind: AppCommandOptionType) -> None:
        self._kind = kind

    @property
    def type(self) -> AppCommandOptionType:
        return self._kind

    async def transform(self, interaction: Interaction, value: Any, /) -> int:
        if getattr(value, "bot", False):
            raise Refusal("That is a bot. Choose a person.")
        return int(value.id)


class Downloaded(app_commands.Transformer[Any]):
    """An attachment's bytes, fetched before any lock is taken, and kept because its link expires."""

    def __init__(self, most: int = limits.UPLOAD) -> None:
        self._most = most

    @property
    def type(self) -> AppCommandOptionType:
        return AppCommandOptionType.attachment

    async def transform(self, interaction: Interaction, value: discord.Attachment, /) -> Upload:
        if value.size > self._most:
            raise Refusal(f"{value.filename} is over the limit of {self._most // 2**20} MiB. Send a smaller file.")
        upload = interaction.extras["upload"] = Upload(value.filename, await value.read())
        return upload


def _known(table: Table[Any], _: Any) -> list[str]:
    """The likeliest targets first: the other side, then friends, then oneself, then the fallen."""

    def distance(actor: Any) -> tuple[bool, ...]:
        return not actor.in_play, actor.seat != table.is_gm, actor.owner == table.user

    return [actor.name for actor in sorted(table.known, key=distance)]


def _traits(table: Table[Any], _: Any) -> list[str]:
    return [trait for actor in (table.seats if table.is_gm else table.mine) for trait in table.game.traits(actor)]


def _controlled(table: Table[Any], _: Any) -> list[str]:
    return [actor.name for actor in (table.known if table.is_gm else table.mine)]


Who = Annotated[str, "Who acts, if not your own character", at_table(_controlled)]
Someone = Annotated[str, "Who", at_table(_known)]
Target = Annotated[Someone, "Who it is aimed at"]
Opponent = Annotated[Someone, "Who opposes it"]
Targets = Annotated[str, "Who: a list or a range, such as Perp 1-4, Kade", at_table(_known, many=True)]
AnyGamesTrait = Annotated[str, "What is rolled, or a bare number", at_table(_traits)]
AnyGamesDifficulty = Annotated[str, "How hard it is", at_table(lambda table, _: table.game.difficulties)]
Against = Annotated[AnyGamesTrait, "The opponent’s trait, or a bare number"]
Modifier = Annotated[int, "The GM’s plus or minus", Range[int, -1_000, 1_000]]
Entered = Annotated[str, "Physical dice, such as 7 3"]
Seen = Annotated[Visibility, "Who sees it"]
Overrule = Annotated[bool, "GM: allow it against the rules"]
StatLine = Annotated[str, "A stat line, such as Dex 6, Gun 5"]
GameKey = Annotated[str, "Which game"]
NewName = Annotated[str, "Its name"]
UserId = Annotated[int, "Who", IdOf(AppCommandOptionType.user)]
File = Annotated[Upload, "The file", Downloaded()]
