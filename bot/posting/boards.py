"""Boards: live messages, such as a fight's tracker, that are edited in place as play goes on."""

from __future__ import annotations

import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import discord
import msgspec

from bot.actions.view import Table, table_of
from bot.cards import Card
from bot.model.secrecy import Sight, Viewer, sight
from bot.posting.workers import Workers
from bot.store.posts import Posted
from bot.ui import render
from bot.ui.render import Message

if TYPE_CHECKING:
    from bot.client import Tribunal

# Refused requests count towards a ban, so a channel that refuses us is left alone for this long.
REST = 300


@dataclass(frozen=True)
class Board:
    """Drawn from the campaign's state alone, so undo puts it back too."""

    # Letters, digits, dots and hyphens. A new name is a new message.
    name: str
    card: Card
    # The line that the public message must include, if it has several pages.
    focus: int = 0
    pinned: bool = True

    def address(self, campaign: int) -> str:
        """Changes with the buttons, so that an old copy's are stale."""
        return f"l:{campaign}:{self.name}:{zlib.crc32(msgspec.json.encode(self.card.buttons)):x}"


class Boards:
    def __init__(self, bot: Tribunal) -> None:
        self._bot = bot
        self.workers = Workers(self._update, bot.pause)
        self._asked: dict[int, tuple[int, bool]] = {}
        self._resting: dict[int, float] = {}

    def of(self, table: Table[Any]) -> dict[str, Board]:
        if table.state.archived:
            return {}
        cogs = [cog for cog in self._bot.board_cogs if cog.game in (None, table.game)]
        return {board.name: board for cog in cogs for board in cog.boards(table)}

    def refresh(self, campaign: int, channel: int, *, force: bool = False) -> None:
        """A board that has no message yet is posted in `channel`."""
        self._asked[campaign] = channel, force or self._asked.get(campaign, (0, False))[1]
        self.workers.wake(campaign)

    async def _update(self, campaign: int) -> None:
        channel, force = self._asked.pop(campaign)
        store = self._bot.store
        state = await store.campaigns.states.get(campaign)
        if self._resting.get(campaign, 0) > time.monotonic() and not force:
            return
        self._resting.pop(campaign, None)
        boards = self.of(await table_of(self._bot, state)) if state else {}
        posted = dict(await store.posts.boards.get(campaign))
        for name in posted.keys() - boards.keys():
            await self._retire(campaign, name, posted[name])
        for name, board in boards.items():
            try:
                await self._draw(campaign, board, posted.get(name), channel, force)
            except discord.Forbidden:
                self._resting[campaign] = time.monotonic() + REST
                raise

    async def _draw(self, campaign: int, board: Board, posted: Posted | None, channel: int, force: bool) -> None:
        seen = sight(board.card, Viewer())
        assert seen
        message = render.draw(seen, board.address(campaign), page=board.focus // render.PAGE_LINES)
        digest = hash((seen.title, message.embed.description, board.address(campaign), seen.more))
        if posted and posted.digest == digest and not force:
            return
        if posted and await self._edit(posted, message):
            posted.digest = digest
            return
        sent = await self._bot.get_partial_messageable(channel).send(**message.arguments())
        await self._bot.store.posts.set_board(campaign, board.name, Posted(channel, sent.id, digest))
        if board.pinned:
            with suppress(discord.HTTPException):
                await sent.pin()

    async def _edit(self, posted: Posted, message: Message) -> bool:
        """False if the message is deleted, out of reach or in an archived thread."""
        try:
            await self._message(posted).edit(**message.edit_arguments())
        except discord.HTTPException as error:
            if error.status >= 500 or error.status == 429:
                raise
            return False
        return True

    async def _retire(self, campaign: int, name: str, posted: Posted) -> None:
        """The card that ended it says how, so the board itself goes, and its pin with it."""
        try:
            await self._message(posted).delete()
        except (discord.NotFound, discord.Forbidden):
            pass
        except discord.HTTPException:
            await self._edit(posted, render.draw(Sight("This is over"), None))
        await self._bot.store.posts.set_board(campaign, name, None)

    def _message(self, posted: Posted) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(posted.channel).get_partial_message(posted.message)
