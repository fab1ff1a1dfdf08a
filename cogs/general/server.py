"""/server: the dice channel and the GM role."""

from typing import Annotated

import discord
from discord import AppCommandOptionType

from bot.actions.prompts import Errand
from bot.cards import Card, channel_mention, role_mention
from bot.cog import Cog, Family
from bot.request import Interaction
from cogs.options import IdOf
from rules.errors import Refusal
from rules.wording import counted, listed

SERVER = Family("server", "Settings for the whole server")

_NEEDED = {"view_channel": "View Channel", "send_messages": "Send Messages", "embed_links": "Embed Links"}


def _require_manager(errand: Errand) -> None:
    if not errand.request.manages_server:
        raise Refusal("That takes the Manage Server permission. Ask a moderator.")


def lacking(held: discord.Permissions, *, thread: bool = False) -> list[str]:
    """Of what it takes to post a card."""
    needed = dict(_NEEDED)
    if thread:
        needed["send_messages_in_threads"] = f"{needed.pop('send_messages')} in Threads"
    return [label for name, label in needed.items() if not getattr(held, name)]


class Servers(Cog):
    @SERVER.command("Manage Server: name the channel that public rolls are copied to")
    async def dice_channel(
        self,
        interaction: Interaction,
        channel: Annotated[discord.TextChannel, "Leave it out to stop copying"] | None = None,
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            _require_manager(errand)
            if channel and (missing := lacking(channel.permissions_for(channel.guild.me))):
                raise Refusal(f"I lack {listed(missing)} in {channel_mention(channel.id)}. Grant that, then try again.")
            errand.store.servers.set(errand.write, errand.guild, "dice_channel", channel.id if channel else None)
            if not channel:
                errand.show(Card("There is now no dice channel"))
                return
            self.bot.mirror.try_again(channel.id)
            card = Card("Dice channel set").add(f"Public rolls are copied to {channel_mention(channel.id)}.")
            if await errand.store.campaigns.running.get(channel.id):
                errand.show(card.add("It has a campaign of its own, so commands typed there act on that one."))
            else:
                errand.show(card.add("A command typed there acts on the typist’s campaign."))

    @SERVER.command("Manage Server: name the role that may start campaigns")
    async def gm_role(
        self,
        interaction: Interaction,
        role: Annotated[int, "Leave it out to let anyone", IdOf(AppCommandOptionType.role)] | None = None,
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            _require_manager(errand)
            errand.store.servers.set(errand.write, errand.guild, "gm_role", role)
            errand.show(Card("GM role set").add(_who_may_start(role)))

    @SERVER.command("Show the server’s settings")
    async def status(self, interaction: Interaction) -> None:
        async with self.bot.serve(interaction) as errand:
            channel = errand.server.dice_channel
            card = Card("This server").add(f"Dice channel: {channel_mention(channel) if channel else 'none'}")
            if channel and self.bot.mirror.refused_by(channel):
                card.add(f"Discord refused my last copy. I need {listed(_NEEDED.values())} there.")
            card.add(_who_may_start(errand.server.gm_role))
            errand.tell(card.add(f"{counted(await errand.store.campaigns.count(errand.guild), 'campaign')} running"))


def _who_may_start(role: int | None) -> str:
    return f"Starting a campaign takes {role_mention(role)}." if role else "Anyone may start a campaign."
