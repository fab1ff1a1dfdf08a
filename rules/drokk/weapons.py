"""Weapons, as the book describes them: Dam, modes and range."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules.drokk.character import Character
from rules.errors import Refusal, quoted
from rules.library import Shelf
from rules.names import find_word
from rules.statline import Vocabulary

Mode = Literal["single", "semi", "auto"]
Reach = Literal["short", "medium", "long"]
MODES: dict[Mode, int] = {"single": 0, "semi": 1, "auto": 2}
REACHES: tuple[Reach, ...] = ("short", "medium", "long")

_VOCABULARY = Vocabulary(
    numbers={"se": ("Dam", "Damage")},
    flags={"semi": ("SA", "semi-automatic"), "auto": ("automatic",), "scoped": ("scope",)},
    texts={"Range": ("Ran",)},
)


@dataclass(frozen=True)
class Weapon:
    name: str
    dam: int
    modes: tuple[Mode, ...]
    reach: Reach
    scoped: bool
    placeholder: str = ""


@lru_cache(maxsize=512)
def read_weapon(typed: str, name: str = "", placeholder: str = "") -> Weapon:
    stats = {stat.name: stat for stat in _VOCABULARY.read(typed)}
    if unknown := [stat.name for stat in stats.values() if not stat.known]:
        raise Refusal(f"A weapon has no {quoted(unknown[0])}. Try Dam 2, semi, Range: medium.")
    if "se" not in stats:
        raise Refusal("A weapon needs its damage. Try Dam 2, semi, Range: medium.")
    reach = find_word(stats["Range"].value, REACHES, "range") if "Range" in stats else "medium"
    modes = tuple(mode for mode in MODES if mode == "single" or mode in stats)
    return Weapon(name, stats["se"].number(0, 99), modes, reach, "scoped" in stats, placeholder)  # type: ignore[arg-type]


def gun_for(shooter: Character, name: str, shelf: Shelf) -> Weapon:
    """The one named, or the first that they carry, or a handgun."""
    carried = (shelf.get("weapon", each) for each in shooter.stats.weapons)
    entry = shelf.find("weapon", name) if name else next(filter(None, carried), None) or shelf.find("weapon", "Handgun")
    return read_weapon(entry.stats, entry.name, entry.placeholder)
