"""/check opposed and /check aggro."""

from typing import Annotated, Any

from discord.app_commands import Range

from bot.cards import GMS
from bot.cog import Cog
from bot.request import Interaction
from bot.table import Table
from cogs.drokk.cards import add_opposed, verdict_card
from cogs.drokk.game import DROKK
from cogs.options import CHECK, Entered, Modifier, Opponent, Seen, Who, at_table, words
from rules.drokk import harm, rolls
from rules.drokk.character import Character
from rules.drokk.rolls import Effort
from rules.drokk.stats import ACTION_SKILLS, FACETS
from rules.errors import Refusal


def _traits(table: Table[Character], _: Any) -> list[str]:
    return [*FACETS, *ACTION_SKILLS, *(trait for seat in table.mine for trait in seat.traits)]


Trait = Annotated[str, "A facet or an action skill, or a bare rank", at_table(_traits, DROKK)]
Actions = Annotated[int, "How many actions at once", Range[int, 1, 99]]


def effort_for(character: Character | None, typed: str, actions: int | None, missing: str) -> Effort:
    if typed.strip().isdecimal() and len(typed) < 4:
        return Effort("Rank", int(typed)).plus(f"{actions} actions", 1 - (actions or 1))
    if not character:
        raise Refusal(f"Whose {typed[:80]}? {missing}, or give a bare rank such as 4.")
    return rolls.effort(character, character.trait(typed), actions)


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
            if actor:
                harm.require_able(actor)
                rolls.check_actions(actor, actions or 1)
            mine = effort_for(actor, trait, actions, "Make a character with /sheet create").plus("GM", modifier)
            theirs = effort_for(other, against, None, "Name the opponent")
            roll = rolls.opposed(mine.rank, theirs.rank, turn.dice)
            name = actor.name if actor else turn.request.user_name
            card = verdict_card(f"{name} against {other.name}" if other else f"{name} makes an opposed roll", roll)
            add_opposed(card, mine, theirs, roll, turn.ranks_of(actor, other))
            turn.logged = turn.copied = True
            turn.show(card.offer(turn.again()))

    @CHECK.command("Drokk City: roll against a difficulty")
    async def aggro(
        self,
        interaction: Interaction,
        difficulty: Annotated[str, "A difficulty, or the number needed", words(*map(str.lower, rolls.AGGRO))],
        trait: Annotated[Trait, "What is being tried"] = "",
        character: Who = "",
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            actor = turn.character_or_none
            if actor:
                harm.require_able(actor)
            word, needs = rolls.read_difficulty(difficulty)
            roll = rolls.aggro(needs - modifier, turn.dice)
            card = verdict_card(f"{actor.name if actor else turn.request.user_name} tries {trait[:80] or 'it'}", roll)
            card.add(f"{word}: needs {roll.needs}, rolled {roll.die}")
            if actor and actor.condition.wounds:
                card.add(f"Wounded, should that change the difficulty: {DROKK.summary(actor)}", GMS)
            turn.show(card.offer(turn.again()))
