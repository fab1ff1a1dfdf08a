"""Where dice come from. Rules take a `Dice` and never reach for randomness themselves."""

import re
from collections.abc import Callable, Sequence
from typing import Protocol

from rules import limits
from rules.errors import Refusal, quoted
from rules.names import plain
from rules.records import Value


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...


class Die(Value, frozen=True, array_like=True):
    sides: int
    face: int
    entered: bool = False


def read_entered(typed: str) -> list[str]:
    faces = re.findall(r"[^\s,;]+", plain(typed))
    if len(faces) > limits.DICE:
        raise Refusal(f"You can enter {limits.DICE:,} dice at most.")
    for face in faces:
        if not re.fullmatch(r"[0-9]{1,7}", face):
            raise Refusal(f"{quoted(face)} is not the face of a die. Enter the numbers that you rolled, such as 7 3.")
    return faces


class RecordedDice:
    """One action's dice, all recorded: those entered, then those rolled before a prompt, then fresh ones."""

    def __init__(self, fresh: Callable[[int], int], entered: Sequence[str] = (), earlier: Sequence[Die] = ()) -> None:
        self._fresh, self._entered, self._earlier = fresh, entered, earlier
        self.rolled: list[Die] = []

    def roll(self, sides: int) -> int:
        at = len(self.rolled)
        if at < len(self._entered):
            die = Die(sides, _face(self._entered[at], sides, at), entered=True)
        elif at < len(self._earlier) and self._earlier[at].sides == sides:
            die = self._earlier[at]
        else:
            die = Die(sides, self._fresh(sides))
        self.rolled.append(die)
        return die.face

    @property
    def left_over(self) -> Sequence[str]:
        return self._entered[len(self.rolled) :]


def _face(typed: str, sides: int, at: int) -> int:
    face = sides if (typed, sides) in (("0", 10), ("00", 100)) else int(typed)
    if not 1 <= face <= sides:
        raise Refusal(f"Die {at + 1} is a d{sides}, which cannot show {typed}. Enter 1 to {sides}.")
    return face
