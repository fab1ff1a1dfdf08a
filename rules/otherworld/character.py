"""Dragonflies, their waking-world colleagues, and the entities that they meet."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from rules import limits
from rules.errors import Refusal
from rules.names import clean_note
from rules.records import Actor, Id, Name, Note, Value

ABILITY_POINTS = 7
FIRST_ENERGY = 5
MOST_ENERGY = MOST_BONUS = 99
MOST_TRAITS, MOST_TRAIT = 30, 999
MOST_PLACES = 200
MOST_SCENES = 1_000_000
PHRASE = 300

Phrase = Annotated[str, Meta(max_length=PHRASE)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=limits.ACTORS)]
Nature = Literal["dreamer", "spirit", "tulpa", "incidental"]


class Fallen(StrEnum):
    TRAPPED = "trapped"


class Stats(Value, frozen=True):
    form: Phrase = ""
    abilities: Annotated[
        dict[Name, Annotated[int, Meta(ge=1, le=ABILITY_POINTS)]], Meta(max_length=ABILITY_POINTS)
    ] = {}
    # The maximum.
    energy: Annotated[int, Meta(ge=1, le=MOST_ENERGY)] = FIRST_ENERGY
    power: Name | None = None
    # What a power of the player's own invention does.
    power_does: Phrase = ""
    nightmare: Note = ""
    notes: Note = ""
    # A waking-world character's job, and numbers that mean something in whatever system the group uses there.
    waking: Name | None = None
    traits: Annotated[
        dict[Name, Annotated[int, Meta(ge=-MOST_TRAIT, le=MOST_TRAIT)]], Meta(max_length=MOST_TRAITS)
    ] = {}
    # Every entity has a bonus, and nobody else does. Its nature and meaning are for the GMs and a Seer.
    bonus: Annotated[int, Meta(ge=-MOST_BONUS, le=MOST_BONUS)] | None = None
    nature: Nature | None = None
    meaning: Note = ""

    @property
    def points_left(self) -> int:
        return ABILITY_POINTS - sum(self.abilities.values())

    @property
    def best_first(self) -> dict[str, int]:
        return dict(sorted(self.abilities.items(), key=lambda ability: -ability[1]))


class Crafted(Value, frozen=True):
    maker: Id
    task: Phrase
    # Ruling: a tulpa's age is counted in scenes.
    age: Annotated[int, Meta(ge=0, le=MOST_SCENES)] = 0


class Condition(Value, frozen=True):
    # Kept as a loss, so that editing the sheet does not refill it.
    energy_lost: Annotated[int, Meta(ge=0, le=MOST_ENERGY)] = 0
    trapped: bool = False
    # A Form taken by shapeshifting.
    form: Phrase = ""
    place: Id | None = None
    visited: Annotated[tuple[Id, ...], Meta(max_length=MOST_PLACES)] = ()
    convinced: bool = False
    # The Seers who know this entity's nature.
    read_by: Ids = ()
    crafted: Crafted | None = None
    # Made from a bare bonus, only to be the other side of a contest.
    makeshift: bool = False


class Character(Actor, frozen=True, kw_only=True, tag="otherworld.character"):
    stats: Stats
    condition: Condition = Condition()

    @property
    def fallen(self) -> Fallen | None:
        return Fallen.TRAPPED if self.trapped else None

    @property
    def in_play(self) -> bool:
        """The trapped still count: they roll inside their nightmare."""
        return not self.stats.waking

    @property
    def is_dragonfly(self) -> bool:
        return self.seat and not self.stats.waking

    @property
    def trapped(self) -> bool:
        return self.condition.trapped

    @property
    def energy(self) -> int:
        """Only play takes the last point: a sheet whose maximum was lowered elsewhere keeps 1."""
        if self.trapped or not self.is_dragonfly:
            return 0
        return max(self.stats.energy - self.condition.energy_lost, 1)


def clean_phrase(typed: str, what: str) -> str:
    phrase = " ".join(clean_note(typed).split())
    if len(phrase) > PHRASE:
        raise Refusal(f"{what} can have {PHRASE} characters, and this has {len(phrase):,}. Shorten it.")
    return phrase
