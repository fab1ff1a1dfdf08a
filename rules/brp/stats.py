"""Who a character is: characteristics, skills, armour and weapons, and the stat line that says so."""

import re
from typing import Annotated, Literal, cast

from msgspec import Meta
from msgspec.structs import replace

from rules.brp import armours
from rules.brp.amounts import Amount, read_amount
from rules.errors import Refusal, quoted
from rules.library import Shelf
from rules.names import clean_name, fold
from rules.records import Name, Value
from rules.statline import Stat, Vocabulary, in_quotes

MOST = 999
MOST_SKILLS, MOST_WEAPONS = 100, 20
Score = Annotated[int, Meta(ge=0, le=MOST)]

Characteristic = Literal["STR", "CON", "SIZ", "INT", "POW", "DEX", "APP"]
CHARACTERISTICS: dict[Characteristic, tuple[str, ...]] = {
    "STR": ("Strength",),
    "CON": ("Constitution",),
    "SIZ": ("Size",),
    "INT": ("Intelligence",),
    "POW": ("Power",),
    "DEX": ("Dexterity",),
    "APP": ("Appearance", "CHA", "Charisma"),
}
# `other` is armour against whatever has no value of its own.
ArmourType = Literal["other", "firearm", "projectile", "laser", "blaster"]
ARMOUR_TYPES: tuple[ArmourType, ...] = ("other", "firearm", "projectile", "laser", "blaster")

# Printed stat blocks have these. They are kept as written.
Extra = Literal["MOV", "MP", "Damage Bonus"]
_EXTRAS: dict[Extra, tuple[str, ...]] = {
    "MOV": ("Move", "Movement"),
    "MP": ("Magic Points",),
    "Damage Bonus": ("DB", "Damage Modifier"),
}
_EXTRA = r"^[0-9dD+/-]{1,20}$"
_NAMED_ARMOUR = re.compile(rf"\barmou?r[ :(]+({'|'.join(armours.ARMOURS)})\b\)?(?![ )]*\d)", re.IGNORECASE | re.ASCII)

VOCABULARY = Vocabulary(
    numbers={
        **cast("dict[str, tuple[str, ...]]", CHARACTERISTICS),
        **cast("dict[str, tuple[str, ...]]", _EXTRAS),
        "HP": ("Hit Points",),
        "Armour": ("Armor",),
    },
    flags={"expert": (), "veteran": ()},
    texts={"Weapons": ("Weapon",), "Outline": ()},
)


class Stats(Value, frozen=True):
    characteristics: dict[Characteristic, Score] = {}
    # If not the mean of CON and SIZ.
    hit_points: Annotated[int, Meta(ge=1, le=MOST)] | None = None
    skills: Annotated[dict[Name, Score], Meta(max_length=MOST_SKILLS)] = {}
    armour: dict[ArmourType, Amount] = {}
    weapons: Annotated[tuple[Name, ...], Meta(max_length=MOST_WEAPONS)] = ()
    # May lay down area fire with a gun that is not automatic.
    expert: bool = False
    # Has been under fire before.
    veteran: bool = False
    extras: dict[Extra, Annotated[str, Meta(pattern=_EXTRA)]] = {}


def read_stats(typed: str, shelf: Shelf, base: Stats | None = None, outline: str = "") -> Stats:
    entries = _entries(typed)
    outline = next((stat.value for stat in entries if stat.name == "Outline"), outline)
    if outline and fold(outline) != "none":
        base = read_plain(shelf.find("outline", outline).stats, base)
    return _applied(entries, base)


def read_plain(typed: str, base: Stats | None = None) -> Stats:
    """For a library entry, whose outline is not looked up."""
    return _applied(_entries(typed), base)


def check_stats(stats: Stats) -> None:
    """A stat line cannot list a skill twice, but a file can, and then only the first would ever be rolled."""
    seen = set()
    for skill in stats.skills:
        if fold(skill) in seen:
            raise Refusal(f"The skill {quoted(skill)} is on the sheet twice. Take one out of the file.")
        seen.add(fold(skill))


