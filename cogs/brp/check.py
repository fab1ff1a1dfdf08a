"""/check skill, /check luck and /check resist."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions.contexts import Action
from bot.actions.options import TypedSoFar
from bot.actions.view import CampaignView
from bot.cards import Card
from bot.cog import Cog
from bot.game import Attempt
from cogs.brp.attempts import read_check, rolled
from cogs.brp.cards import add_roll
from cogs.brp.game import BRP
from cogs.options import (
    CHECK,
    Entered,
    Modifier,
    OpponentName,
    Seen,
    Targets,
    Who,
    WhoAll,
    in_campaign,
    words,
)
from rules.brp import rolls
from rules.brp.character import Character, require_alive
from rules.brp.house import HouseRules
from rules.brp.stats import CHARACTERISTICS
from rules.errors import Refusal


def _skills(campaign: CampaignView[Character], typed: TypedSoFar) -> list[str]:
    actors = [campaign.find(typed.character)] if typed.character else campaign.mine or campaign.known
    allowed = [actor for actor in actors if campaign.is_gm or actor.owner == campaign.user]
    return [*(skill for actor in allowed for skill in actor.stats.skills), "Luck", *CHARACTERISTICS]


Skill = Annotated[str, "A skill, a characteristic, or a bare percentage", in_campaign(_skills, BRP)]
Difficulty = Annotated[str, "Each step halves or doubles the chance", words(*rolls.DIFFICULTIES)]
Side = Annotated[str, "A characteristic, or a bare number", words(*CHARACTERISTICS)]


def living(action: Action[Character], targets: Sequence[Character]) -> list[Character]:
    """Those named, or else whoever acts. The typist must be able to act for each."""
    named = targets or action.characters
    if len(named) == 1:
        require_alive(named[0])
    actors = [actor for actor in named if actor.in_play]
    for actor in actors:
        action.caller.require_control(actor)
    if not actors:
        raise Refusal("They are all dead. Name someone who is alive.")
    return actors


def _check(action: Action[Character], attempt: Attempt) -> None:
    if actor := action.character_or_none:
        require_alive(actor)
    action.show(rolled(action, read_check(action, actor, attempt)).offer(action.again()))


class BrpChecks(Cog):
    game = BRP

    @CHECK.command("BRP: roll d100 under a skill")
    async def skill(
        self,
        action: Action[Character],
        skill: Skill,
        difficulty: Difficulty = "",
        character: Who = None,
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        _check(action, Attempt(skill, difficulty, modifier=modifier))

    @CHECK.command("BRP: roll Luck, which is POW × 5")
    async def luck(
        self,
        action: Action[Character],
        targets: Targets[Character] = (),
        difficulty: Difficulty = "",
        character: WhoAll = None,
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        attempt = Attempt("Luck", difficulty, modifier=modifier)
        checks = [(actor, read_check(action, actor, attempt)) for actor in living(action, targets)]
        if len(checks) == 1:
            action.show(rolled(action, checks[0][1]).offer(action.again()))
            return
        card, lucky = Card(""), 0
        for actor, check in checks:
            roll = rolls.roll(check.chance, action.campaign.house(HouseRules).fumble, action.dice)
            add_roll(card, roll, check.audience, f"{actor.name}: ", f": {roll.grade}")
            lucky += roll.success
        card.title = f"Luck: {lucky} of {len(checks)} succeed"
        action.show(card.offer(action.again()))

    @CHECK.command("BRP: pit one characteristic against another")
    async def resist(
        self,
        action: Action[Character],
        active: Annotated[Side, "Your characteristic, or a bare number"],
        passive: Annotated[Side, "The opponent’s characteristic, or a bare number"],
        opponent: OpponentName = "",
        character: Who = None,
        modifier: Modifier = 0,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        _check(action, Attempt(active, against=passive, opponent=opponent, modifier=modifier))
