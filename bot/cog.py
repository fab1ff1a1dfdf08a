"""What cogs are made of, and how they are found."""

from __future__ import annotations

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar, Union, get_args, get_origin

from discord import app_commands
from discord.ext import commands

from bot.actions.view import Table
from bot.game import Game
from bot.posting.boards import Board

if TYPE_CHECKING:
    from bot.client import Tribunal

F = TypeVar("F", bound=Callable[..., Any])
Command = app_commands.Command[Any, ..., None]


class Cog(commands.Cog):
    # The game that this cog's commands and boards are for. None is every game.
    game: ClassVar[Game[Any] | None] = None

    def __init__(self, bot: Tribunal) -> None:
        self.bot = bot

    def boards(self, table: Table[Any]) -> Iterable[Board]:
        """The live messages that this campaign should have now."""
        return ()


@dataclass(frozen=True)
class Family:
    """A top-level command whose subcommands may come from several cogs, as `/check`'s come from several games."""

    name: str
    description: str

    def command(self, description: str) -> Callable[[Any], Command]:
        return command(description, self)


def command(description: str, family: Family | None = None) -> Callable[[Any], Command]:
    """Declares a command, named after its method.

    Each option is `Annotated[type, "description"]`, perhaps with a `Range` or a transformer, so that one
    that many commands share is declared once. The last description wins.
    """

    def declare(callback: Any) -> Command:
        descriptions = {}
        for option, hint in list(callback.__annotations__.items()):
            hint = get_args(hint)[0] if get_origin(hint) is Union else hint
            if get_origin(hint) is Annotated:
                kind, *extras = get_args(hint)
                descriptions[option] = [extra for extra in extras if isinstance(extra, str)][-1]
                callback.__annotations__[option] = [kind, *(extra for extra in extras if not isinstance(extra, str))][
                    -1
                ]
        name = callback.__name__.rstrip("_").replace("_", "-")
        declared = app_commands.command(name=name, description=description, extras={"family": family})
        return declared(app_commands.describe(**descriptions)(callback))

    return declare


def button_only(name: str) -> Callable[[F], F]:
    """Makes a cog's method a command that only a button can run. Posted buttons keep the name, so never change it."""

    def mark(method: F) -> F:
        method.__dict__["button_command"] = name
        return method

    return mark


def discover() -> Iterator[type[Cog]]:
    """Every cog under `cogs/`, so that adding one edits no list."""
    package = importlib.import_module("cogs")
    for found in pkgutil.walk_packages(package.__path__, "cogs."):
        for value in vars(importlib.import_module(found.name)).values():
            if isinstance(value, type) and issubclass(value, Cog) and value.__module__ == found.name:
                yield value
