"""The bot itself."""

import asyncio
import inspect
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from functools import partial
from typing import Any, cast, overload
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands

from bot.actions import path
from bot.actions.changes import Turn
from bot.actions.prompts import Errand
from bot.cog import Cog, discover
from bot.game import Game
from bot.model.campaign import State
from bot.posting.boards import Boards
from bot.posting.mirror import Mirror
from bot.request import Interaction, Request
from bot.settings import HostSettings
from bot.store import Store, files
from bot.store.database import Database
from bot.ui import clicks, errors
from bot.ui.reply import reply_to
from bot.ui.tree import RateLimit, Tree
from rules.errors import Refusal
from rules.records import A, Actor

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    pin_messages=True,
)
_GRACE = 5.0
# Seconds between a board's edits, or a dice channel's copies. Discord allows a channel about one a second.
_PAUSE = 1.0


def fair_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


class Tribunal(commands.AutoShardedBot):
    store: Store

    def __init__(self, host: HostSettings, die: Callable[[int], int] = fair_die, pause: float = _PAUSE) -> None:
        shards: dict[str, Any] = {"shard_count": host.shard_count, "shard_ids": host.shard_ids and list(host.shard_ids)}
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            **shards,
        )
        self.host, self.die, self.pause = host, die, pause
        self.games: dict[str, Game[Any]] = {}
        self.board_cogs: list[Cog] = []
        self.boards, self.mirror = Boards(self), Mirror(self)
        # Everything that a button can run, by name.
        self.calls: dict[str, Callable[..., Awaitable[None]]] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._rate = RateLimit(host.rate_limit)
        self._busy: set[asyncio.Task[Any]] = set()
        self._stopping = False

    @overload
    def act(self, interaction: Interaction, game: Game[A]) -> AbstractAsyncContextManager[Turn[A]]: ...
    @overload
    def act(
        self, interaction: Interaction, *, state: State | None = None
    ) -> AbstractAsyncContextManager[Turn[Actor]]: ...
    def act(
        self, interaction: Interaction, game: Game[Any] | None = None, *, state: State | None = None
    ) -> AbstractAsyncContextManager[Turn[Any]]:
        """An action in this channel's campaign."""
        turn = path.perform(self, interaction, game, needs_campaign=True, state=state)
        return cast("AbstractAsyncContextManager[Turn[Any]]", turn)

    def serve(self, interaction: Interaction, state: State | None = None) -> AbstractAsyncContextManager[Errand]:
        """A command that needs no campaign. Where there is one, the errand is a `Turn`."""
        return path.perform(self, interaction, None, needs_campaign=False, state=state)

    def lock(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())

    def admit(self, interaction: Interaction) -> None:
        if self._stopping:
            raise Refusal("I am restarting, so that did not count. Try again in a minute.")
        self._rate.check(interaction.user.id)
        if task := asyncio.current_task():
            self._busy.add(task)
            task.add_done_callback(self._busy.discard)

    async def run_call(self, interaction: Interaction, request: Request) -> None:
        """Runs a command for a click, just as if it had been typed."""
        call = request.call
        interaction.extras["request"] = request
        command = self.calls[call.command]
        # A default character is pinned even for a command that has no such option.
        options = {name: value for name, value in call.options.items() if name in inspect.signature(command).parameters}
        await command(interaction, **options | ({"file": call.upload} if call.upload else {}))

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            try:
                self.admit(interaction)
                reply_to(interaction)
                await clicks.route(self, interaction)
            except Exception as error:
                await errors.report(interaction, error)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.store.erasure.mark_removed([guild.id], None)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.store.erasure.mark_removed([guild.id], int(time.time()))

    async def load_cogs(self) -> None:
        kinds = list(discover())
        self.games = {kind.game.key: kind.game for kind in kinds if kind.game}
        for kind in kinds:
            cog = kind(self)
            await self.add_cog(cog)
            if kind.boards is not Cog.boards:
                self.board_cogs.append(cog)
            for name, method in vars(kind).items():
                if called := getattr(method, "button_command", None):
                    self.calls[called] = getattr(cog, name)
        games = [app_commands.Choice(name=game.title, value=key) for key, game in self.games.items()]
        for command in self.tree.walk_commands():
            if isinstance(command, app_commands.Command):
                self.calls[command.qualified_name] = partial(cast("Any", command.callback), command.binding)
                if command.get_parameter("game"):
                    app_commands.choices(game=games)(command)

    async def setup_hook(self) -> None:
        await asyncio.to_thread(files.prepare, self.host.db, self.host.backup_dir)
        self.store = Store(await Database.open(self.host.db))
        await self.load_cogs()
        guild = discord.Object(self.host.dev_guild) if self.host.dev_guild else None
        if guild:
            self.tree.copy_global_to(guild=guild)
        log.info("Invite me with %s", discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS))
        try:
            await self.tree.sync(guild=guild)
        except discord.HTTPException as error:
            # The commands registered last time still work, so this is no reason to stay offline.
            advice = "Invite me to TRIBUNAL_DEV_GUILD, and restart me" if guild else "Restart me to try again"
            log.error("Discord would not register my commands (%s). %s.", error, advice)
        await self.mirror.catch_up()

    async def close_store(self) -> None:
        """Lets work in hand finish first."""
        self._stopping = True
        if self._busy:
            await asyncio.wait(self._busy, timeout=_GRACE)
        if posting := self.boards.workers.tasks + self.mirror.workers.tasks:
            for late in (await asyncio.wait(posting, timeout=_GRACE))[1]:
                late.cancel()
        if store := self.__dict__.pop("store", None):
            await store.db.close()

    async def close(self) -> None:
        await self.close_store()
        await super().close()
