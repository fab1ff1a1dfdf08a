"""Exact chances, by making the roll with every face that its dice could show."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from rules.otherworld import energy, rolls
from rules.otherworld.character import Character
from rules.otherworld.house import Ties
from rules.otherworld.rolls import Effort, Target


@dataclass(frozen=True)
class Chances:
    success: Fraction
    tie: Fraction
    narrates: Fraction
    complication: Fraction
    nightmare: Fraction


class _Faces:
    def __init__(self, faces: tuple[int, ...]) -> None:
        self._faces = iter(faces)

    def roll(self, sides: int) -> int:
        return next(self._faces)


def chances(effort: Effort, target: Target, ties: Ties, character: Character | None = None, cost: int = 0) -> Chances:
    """`cost` is paid besides the Energy in the effort, as for a borrowed power."""
    throws = product(range(1, rolls.SIDES + 1), repeat=1 if isinstance(target, int) else 2)
    made = [rolls.roll(effort, target, ties, _Faces(faces)) for faces in throws]
    verdicts, changes = Counter(roll.verdict for roll in made), Counter(roll.energy_change for roll in made)
    trapping = sum(
        count
        for change, count in changes.items()
        if character and character.energy and energy.settle(character, cost + effort.energy, change).trapped
    )
    counts = verdicts["success"], verdicts["tie"], changes[1], changes[-1], trapping
    return Chances(*(Fraction(count, len(made)) for count in counts))
