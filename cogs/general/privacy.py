"""/privacy."""

import asyncio
from typing import Annotated

from bot.actions import privacy
from bot.actions.contexts import ServerAction, ServerQuery
from bot.actions.moments import any_time
from bot.cards import Card, Upload, channel_mention
from bot.cog import Cog, Family
from bot.model.campaign import Home
from bot.store.erasure import KEPT_DAYS
from bot.store.files import KEPT_BACKUPS
from bot.transfer import documents
from rules.wording import listed

PRIVACY = Family("privacy", "What is kept about you", any_time)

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


def _add_untraceable(card: Card, homes: list[Home]) -> Card:
    """By channel, whose name Discord shows only to those who may see it."""
    if homes:
        channels = listed(dict.fromkeys(channel_mention(home.channel) for home in homes))
        card.add(f"I cannot tell what is yours in the campaign imported into {channels}.", strong=True)
        card.add(
            "Its file did not say who played. If you did, your character and your name may stay there. "
            "Claim the character with /campaign join and delete again, or ask its GM to use /campaign delete."
        )
    return card


class Privacy(Cog):
    @PRIVACY.command("What is kept, why, and how to have it deleted")
    async def policy(self, query: ServerQuery) -> None:
        query.tell(Card("Privacy").add("\n".join(POLICY)))

    @PRIVACY.command("Download all that is kept about you on this server")
    async def export(self, query: ServerQuery) -> None:
        data = await privacy.gather(query.services, query.caller.guild, query.caller.user)
        file = await asyncio.to_thread(documents.write, "your-data", "privacy", data)
        query.tell(Card("Your data on this server"), file)

    @PRIVACY.command("Delete all that is kept about you")
    async def delete(
        self, action: ServerAction, everywhere: Annotated[bool, "On every server, not only this one"] = False
    ) -> None:
        user, guild = action.caller.user, action.caller.guild
        where = "every server" if everywhere else "this server"
        untraceable = await privacy.untraceable(action.services, user, guild, everywhere=everywhere)
        warning = Card(f"Delete all your data on {where}?")
        warning.add("Your sheets, seats, macros and library go, and your part of each log. It cannot be undone.")
        warning.add("A campaign that you alone run will wait for a new GM.")
        action.ask.confirm("delete", _add_untraceable(warning, untraceable), "Delete")

        # It takes each campaign's lock in turn, so it waits until this action has let go of its own.
        async def forget() -> list[Upload]:
            for campaign in await privacy.forget(action.services, user, None if everywhere else guild):
                action.redraw(campaign)
            return []

        card = Card(f"Your data on {where} is deleted").add(f"Daily backups age out in {KEPT_BACKUPS} days.")
        action.tell(_add_untraceable(card, untraceable), afterwards=forget)
