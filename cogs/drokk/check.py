"""/check opposed and /check aggro."""

from typing import Annotated

from bot.actions.contexts import Action
from bot.cog import Cog
from bot.game import Attempt
from cogs.drokk import attempts
from cogs.drokk.game import DROKK
from cogs.drokk.options import Actions, AnyTrait, Difficulty, Trait
from cogs.options import CHECK, Entered, Modifier, Opponent, Seen, Who
from rules.drokk import rolls
from rules.drokk.character import Character


class DrokkChecks(Cog):
    game = DROKK

    @CHECK.command("Drokk City: pit one rank against another")
    async def opposed(
        self,
        action: Action[Character],
        trait: Trait,
        against: Annotated[Trait, "The opponent’s trait, or a bare rank"],
        opponent: Opponent[Character] | None = None,
        actions: Actions | None = None,
        character: Who = None,
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        actor = action.character_or_none
        if visibility == "private" and rolls.bare_number(against) is None:
            attempts.require_open(action, opponent, what="Private rolls")
        attempt = Attempt(trait, against=against, modifier=modifier)
        card = attempts.opposed_card(action, actor, opponent, attempt, actions)
        action.publish(card.offer(action.again()))

    @CHECK.command("Drokk City: roll against a difficulty")
    async def aggro(
        self,
        action: Action[Character],
        difficulty: Difficulty,
        trait: AnyTrait = "",
        character: Who = None,
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        card = attempts.aggro_card(action, action.character_or_none, Attempt(trait, difficulty, modifier=modifier))
        action.show(card.offer(action.again()))
