"""Armour, wounds and death."""

from rules.drokk.character import Character, changed
from rules.drokk.house import HouseRules
from rules.errors import Refusal


def through_armour(damage: int, armour: int, house: HouseRules) -> int:
    if damage <= armour:
        return 0
    # Ruling: armour that is beaten still subtracts, as it does in crashes.
    return damage if house.armour == "threshold" else damage - armour


def with_rank(character: Character, trait: str, rank: int) -> Character:
    """Sets a current rank, as a wound that can be healed. At Str 0 they die."""
    wounds = character.condition.wounds | {trait: character.healthy(trait) - max(rank, 0)}
    dead = character.condition.dead or (trait == "Str" and rank <= 0)
    return changed(character, wounds={name: loss for name, loss in wounds.items() if loss}, dead=dead)


def wound(character: Character, damage: int) -> Character:
    return with_rank(character, "Str", character.rank("Str") - damage) if damage else character


def require_able(character: Character) -> None:
    if character.condition.dead:
        raise Refusal(f"{character.name} is dead, and cannot act. A GM can overrule that with /gm set stats:alive.")
