"""Answering one interaction inside Discord's three seconds, with the right visibility."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord

from bot.request import Interaction
from bot.ui.render import Message
from rules.errors import Refusal

log = logging.getLogger(__name__)

PATIENCE = 2.0
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)


def loggable(error: BaseException) -> str:
    """A connection error may quote the address, which holds the interaction's token."""
    return str(error) if isinstance(error, discord.HTTPException) else type(error).__name__


class Reply:
    def __init__(self, interaction: Interaction) -> None:
        self._interaction = interaction
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._hold)
        self._holding: asyncio.Task[object] | None = None
        # Whether the action is on disk, so that an error after that point says so.
        self.committed = False

    def _hold(self) -> None:
        # Visibility is fixed by the defer and is not yet known, so it starts private: that can never leak.
        self._holding = asyncio.create_task(self._interaction.response.defer(ephemeral=True, thinking=True))

    async def settle(self) -> bool:
        """Stops the clock, and says whether it had run out."""
        self._timer.cancel()
        holding, self._holding = self._holding, None
        if holding:
            await holding
        return holding is not None

    async def send(self, message: Message, *, ephemeral: bool) -> int | None:
        """Returns the new message's id."""
        interaction = self._interaction
        if await self.settle():
            if ephemeral:
                arguments = message.arguments()
                arguments["attachments"] = arguments.pop("files", [])
                return (await interaction.edit_original_response(**arguments)).id
            # The first follow-up would take the private placeholder's place, so that is finished first.
            await interaction.edit_original_response(content="Sorry for the wait.")
        if interaction.response.is_done():
            return (await interaction.followup.send(**message.arguments(), ephemeral=ephemeral, wait=True)).id
        return (await interaction.response.send_message(**message.arguments(), ephemeral=ephemeral)).message_id

    async def cover(self) -> None:
        """Answers in private, so that the public card is a follow-up, which does not carry the typed options."""
        if not self._holding:
            await self.settle()
            note = "The card is posted separately, so that nobody can read what you typed."
            await self._interaction.response.send_message(note, ephemeral=True)

    async def replace(self, message: Message) -> int | None:
        """Turns the message that was clicked into this one."""
        interaction = self._interaction
        assert interaction.message
        if self._holding:
            return await self.send(message, ephemeral=interaction.message.flags.ephemeral)
        await self.settle()
        await interaction.response.edit_message(**message.edit_arguments())
        return interaction.message.id

    async def form(self, modal: discord.ui.Modal) -> None:
        if self._holding:
            raise Refusal("The form took too long to open. Try again.")
        await self.settle()
        await self._interaction.response.send_modal(modal)

    async def post(self, message: Message) -> int | None:
        """The last resort for an action that counted but could not be answered. Tried once."""
        interaction = self._interaction
        with suppress(*UNREACHABLE):
            channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
            return (await channel.send(**message.arguments())).id
        log.warning("Interaction %s counted, but nobody could be told", interaction.id)
        return None


def reply_to(interaction: Interaction) -> Reply:
    """The first call starts the clock."""
    if "reply" not in interaction.extras:
        interaction.extras["reply"] = Reply(interaction)
    reply: Reply = interaction.extras["reply"]
    return reply
