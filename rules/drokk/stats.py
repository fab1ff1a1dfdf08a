"""Who a character is: facets, skills, armour and kit, and the stat line that says so."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.errors import Refusal, quoted
from rules.library import Shelf
from rules.names import fold
from rules.records import Name, Value
from rules.statline import Stat, Vocabulary, in_quotes

MOST_RANK = 99
Rank = Annotated[int, Meta(ge=0, le=MOST_RANK)]
Names = Annotated[tuple[Name, ...], Meta(max_length=30)]

FACETS = {
    "Dex": ("Dexterity",),
    "Hed": ("Headstrong",),
    "IQ": ("Intellect", "Intelligence"),
    "Psi": ("Psi-Power",),
    "Spd": ("Speed",),
    "Str": ("Strength",),
    "Tek": ("Technical", "Tech"),
}
ACTION_SKILLS = {"Gun": ("Guns",), "Hand-to-Hand": ("HtH", "H2H"), "Vehicle": ("Vehicles",), "Lawmaster": ()}
VOCABULARY = Vocabulary(
    numbers={**FACETS, **ACTION_SKILLS, "BA": ("Armour", "Armor", "Body Armour")},
    texts={"Skills": ("Skill",), "Weapons": ("Weapon",), "Kit": ("Equipment",), "Outline": ()},
)


class Armour(Value, frozen=True):
    appendages: Rank = 0
    groin: Rank = 0
    head: Rank = 0
    shoulders: Rank = 0

    def __str__(self) -> str:
        ranks = self.appendages, self.groin, self.head, self.shoulders
        return str(self.head) if len(set(ranks)) == 1 else "a{}.g{}.h{}.s{}".format(*ranks)


class Stats(Value, frozen=True):
    # Facets and action skills.
    ranks: Annotated[dict[Name, Rank], Meta(max_length=50)] = {}
    armour: Armour = Armour()
    skills: Names = ()
    weapons: Names = ()
    kit: Names = ()
    outline: Name | None = None


def read_stats(typed: str, shelf: Shelf, base: Stats | None = None, outline: str = "") -> Stats:
    entries = VOCABULARY.read(typed)
    stats = base or Stats()
    outline = next((stat.value for stat in entries if stat.name == "Outline"), outline)
    if fold(outline) == "none":
        stats = replace(stats, outline=None)
    elif outline:
        entry = shelf.find("outline", outline)
        stats = replace(read_outline(entry.stats)[0], outline=entry.name)
    for stat in entries:
        stats = _with(stats, stat)
    if stats.outline and (kept := shelf.get("outline", stats.outline)):
        for trait, (least, most) in read_outline(kept.stats)[1].items():
            if not least <= stats.ranks.get(trait, least) <= most:
                raise Refusal(
                    f"A {stats.outline} has {trait} {least} to {most}, not {stats.ranks[trait]}. "
                    "Choose a rank in that range, or add Outline: none for a free-form sheet."
                )
    return stats


def read_outline(typed: str) -> tuple[Stats, dict[str, tuple[int, int]]]:
    """The stats at their minimum, and each rank's range."""
    stats, ranges = Stats(), {}
    for stat in VOCABULARY.read(typed):
        if span := re.fullmatch(r"(\d{1,2})\s*[/-]\s*(\d{1,2})", stat.value):
            least, most = sorted((int(span[1]), int(span[2])))
            ranges[_trait(stat)] = least, most
            stat = Stat(stat.name, str(least), stat.note, stat.known)
        stats = _with(stats, stat)
    return stats, ranges


def _trait(stat: Stat) -> str:
    return "Lawmaster" if fold(stat.note) == "lawmaster" else stat.name


def _with(stats: Stats, stat: Stat) -> Stats:
    if stat.name == "BA":
        return replace(stats, armour=_armour(stat))
    if stat.name in ("Skills", "Weapons", "Kit"):
        return replace(stats, **{stat.name.lower(): stat.items()})
    if stat.name == "Outline":
        return stats
    if not stat.value and not stat.known:
        return replace(stats, skills=tuple({fold(skill): skill for skill in (*stats.skills, stat.name)}.values()))
    trait = next((name for name in stats.ranks if fold(name) == fold(_trait(stat))), _trait(stat))
    return replace(stats, ranks=stats.ranks | {trait: stat.number(0, MOST_RANK)})


def _armour(stat: Stat) -> Armour:
    if stat.value.isdecimal():
        return Armour(*[stat.number(0, MOST_RANK)] * 4)
    if not re.fullmatch(r"([aghs]\d{1,2}[. ,]*)+", stat.value.lower()):
        raise Refusal(f"I cannot read BA {quoted(stat.value)}. Give one rank, or one for each area: a1.g1.h2.s1.")
    areas = dict(re.findall(r"([aghs])(\d+)", stat.value.lower()))
    return Armour(*(int(areas.get(area, 0)) for area in "aghs"))


def write_stats(stats: Stats) -> str:
    ranks = [f"{VOCABULARY.name_for(trait) or VOCABULARY.spell(trait)} {rank}" for trait, rank in stats.ranks.items()]
    lines = [f"Outline: {in_quotes(stats.outline)}"] if stats.outline else []
    lines.append(", ".join([*ranks, f"BA {stats.armour}"]))
    for name, items in (("Skills", stats.skills), ("Weapons", stats.weapons), ("Kit", stats.kit)):
        lines.append(f"{name}: {in_quotes(', '.join(items))}")
    return "\n".join(lines)
