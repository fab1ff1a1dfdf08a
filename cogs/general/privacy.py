"""/privacy."""

import asyncio
from typing import Annotated

from msgspec.structs import replace

from bot.actions import privacy
from bot.cards import Card
from bot.cog import Cog, Family
from bot.host.upkeep import KEPT_DAYS
from bot.request import Interaction, request_of
from bot.store.files import KEPT_BACKUPS
from bot.transfer import documents

PRIVACY = Family("privacy", "What is kept about you")

POLICY = (
    "I keep your user id and display name, your sheets, macros and library entries, and a log of what you do in "
    "campaigns, with the ids of their servers and channels. I cannot read ordinary messages. "
    "A private roll is not kept.",
    "It is used only to run your games. It stays with whoever hosts me, and is neither sold nor shared. "
    "A campaign’s GMs can read and export its log, and the sheets seated in it.",
    "/privacy export gives you a copy. /privacy delete removes it, from the log and from undo too. "
    "Cards already posted on Discord, and files already exported, are beyond my reach.",
    f"A server’s data goes {KEPT_DAYS} days after I am removed from it. "
    f"Daily backups are kept for {KEPT_BACKUPS} days.",
)


class Privacy(Cog):
    @PRIVACY.command("What is kept, why, and how to have it deleted")
    async def policy(self, interaction: Interaction) -> None:
        async with self.bot.serve(interaction) as errand:
            errand.tell(Card("Privacy").add("\n".join(POLICY)))

    @PRIVACY.command("Download all that is kept about you on this server")
    async def export(self, interaction: Interaction) -> None:
        data = await privacy.gather(self.bot, interaction.guild_id or 0, interaction.user.id)
        file = await asyncio.to_thread(documents.write, "your-data", "privacy", data)
        async with self.bot.serve(interaction) as errand:
            errand.tell(Card("Your data on this server"), file)

    @PRIVACY.command("Delete all that is kept about you")
    async def delete(
        self, interaction: Interaction, everywhere: Annotated[bool, "On every server, not only this one"] = False
    ) -> None:
        request = request_of(interaction)
        where = "every server" if everywhere else "this server"
        # The work needs other campaigns' locks, so it is done before this one's is taken.
        prompt = await self.bot.store.journal.get(request.click.closes[0]) if request.click else None
        if prompt and prompt.state == "aside" and "delete" in request.call.answers:
            await privacy.forget(self.bot, request.user, None if everywhere else request.place.guild)
            # The prompt has gone with the rest, and the reply must leave nothing new behind.
            interaction.extras["request"] = replace(request, click=None)
        async with self.bot.serve(interaction) as errand:
            warning = Card(f"Delete all your data on {where}?")
            warning.add("Your sheets, seats, macros and library go, and your part of each log. It cannot be undone.")
            errand.confirm("delete", warning.add("A campaign that you alone run will wait for a new GM."), "Delete")
            errand.tell(Card(f"Your data on {where} is deleted").add(f"Daily backups age out in {KEPT_BACKUPS} days."))
