"""/check skill, /check luck and /check resist."""

from typing import Annotated, Any

from bot.actions.changes import Turn
from bot.actions.view import Table
from bot.cards import Card
from bot.cog import Cog
from bot.game import Attempt
from bot.request import Interaction
from cogs.brp.attempts import read_check, rolled
from cogs.brp.cards import add_roll
from cogs.brp.game import BRP
from cogs.options import CHECK, Entered, Modifier, Opponent, Seen, Targets, Who, at_table, words
from rules.brp import rolls
from rules.brp.character import Character, require_alive
from rules.brp.house import HouseRules
from rules.brp.stats import CHARACTERISTICS
from rules.errors import Refusal


def _skills(table: Table[Character], typed: Any) -> list[str]:
    actors = [table.find(typed.character)] if typed.character else table.mine or table.known
    allowed = [actor for actor in actors if table.is_gm or actor.owner == table.user]
    return [*(skill for actor in allowed for skill in actor.stats.skills), "Luck", *CHARACTERISTICS]


Skill = Annotated[str, "A skill, a characteristic, or a bare percentage", at_table(_skills, BRP)]
Difficulty = Annotated[str, "Each step halves or doubles the chance", words(*rolls.DIFFICULTIES)]
Side = Annotated[str, "A characteristic, or a bare number", words(*CHARACTERISTICS)]


def living(turn: Turn[Character], targets: str) -> list[Character]:
    """Those named, in `targets` or in `character`, or else whoever acts. The typist must be able to act for each."""
    targets = targets or str(turn.request.call.options.get("character", ""))
    named = turn.find_all(targets) if targets else [turn.character]
    if len(named) == 1:
        require_alive(named[0])
    actors = [actor for actor in named if actor.in_play]
    for actor in actors:
        turn.require_control(actor)
    if not actors:
        raise Refusal("They are all dead. Name someone who is alive.")
    return actors


def _check(turn: Turn[Character], attempt: Attempt) -> None:
    if actor := turn.character_or_none:
        require_alive(actor)
    turn.show(rolled(turn, read_check(turn, actor, attempt)).offer(turn.again()))


class BrpChecks(Cog):
    game = BRP

    @CHECK.command("BRP: roll d100 under a skill")
    async def skill(
        self,
        interaction: Interaction,
        skill: Skill,
        difficulty: Difficulty = "",
        character: Who = "",
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, BRP) as turn:
            _check(turn, Attempt(skill, difficulty, modifier=modifier))

    @CHECK.command("BRP: roll Luck, which is POW × 5")
    async def luck(
        self,
        interaction: Interaction,
        targets: Targets = "",
        difficulty: Difficulty = "",
        character: Who = "",
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, BRP) as turn:
            attempt = Attempt("Luck", difficulty, modifier=modifier)
            checks = [(actor, read_check(turn, actor, attempt)) for actor in living(turn, targets)]
            if len(checks) == 1:
                turn.show(rolled(turn, checks[0][1]).offer(turn.again()))
                return
            card, lucky = Card(""), 0
            for actor, check in checks:
                roll = rolls.roll(check.chance, turn.house(HouseRules).fumble, turn.dice)
                add_roll(card, roll, check.audience, f"{actor.name}: ", f": {roll.grade}")
                lucky += roll.success
            card.title = f"Luck: {lucky} of {len(checks)} succeed"
            turn.show(card.offer(turn.again()))

    @CHECK.command("BRP: pit one characteristic against another")
    async def resist(
        self,
        interaction: Interaction,
        active: Annotated[Side, "Your characteristic, or a bare number"],
        passive: Annotated[Side, "The opponent’s characteristic, or a bare number"],
        opponent: Opponent = "",
        character: Who = "",
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, BRP) as turn:
            _check(turn, Attempt(active, against=passive, opponent=opponent, modifier=modifier))