def _entries(typed: str) -> list[Stat]:
    """An armour's name is read only where its number is missing, so that no older stat line changes its meaning."""
    typed = _without_heading(typed)
    try:
        entries = VOCABULARY.read(typed)
        if all(stat.value for stat in entries if stat.name == "Armour"):
            return entries
    except Refusal:
        if not _NAMED_ARMOUR.search(typed):
            raise
    return VOCABULARY.read(_NAMED_ARMOUR.sub(lambda found: armours.stat_line(found[1].capitalize()), typed))


def _without_heading(typed: str) -> str:
    """A printed stat block puts `Skills:` before its skills."""
    return re.sub(r'("[^"]*")|\bskills[ \t]*:', lambda found: found[1] or "\n", typed, flags=re.IGNORECASE)


def _applied(entries: list[Stat], base: Stats | None) -> Stats:
    stats = base or Stats()
    for stat in entries:
        stats = _with(stats, stat) if stat.known else _with_skill(stats, stat)
    if len(stats.skills) > MOST_SKILLS or len(stats.weapons) > MOST_WEAPONS:
        raise Refusal(f"A sheet holds {MOST_SKILLS} skills and {MOST_WEAPONS} weapons. Leave some out.")
    return stats


def _with(stats: Stats, stat: Stat) -> Stats:
    match stat.name:
        case "Outline":
            return stats
        case "HP":
            return replace(stats, hit_points=stat.number(0, MOST) or None)
        case "Armour":
            kind, amount = _armour_type(stat.note), read_amount(stat.value, "Armour")
            worn = stats.armour | {kind: amount}
            return replace(stats, armour={kind: each for kind, each in worn.items() if (kind, each) != ("other", "0")})
        case "Weapons":
            return _with_weapons(stats, stat.items())
        case "expert" | "veteran":
            return replace(stats, **{stat.name: stat.value != "no"})
        case name if name in _EXTRAS:
            if not re.fullmatch(_EXTRA, stat.value):
                raise Refusal(f"{name} takes a number or dice, such as 8 or +1d4. Give it one, or leave it out.")
            return replace(stats, extras=stats.extras | {name: stat.value})
        case name:
            return replace(stats, characteristics=stats.characteristics | {name: stat.number(0, MOST)})


def _with_weapons(stats: Stats, items: tuple[str, ...]) -> Stats:
    """A printed stat block lists its weapon skills here, as `Revolver 60%`."""
    skills = [item for item in items if re.search(r"\d\s*%", item)]
    stats = _applied(VOCABULARY.read(", ".join(skills)), stats)
    return replace(stats, weapons=tuple(item for item in items if item not in skills))


def _armour_type(note: str) -> ArmourType:
    """Any other note, such as `leather`, only says what the armour is."""
    key = fold(note).removeprefix("vs.").removeprefix("vs").removeprefix("against").removesuffix("s")
    return next((kind for kind in ARMOUR_TYPES if kind == key), "other")


def _with_skill(stats: Stats, stat: Stat) -> Stats:
    if not stat.value:
        raise Refusal(f"{quoted(stat.name)} has no score. Give a skill its percentage, such as Climb 40%.")
    typed = clean_name(f"{stat.name} ({stat.note})") if stat.note else stat.name
    name = next((name for name in stats.skills if fold(name) == fold(typed)), typed)
    skills = stats.skills | {name: stat.number(0, MOST)}
    return replace(stats, skills={name: score for name, score in skills.items() if score})


def armour_entries(stats: Stats) -> list[str]:
    return [f"Armour{'' if kind == 'other' else f' ({kind})'} {amount}" for kind, amount in stats.armour.items()]


def marks(stats: Stats) -> list[str]:
    return [mark for mark, held in (("expert", stats.expert), ("veteran", stats.veteran)) if held]


def write_stats(stats: Stats) -> str:
    body = [f"{name} {score}" for name, score in (stats.characteristics | stats.extras).items()]
    if stats.hit_points:
        body.append(f"HP {stats.hit_points}")
    lines = [
        ", ".join(body),
        ", ".join(f"{VOCABULARY.spell(name)} {score}%" for name, score in stats.skills.items()),
        ", ".join([*armour_entries(stats), *marks(stats)]),
        f"Weapons: {in_quotes(', '.join(stats.weapons))}" if stats.weapons else "",
    ]
    return "\n".join(filter(None, lines))
