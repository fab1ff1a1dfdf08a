"""A check as it was typed, read once for /check, /gm call and /odds check."""

from dataclasses import dataclass

from bot.actions.contexts import Action, Query
from bot.cards import Audience, Card
from bot.game import Attempt
from cogs.brp.cards import roll_card
from rules.brp import rolls, weapons
from rules.brp.character import Character, chance_at, read_characteristic, score_in
from rules.brp.house import HouseRules
from rules.brp.rolls import Chance
from rules.errors import Refusal


@dataclass(frozen=True)
class Check:
    # Holds no number.
    title: str
    chance: Chance
    audience: Audience


def read_check(query: Query[Character], actor: Character | None, attempt: Attempt) -> Check:
    """With something to roll against it is a resistance roll, and otherwise a skill roll."""
    if not attempt.trait.strip():
        raise Refusal("Say what is rolled: a skill, Luck, a characteristic, or a bare percentage.")
    name = actor.name if actor else query.caller.name
    other = query.campaign.find(attempt.opponent) if attempt.opponent else None
    if attempt.against or other:
        active = score_in(actor, attempt.trait, "Name a character")
        passive = score_in(other, attempt.against or attempt.trait, "Name the opponent")
        chance, title = (
            rolls.resistance(active, passive),
            f"{name} against {other.name}" if other else f"{name} resists",
        )
        if not attempt.against and not read_characteristic(attempt.trait):
            raise Refusal("Say what opposes it, with a characteristic or a number.")
    else:
        with_gun = actor and weapons.skill_with_named(actor, attempt.trait, query.campaign.shelf)
        chance = with_gun or chance_at(actor, attempt.trait)
        title = f"{name} rolls {'a skill' if chance.what == 'Skill' else chance.what}"
    chance = rolls.with_difficulty(chance, attempt.difficulty).plus("GM", attempt.modifier)
    return Check(title, chance, query.campaign.ranks_of(actor, other))


def rolled(action: Action[Character], check: Check) -> Card:
    return roll_card(
        check.title, rolls.roll(check.chance, action.campaign.house(HouseRules).fumble, action.dice), check.audience
    )
