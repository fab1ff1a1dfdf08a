"""/dragonfly roll."""

from typing import Annotated

from bot.actions.contexts import Action
from bot.actions.options import TypedSoFar
from bot.actions.view import CampaignView
from bot.cards import Card
from bot.cog import Cog
from cogs.options import Entered, Modifier, Seen, SomeName, Who, in_campaign, words
from cogs.otherworld import cards, rolling
from cogs.otherworld.dragonfly.options import DRAGONFLY, Energy
from cogs.otherworld.game import OTHERWORLD
from cogs.otherworld.rolling import Roller
from rules.errors import Refusal
from rules.otherworld import rolls
from rules.otherworld.character import Character
from rules.otherworld.energy import require_dreamer, require_energy


def _abilities(campaign: CampaignView[Character], typed: TypedSoFar) -> list[str]:
    actors = [campaign.find(typed.character)] if typed.character else campaign.mine[:1]
    return [name for actor in actors for name in actor.stats.abilities]


Ability = Annotated[str, "The Abilities that fit, or a bare bonus", in_campaign(_abilities, OTHERWORLD, many=True)]
Difficulty = Annotated[
    str, "5, 10, 15, 20 or any number. With none and no opponent, a d20", words(*rolls.DIFFICULTIES, rolls.LUCK)
]


def _commit(action: Action[Character], actor: Character | None, foe: Character | None, typed: int | None) -> int:
    if not actor:
        return typed or 0
    if foe and foe.seat and actor.seat and typed is None:
        return rolling.ask_energy(action, actor, Card(f"Commit against {foe.name}, unseen"))
    require_energy(actor, typed or 0)
    if typed and typed == actor.energy:
        cards.confirm_last_point(action, actor)
    return typed or 0


class Rolls(Cog):
    game = OTHERWORLD

    @DRAGONFLY.command("Try something: a d20 and your Abilities, against a difficulty, an opponent or luck")
    async def roll(
        self,
        action: Action[Character],
        ability: Ability = "",
        difficulty: Difficulty = "",
        opponent: Annotated[SomeName, "Who opposes it, or a bare bonus such as +3"] = "",
        energy: Energy | None = None,
        character: Who = None,
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        if difficulty and opponent:
            raise Refusal("A roll is against a difficulty or an opponent, not both. Leave one out.")
        if actor := action.character_or_none:
            require_dreamer(actor)
        foe = rolling.foe_named(action.campaign, actor, opponent, by_gm=action.caller.is_gm)
        if foe and foe.seat and visibility == "private":
            raise Refusal(f"{foe.name}’s player must commit to this roll, so it cannot be private. Use gm.")
        # Now, so that a slip is refused before anyone is asked for Energy.
        rolls.read_difficulty(difficulty)
        effort = rolls.read_effort(actor, ability).plus("GM", modifier)
        name = actor.name if actor else action.caller.name
        mine = Roller(name, effort.spending(_commit(action, actor, foe, energy)), actor)
        card = rolling.make_roll(action, mine, rolling.target_of(action, mine, foe, opponent, difficulty))
        if actor and actor.hidden and foe and foe.seat and visibility == "public":
            # Ruling: an entity that openly sets upon a Dragonfly shows itself.
            action.change.reveal(actor)
            card.add(f"{actor.name} comes into view.")
        # One click should never spend Energy unasked.
        action.show(card if energy or card.buttons else card.offer(action.again()))
