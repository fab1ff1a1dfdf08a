"""Drokk City, as the shared commands see it."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.cards import Card, Line
from bot.game import Attempt, Game
from bot.table import Table
from bot.turn import Turn
from cogs.drokk.cards import verdict_card
from rules.drokk import harm, rolls, stats, weapons
from rules.drokk.character import Character, changed
from rules.drokk.house import HouseRules
from rules.drokk.stats import FACETS, Stats
from rules.errors import Refusal
from rules.library import Shelf
from rules.statline import Vocabulary
from rules.wording import percent

_CURRENT = Vocabulary(numbers=stats.VOCABULARY.numbers, flags={"dead": (), "alive": ()})


def _shown(character: Character, trait: str) -> str:
    rank, healthy = character.rank(trait), character.healthy(trait)
    return f"{trait} {rank}" if rank == healthy else f"{trait} {rank}/{healthy}"


class DrokkCity(Game[Character]):
    key, title = "drokk", "Drokk City"
    actor, stats_type, house_rules = Character, Stats, HouseRules
    kinds: Mapping[str, Any] = {
        "npc": lambda typed: stats.read_stats(typed, Shelf("drokk")),
        "outline": stats.read_outline,
        "weapon": weapons.read_weapon,
    }
    example = "Outline: street judge, Gun 6"

    def read_stats(self, typed: str, shelf: Shelf, *, base: Any = None, outline: str = "", npc: bool = False) -> Stats:
        return stats.read_stats(typed, shelf, base, outline)

    def write_stats(self, held: Stats) -> str:
        return stats.write_stats(held)

    def describe(self, actor: Character, shelf: Shelf, now: int) -> Iterator[Line]:
        yield Line(", ".join(_shown(actor, facet) for facet in FACETS))
        yield Line(
            ", ".join([*(_shown(actor, t) for t in actor.traits if t not in FACETS), f"BA {actor.stats.armour}"])
        )
        for name, items in (("Skills", actor.stats.skills), ("Weapons", actor.stats.weapons), ("Kit", actor.stats.kit)):
            if items:
                yield Line(f"{name}: {', '.join(items)}")
        if missing := [facet for facet in FACETS if facet not in actor.stats.ranks]:
            yield Line(f"Left to fill in, and average until then: {', '.join(missing)}")

    def gauges(self, actor: Character) -> Mapping[str, int]:
        return {trait: actor.rank(trait) for trait in actor.traits}

    def states(self, actor: Character) -> list[str]:
        return ["dead"] * actor.condition.dead

    def health(self, actor: Character) -> str:
        rank, healthy = actor.rank("Str"), actor.healthy("Str")
        return (
            "dead"
            if actor.condition.dead
            else "unhurt"
            if rank == healthy
            else "hurt"
            if 2 * rank > healthy
            else "badly hurt"
        )

    def summary(self, actor: Character) -> str:
        return f"Str {actor.rank('Str')}/{actor.healthy('Str')}"

    def adjust(self, turn: Turn[Character], actor: Character, typed: str) -> Character:
        for stat in _CURRENT.read(typed):
            if stat.name in ("dead", "alive"):
                actor = changed(actor, dead=stat.name == "dead")
            else:
                trait = actor.trait(stat.name)
                actor = harm.with_rank(actor, trait, stat.number(0, actor.healthy(trait)))
        return actor

    def check_call(self, turn: Turn[Character], actor: Character, attempt: Attempt) -> str:
        if not attempt.difficulty:
            raise Refusal(f"{actor.name} has no difficulty. Give one for all, or one each: Kade easy, Ruiz chore.")
        word, needs = rolls.read_difficulty(attempt.difficulty)
        return f"{word}, needs {needs - attempt.modifier}"

    def roll_call(self, turn: Turn[Character], actor: Character, attempt: Attempt) -> Card:
        word, needs = rolls.read_difficulty(attempt.difficulty)
        roll = rolls.aggro(needs - attempt.modifier, turn.dice)
        return verdict_card(f"{actor.name} tries {attempt.trait or 'it'}", roll).add(
            f"{word}: needs {roll.needs}, rolled {roll.die}"
        )

    def odds(self, turn: Turn[Character], attempt: Attempt) -> Card:
        word, needs = rolls.read_difficulty(attempt.difficulty)
        return Card(f"{word}: {percent(min(max(11 - needs + attempt.modifier, 0), 10) / 10)}")

    def next_steps(self, table: Table[Character]) -> Iterator[str]:
        if table.is_gm:
            yield "Bring on the opposition: /npc add name:Perp count:3"
            yield (
                "Pass the turn with /combat next, or stop with /combat end"
                if table.fight
                else "Start a fight: /combat start"
            )
        yield "Shoot: /combat attack"
        yield "Try something: /check opposed against someone, or /check aggro against a difficulty"


DROKK = DrokkCity()
