"""A library's weapons are of two kinds, guns and hand weapons. This tells them apart."""

from functools import lru_cache

from rules.errors import Refusal
from rules.statline import Vocabulary

GUN_NUMBERS = {
    "Rate": ("Shots", "ROF", "Attacks", "Attacks per round"),
    "Magazine": ("Mag", "Ammo", "Capacity", "Rounds"),
    "AP": ("Armour Piercing", "Armor Piercing"),
    "Burst": (),
    "Recoil": (),
    "Splash": (),
}
GUN_FLAGS = {
    "self-loading": ("self-loader", "semi-automatic", "semi"),
    "automatic": ("auto",),
    "acid": (),
    "sights": (),
}
COMMON_NUMBERS = {"Damage": ("Dam", "Dmg"), "Base": ("Base Chance",)}
GUNS = Vocabulary(numbers=COMMON_NUMBERS | GUN_NUMBERS, flags=GUN_FLAGS, texts={"Skill": ("Skills",), "Type": ()})


@lru_cache(maxsize=1024)
def is_gun(typed: str) -> bool:
    """Whether the stat line has anything that only a gun has. Every gun needs a magazine, so none is missed."""
    try:
        return any(stat.known and stat.name not in (*COMMON_NUMBERS, "Skill") for stat in GUNS.read(typed))
    except Refusal:
        return "magazine" in typed.lower()
