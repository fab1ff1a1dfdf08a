"""Copies to and from the dice channel: in order, batched, from an outbox that survives restarts."""

from __future__ import annotations

import logging
import time
from typing import TYPE_CHECKING

import discord

from bot.model.campaign import Campaign
from bot.model.journal import Entry
from bot.model.secrecy import Viewer, entry_sight
from bot.posting.boards import REST
from bot.posting.workers import Workers
from bot.store.database import Write
from bot.ui import render

if TYPE_CHECKING:
    from bot.client import Tribunal

log = logging.getLogger(__name__)

_EMBEDS, _CHARACTERS = 10, 6_000
_UNKNOWN_CHANNEL = 10003


class Mirror:
    def __init__(self, bot: Tribunal) -> None:
        self._bot = bot
        self.workers = Workers(self._flush, bot.pause)
        self._unanswered: set[int] = set()
        # Replies' ids, for the link back. After a restart the link goes to the channel.
        self._replies: dict[int, int] = {}
        self._resting: dict[int, float] = {}

    def expect(self, entry: int) -> None:
        """Holds its copy, and those after it, until there is a reply to link to."""
        self._unanswered.add(entry)

    def send(self, entry: Entry, channel: int, reply: int | None) -> None:
        self._unanswered.discard(entry.id)
        if reply:
            self._replies[entry.id] = reply
            if len(self._replies) > 10_000:
                del self._replies[next(iter(self._replies))]
        self.workers.wake(channel)

    async def catch_up(self) -> None:
        for guild, channel in await self._bot.store.posts.waiting_channels():
            if self._bot.host.serves(guild):
                self.workers.wake(channel)

    def refused_by(self, channel: int) -> bool:
        return self._resting.get(channel, 0) > time.monotonic()

    def try_again(self, channel: int) -> None:
        self._resting.pop(channel, None)

    async def _flush(self, channel: int) -> None:
        posts = self._bot.store.posts
        while not self.refused_by(channel):
            batch, through = await self._batch(channel)
            if not through:
                return
            if batch:
                _, first, _ = batch[0]
                try:
                    # Given a nonce that it has just seen, Discord returns that message instead of posting again.
                    # So a batch sent right before a crash is not doubled, though it may have been a shorter one.
                    place = self._bot.get_partial_messageable(channel)
                    sent = await place.send(embeds=[copy for _, _, copy in batch], nonce=first.id)
                    through = batch[len(sent.embeds) - 1][0] if 0 < len(sent.embeds) < len(batch) else through
                except discord.HTTPException as error:
                    if error.status >= 500 or error.status == 429:
                        raise
                    await self._give_up(first.guild, channel, error)
            await posts.sent(channel, through)
        await posts.sent(channel)

    async def _batch(self, channel: int) -> tuple[list[tuple[int, Entry, discord.Embed]], int]:
        """As many copies as fit one message, each with its place in the queue, and the last place dealt with."""
        batch, through, room = [], 0, _CHARACTERS
        for place, entry in await self._bot.store.posts.waiting(channel, _EMBEDS):
            if entry and entry.id in self._unanswered:
                break
            if entry and (copy := await self._copy(entry)):
                if (room := room - _size(copy)) < 0:
                    break
                batch.append((place, entry, copy))
            through = place
        return batch, through

    async def _give_up(self, guild: int, channel: int, error: discord.HTTPException) -> None:
        log.warning("Could not copy to channel %s: %s", channel, error)
        store = self._bot.store
        if error.status in (403, 404):
            self._resting[channel] = time.monotonic() + REST
        if error.code == _UNKNOWN_CHANNEL and (await store.servers.by_id.get(guild)).dice_channel == channel:
            write = Write()
            store.servers.set(write, guild, "dice_channel", None)
            await store.db.commit(write)

    async def _copy(self, entry: Entry) -> discord.Embed | None:
        state = await self._bot.store.campaigns.states.get(entry.campaign or 0)
        seen = entry_sight(entry, Viewer())
        if not state or not seen:
            return None
        campaign = state.records[Campaign][0]
        assert isinstance(campaign, Campaign)
        link = f"https://discord.com/channels/{entry.guild}/{entry.channel}"
        link += f"/{reply}" if (reply := self._replies.get(entry.id)) else ""
        first, *rest = render.pages(seen)
        return render.embed(seen, f"{first}\n[{'Read the rest' if rest else 'Go to it'}]({link})", campaign.name)


def _size(embed: discord.Embed) -> int:
    return render.size(f"{embed.title}{embed.description}{embed.footer.text}")
