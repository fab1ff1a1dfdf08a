"""The d100 roll: chances, steps of difficulty, grades and resistance. All of it is our ruling."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import Literal, Self

from rules.brp.house import Fumble
from rules.dice.source import Dice
from rules.errors import Refusal, quoted
from rules.names import fold
from rules.outcomes import Verdict
from rules.wording import number, signed

Grade = Literal["impale", "critical", "success", "failure", "fumble"]
GRADES: tuple[Grade, ...] = ("impale", "critical", "success", "failure", "fumble")
VERDICTS: dict[Grade, Verdict] = {
    "impale": Verdict.CRITICAL,
    "critical": Verdict.CRITICAL,
    "success": Verdict.SUCCESS,
    "failure": Verdict.FAILURE,
    "fumble": Verdict.FUMBLE,
}
FACES = range(1, 101)

# In steps easier.
DIFFICULTIES = {"very easy": 2, "easy": 1, "normal": 0, "hard": -1, "very hard": -2}
_OTHER_WORDS = {"": 0, "average": 0, "routine": 0, "easier": 1, "harder": -1, "difficult": -1, "very difficult": -2}
_STEPS = {fold(word): steps for word, steps in (DIFFICULTIES | _OTHER_WORDS).items()}


@dataclass(frozen=True)
class Chance:
    """A percentage with its working. The steps are netted and rounded up once; additions come after."""

    what: str
    skill: int
    steps: tuple[tuple[str, int], ...] = ()
    additions: tuple[tuple[str, int], ...] = ()
    unskilled: bool = False

    def easier(self, why: str, steps: int = 1) -> Self:
        return replace(self, steps=(*self.steps, (why, steps))) if steps else self

    def harder(self, why: str, steps: int = 1) -> Self:
        return self.easier(why, -steps)

    def plus(self, why: str, amount: int) -> Self:
        return replace(self, additions=(*self.additions, (why, amount))) if amount else self

    @property
    def after_difficulty(self) -> int:
        return ceil(self.skill * Fraction(2) ** sum(steps for _, steps in self.steps))

    @property
    def value(self) -> int:
        return max(self.after_difficulty + sum(amount for _, amount in self.additions), 0)

    def __str__(self) -> str:
        parts = [f"{why} {'×' if steps > 0 else '÷'}{2 ** abs(steps)}" for why, steps in self.steps]
        parts += [f"{why} {signed(amount)}" for why, amount in self.additions]
        what = f"{self.what}, unskilled," if self.unskilled else self.what
        if not parts:
            return f"{what} {self.value}%"
        return f"{what} {number(self.skill)}%, {', '.join(parts)} = {self.value}%"


@dataclass(frozen=True)
class Roll:
    chance: Chance
    die: int
    grade: Grade

    @property
    def success(self) -> bool:
        return succeeds(self.grade)


def succeeds(grade: Grade) -> bool:
    return grade not in ("failure", "fumble")


def grade_of(chance: int, die: int, fumble: Fumble) -> Grade:
    if die == 100 or (die == 99 and fumble == "99-00" and chance < 99):
        return "fumble"
    if die > chance:
        return "failure"
    if die == 1:
        return "impale"
    return "critical" if die <= ceil(chance / 5) else "success"


def roll(chance: Chance, fumble: Fumble, dice: Dice) -> Roll:
    die = dice.roll(100)
    return Roll(chance, die, grade_of(chance.value, die, fumble))


def odds(chance: Chance, fumble: Fumble) -> dict[Grade, Fraction]:
    counts = Counter(grade_of(chance.value, die, fumble) for die in FACES)
    return {grade: Fraction(counts[grade], 100) for grade in GRADES}


def resistance(active: tuple[str, int], passive: tuple[str, int]) -> Chance:
    """Each side is its words and its score."""
    return Chance(f"{active[0]} against {passive[0]} is", 50 + 5 * (active[1] - passive[1]))


def with_difficulty(chance: Chance, typed: str) -> Chance:
    key = fold(typed[:80])
    if counted := re.fullmatch(r"([1-9])(?:steps?)?(easier|harder)", key):
        return chance.easier(f"{counted[1]} {counted[2]}", int(counted[1]) * _STEPS[counted[2]])
    if key not in _STEPS:
        raise Refusal(
            f"{quoted(typed)} is not a difficulty. Choose {', '.join(DIFFICULTIES)}, or steps such as 3 harder. "
            "A plus or minus goes in modifier."
        )
    return chance.easier(" ".join(typed.lower().split()), _STEPS[key])


def face(die: int) -> str:
    """As percentile dice show it."""
    return f"{die % 100:02}"
