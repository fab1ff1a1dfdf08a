"""/dragonfly roll."""

from typing import Annotated, Any

from bot.cards import Card
from bot.cog import Cog
from bot.request import Interaction
from cogs.options import Entered, Modifier, Opponent, Seen, Who, at_table, words
from cogs.otherworld import cards, rolling
from cogs.otherworld.dragonfly.options import DRAGONFLY, Energy
from cogs.otherworld.dream import Acting, Reading
from cogs.otherworld.game import OTHERWORLD
from cogs.otherworld.rolling import Roller
from rules.errors import Refusal
from rules.otherworld import rolls
from rules.otherworld.character import Character
from rules.otherworld.energy import require_dreamer, require_energy


def _abilities(table: Reading, typed: Any) -> list[str]:
    actors = [table.find(typed.character)] if typed.character else table.mine[:1]
    return [name for actor in actors for name in actor.stats.abilities]


Ability = Annotated[str, "The Abilities that fit, or a bare bonus", at_table(_abilities, OTHERWORLD, many=True)]
Difficulty = Annotated[
    str, "5, 10, 15, 20 or any number. With none and no opponent, a d20", words(*rolls.DIFFICULTIES, rolls.LUCK)
]


def _commit(turn: Acting, actor: Character | None, foe: Character | None, typed: int | None) -> int:
    if not actor:
        return typed or 0
    if foe and foe.seat and actor.seat:
        if typed is None:
            return rolling.ask_energy(turn, actor, Card(f"Commit against {foe.name}, unseen"))
        turn.typed_secret = True
    require_energy(actor, typed or 0)
    if typed and typed == actor.energy:
        cards.confirm_last_point(turn, actor)
    return typed or 0


class Rolls(Cog):
    game = OTHERWORLD

    @DRAGONFLY.command("Try something: a d20 and your Abilities, against a difficulty, an opponent or luck")
    async def roll(
        self,
        interaction: Interaction,
        ability: Ability = "",
        difficulty: Difficulty = "",
        opponent: Annotated[Opponent, "Who opposes it, or a bare bonus such as +3"] = "",
        energy: Energy | None = None,
        character: Who = "",
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            if difficulty and opponent:
                raise Refusal("A roll is against a difficulty or an opponent, not both. Leave one out.")
            if actor := turn.character_or_none:
                require_dreamer(actor)
            foe = rolling.foe_named(turn, actor, opponent)
            if foe and foe.seat and visibility == "private":
                raise Refusal(f"{foe.name}’s player must commit to this roll, so it cannot be private. Use gm.")
            # Now, so that a slip is refused before anyone is asked for Energy.
            rolls.read_difficulty(difficulty)
            effort = rolls.read_effort(actor, ability).plus("GM", modifier)
            name = actor.name if actor else turn.request.user_name
            mine = Roller(name, effort.spending(_commit(turn, actor, foe, energy)), actor)
            card = rolling.make_roll(turn, mine, rolling.target_of(turn, mine, foe, opponent, difficulty))
            if opponent and visibility == "public":
                turn.reveal(*filter(None, (actor, foe)))
            # One click should never spend Energy unasked.
            turn.show(card if energy or card.buttons else card.offer(turn.again()))
