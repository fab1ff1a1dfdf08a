"""The Opposed Table and the Aggro Table. One d10; equal or higher succeeds."""

from dataclasses import dataclass

from rules import names
from rules.dice.source import Dice
from rules.drokk.character import Character
from rules.errors import Refusal
from rules.wording import number, signed

AGGRO = {"Easy": 2, "Chore": 4, "Challenging": 6, "Difficult": 8, "Herculean": 10}


@dataclass(frozen=True)
class Effort:
    """A rank and what modifies it, kept apart so that a card can show its working."""

    trait: str
    base: int
    modifiers: tuple[tuple[str, int], ...] = ()

    @property
    def rank(self) -> int:
        return self.base + sum(amount for _, amount in self.modifiers)

    def plus(self, reason: str, amount: int) -> "Effort":
        return Effort(self.trait, self.base, (*self.modifiers, (reason, amount))) if amount else self

    def __str__(self) -> str:
        steps = "".join(f", {reason} {signed(amount)}" for reason, amount in self.modifiers)
        return f"{self.trait} {self.base}{steps}{f' = {number(self.rank)}' if steps else ''}"


@dataclass(frozen=True)
class Roll:
    needs: int
    # None when the result is automatic.
    die: int | None

    @property
    def success(self) -> bool:
        return self.needs <= (1 if self.die is None else self.die)


def effort(character: Character, trait: str, actions: int | None = None) -> Effort:
    """Each action after the first is −1 on all of them."""
    actions = actions or character.condition.actions
    return Effort(trait, character.rank(trait)).plus(f"{actions} actions", 1 - actions)


def check_actions(character: Character, actions: int) -> None:
    if actions > max(character.rank("IQ"), 1):
        raise Refusal(
            f"{character.name} can take as many actions at once as their IQ, {character.rank('IQ')}. Take fewer."
        )


def opposed(rank: int, against: int, dice: Dice) -> Roll:
    needs = 6 + against - rank
    return Roll(needs, dice.roll(10) if 2 <= needs <= 10 else None)


def aggro(needs: int, dice: Dice) -> Roll:
    return Roll(needs, dice.roll(10))


def read_difficulty(typed: str) -> tuple[str, int]:
    """Its name, and the number needed."""
    if typed.strip().isdecimal() and len(typed) < 4:
        return f"difficulty {int(typed)}", int(typed)
    word = names.find_word(typed, AGGRO, "difficulty", "A number works too.")
    return word, AGGRO[word]
