"""/check opposed and /check aggro."""

from typing import Annotated

from bot.cog import Cog
from bot.game import Attempt
from bot.request import Interaction
from cogs.drokk import attempts
from cogs.drokk.cards import publish
from cogs.drokk.game import DROKK
from cogs.drokk.options import Actions, AnyTrait, Difficulty, Trait
from cogs.options import CHECK, Entered, Modifier, Opponent, Seen, Who
from rules.drokk import rolls


class DrokkChecks(Cog):
    game = DROKK

    @CHECK.command("Drokk City: pit one rank against another")
    async def opposed(
        self,
        interaction: Interaction,
        trait: Trait,
        against: Annotated[Trait, "The opponent’s trait, or a bare rank"],
        opponent: Opponent = "",
        actions: Actions | None = None,
        character: Who = "",
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            actor, other = turn.character_or_none, turn.find(opponent) if opponent else None
            if visibility == "private" and rolls.bare_number(against) is None:
                attempts.require_open(turn, other, what="Private rolls")
            attempt = Attempt(trait, against=against, modifier=modifier)
            card = attempts.opposed_card(turn, actor, other, attempt, actions)
            publish(turn, card.offer(turn.again()))

    @CHECK.command("Drokk City: roll against a difficulty")
    async def aggro(
        self,
        interaction: Interaction,
        difficulty: Difficulty,
        trait: AnyTrait = "",
        character: Who = "",
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            card = attempts.aggro_card(turn, turn.character_or_none, Attempt(trait, difficulty, modifier=modifier))
            turn.show(card.offer(turn.again()))
