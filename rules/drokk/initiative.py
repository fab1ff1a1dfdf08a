"""Who acts first in a phase."""

from rules.dice.source import Dice
from rules.drokk.character import Character
from rules.fight import Slot

# Ruling, with a number that we made up.
PHASE_SECONDS = 10


def declared(character: Character) -> str:
    """Ruling: with nothing declared, their best attack skill."""
    return character.condition.declared or max(("Gun", "Hand-to-Hand"), key=character.rank)


def roll_initiative(character: Character, dice: Dice) -> Slot:
    trait = declared(character)
    return Slot(character.id, dice.roll(10) + character.rank(trait), trait)
