"""What the shared commands need from a game. A game is one subclass of `Game`, and its cogs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from bot.cards import Card, Field, Line
from rules.dice.source import Dice
from rules.library import Shelf
from rules.records import A, Timer, Value

if TYPE_CHECKING:
    from bot.actions.changes import Turn
    from bot.actions.view import Table


@dataclass(frozen=True)
class Attempt:
    """A check in any game, as typed. Each game reads these words its own way, and refuses those it has no use for."""

    trait: str = ""
    difficulty: str = ""
    against: str = ""
    opponent: str = ""
    modifier: int = 0


class Game(ABC, Generic[A]):
    # The folder under `rules/`, and the value of the `game` option.
    key: str
    title: str
    actor: type[A]
    stats_type: type[Value]
    # Declared like `bot.model.campaign.Settings`.
    house_rules: type[Value]
    # For each kind of library entry, a reader that refuses a bad stat line.
    kinds: Mapping[str, Callable[[str], object]]
    # A stat line that makes a playable character.
    example: str
    # Words for how hard a check is.
    difficulties: Iterable[str]

    @abstractmethod
    def read_stats(self, typed: str, shelf: Shelf, *, base: Any = None, outline: str = "", npc: bool = False) -> Any:
        """New stats, or `base` with the changes typed."""

    @abstractmethod
    def write_stats(self, stats: Any, /) -> str:
        """A stat line that reads back as these stats."""

    def check_stats(self, stats: Any, *, npc: bool) -> None:
        """Refuses imported stats that break a rule which their types cannot state."""

    def form(self, stats: Any) -> list[Field]:
        """The boxes of `/sheet edit`: five at most."""
        return [Field("Stats", self.write_stats(stats), self.example, long=True)]

    def read_form(self, values: tuple[str, ...], shelf: Shelf, base: Any) -> Any:
        return self.read_stats(values[0], shelf)

    def enter(self, actor: A) -> A:
        """A newcomer to a campaign, with any condition that follows from their stats."""
        return actor

    def welcome(self, table: Table[A], seat: A, card: Card) -> None:
        """Adds the next steps for someone who has just taken a seat."""

    @abstractmethod
    def describe(self, actor: A, shelf: Shelf, now: int) -> Iterator[Line]:
        """The sheet, with current values and what is left to fill in. Private lines carry their audience."""

    @abstractmethod
    def gauges(self, actor: A) -> Mapping[str, int]:
        """Current numbers. Cards report each change to one, as `Str 3 → 1`."""

    @abstractmethod
    def states(self, actor: A) -> list[str]:
        """What anyone can see, such as `dead` or `burning`. Cards report each that comes or goes."""

    @abstractmethod
    def health(self, actor: A) -> str:
        """One word that gives no number away."""

    @abstractmethod
    def summary(self, actor: A) -> str:
        """The few numbers that a list or a tracker shows, such as `Str 1/3`."""

    @abstractmethod
    def adjust(self, turn: Turn[A], actor: A, typed: str) -> A:
        """`/gm set`: current values and states."""

    def fire(self, actor: A, timer: Timer, dice: Dice) -> A:
        """A timer has fallen due."""
        return actor

    @abstractmethod
    def traits(self, actor: A) -> Iterable[str]:
        """What they can be asked to roll, for autocomplete."""

    @abstractmethod
    def check_call(self, turn: Turn[A], actor: A, attempt: Attempt) -> str:
        """Words a roll that `/gm call` asks for, such as `Dex, Chore`, or refuses it."""

    @abstractmethod
    def roll_call(self, turn: Turn[A], actor: A, attempt: Attempt) -> Card:
        """Makes that roll. The card's title ends with a colon and the verdict."""

    @abstractmethod
    def odds(self, turn: Turn[A], attempt: Attempt) -> Card:
        """`/odds check`."""

    @abstractmethod
    def next_steps(self, table: Table[A]) -> Iterator[str]:
        """For `/help`: the commands that this GM or player is likely to want now."""
