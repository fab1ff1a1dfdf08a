"""/say."""

from typing import Annotated, Any

from bot.actions.contexts import Action
from bot.actions.moments import any_time
from bot.cards import GMS, Card, Field
from bot.cog import Cog, command
from cogs.options import Someone
from rules.errors import Refusal
from rules.names import require_text
from rules.records import Actor


class Say(Cog):
    @command("Speak as your character or, for a GM, as any NPC", moment=any_time, conspicuous=True)
    async def say(
        self,
        action: Action[Any],
        text: Annotated[str, "What they say. Leave it out to write it in a form"] = "",
        character: Annotated[Someone[Actor], "Who speaks, if not your own character"] | None = None,
    ) -> None:
        campaign, caller = action.campaign, action.caller
        if speaker := character or next(iter(campaign.mine), None):
            caller.require_control(speaker)
        elif not caller.is_gm:
            raise Refusal("You have no character here to speak as. Make one with /sheet build.")
        seen = speaker if speaker and not speaker.hidden else None
        name = seen.name if seen else "A voice" if speaker else "The GM"
        text = require_text(text or action.ask.form("text", f"{name} says", [Field("Text", long=True)])[0])
        # The mark, the quoting and the typist's name keep it from passing for a roll, or for someone else's words.
        card = Card(f"💬 {name} says", "speech", portrait=campaign.portrait_of(seen) if seen else "")
        card.add(text, quote=True).add(f"In character, from {caller.name}", small=True)
        action.show(card.add(f"It is {speaker.name}." if speaker and not seen else "", GMS, small=True))
