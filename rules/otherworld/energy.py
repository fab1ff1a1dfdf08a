"""Otherworld Energy, and the nightmare that waits at 0."""

from rules.errors import Refusal
from rules.otherworld.character import Character
from rules.records import changed

# Placeholder: our copy of the book ends before it says how anyone gets out.
RESCUED_WITH = 1


def require_dreamer(character: Character) -> None:
    if character.stats.waking:
        raise Refusal(
            f"{character.name} belongs to the waking world, which has no rules. "
            "Use /roll for them, or make a Dragonfly with /sheet create."
        )


def require_dragonfly(character: Character) -> None:
    require_dreamer(character)
    if not character.seat:
        raise Refusal(f"{character.name} is an NPC, with no Energy, power or nightmare. Name a Dragonfly.")


def require_free(character: Character) -> None:
    if character.trapped:
        raise Refusal(
            f"{character.name} is trapped in their nightmare, and can only roll inside it. "
            "A GM frees them with /dragonfly rescue."
        )


def require_energy(character: Character, cost: int) -> None:
    if cost:
        require_dragonfly(character)
        require_free(character)
    if cost > character.energy:
        raise Refusal(
            f"That takes {cost} Energy, and {character.name} has {character.energy}. "
            "Spend less, or ask a GM for /gm set."
        )


def with_energy(character: Character, energy: int) -> Character:
    most = character.stats.energy
    return changed(character, energy_lost=most - min(max(energy, 0), most), trapped=energy <= 0)


def settle(character: Character, cost: int, change: int = 0) -> Character:
    """Pays for an action, then takes what its margin gained or lost."""
    require_energy(character, cost)
    if not character.energy or not (cost or change):
        return character
    left = character.energy - cost
    # Ruling: once the last point is spent, a gain comes too late.
    return with_energy(character, left + change if left else 0)


def rescue(character: Character, energy: int = RESCUED_WITH) -> Character:
    if not character.trapped:
        raise Refusal(f"{character.name} is not in their nightmare. To change their Energy, use /gm set.")
    if energy > character.stats.energy:
        raise Refusal(f"{character.name}’s maximum is {character.stats.energy} Energy. Give that much or less.")
    return with_energy(character, energy)
