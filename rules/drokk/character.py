"""A character in play: their stats, less what has happened to them."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules import names
from rules.drokk.stats import ACTION_SKILLS, FACETS, VOCABULARY, Stats
from rules.records import Actor, Name, Value

Loss = Annotated[int, Meta(ge=0, le=100_000)]
Stance = Literal["dodge", "return", "both"]


class Condition(Value, frozen=True):
    # Permanent losses, by trait. Kept as losses so that editing the sheet does not heal.
    wounds: dict[Name, Loss] = {}
    dead: bool = False
    declared: Name | None = None
    actions: Annotated[int, Meta(ge=1, le=99)] = 1


class Character(Actor, frozen=True, kw_only=True, tag="drokk.character"):
    stats: Stats
    condition: Condition = Condition()

    @property
    def in_play(self) -> bool:
        return not self.condition.dead

    @property
    def traits(self) -> list[str]:
        return list(dict.fromkeys([*FACETS, *self.stats.ranks]))

    def healthy(self, trait: str) -> int:
        # Ruling: a facet left out is 3, or 1 for Psi, and a missing action skill is 1.
        return self.stats.ranks.get(trait, 3 if trait in FACETS and trait != "Psi" else 1)

    def rank(self, trait: str) -> int:
        return max(self.healthy(trait) - self.condition.wounds.get(trait, 0), 0)

    def trait(self, typed: str) -> str:
        return names.find_word(
            VOCABULARY.name_for(typed) or typed, dict.fromkeys([*self.traits, *ACTION_SKILLS]), "trait"
        )


def changed(character: Character, **condition: object) -> Character:
    return replace(character, condition=replace(character.condition, **condition))
