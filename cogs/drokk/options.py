"""Options that Drokk City's commands share."""

from collections.abc import Iterable
from typing import Annotated, Any

from discord.app_commands import Range

from bot.actions.view import Table
from cogs.drokk.cards import Play
from cogs.drokk.game import DROKK
from cogs.options import at_table, words
from rules.drokk import rolls, weapons
from rules.drokk.character import Character
from rules.drokk.stats import ACTION_SKILLS, FACETS
from rules.names import fold


def _actors(table: Table[Character], typed: Any) -> list[Character]:
    """Whoever the command being typed may be for, if this user may see their sheet."""
    own = table.known if table.is_gm else table.mine
    named = [actor for actor in own if fold(actor.name) == fold(typed.character or "")]
    return named or [actor for actor in own if actor == table.up] or table.mine


def _traits(table: Table[Character], typed: Any) -> list[str]:
    return [*FACETS, *ACTION_SKILLS, *(trait for actor in _actors(table, typed) for trait in actor.traits)]


def _anything(table: Table[Character], typed: Any) -> list[str]:
    return [*_traits(table, typed), *(skill for actor in _actors(table, typed) for skill in actor.stats.skills)]


def _weapons(table: Table[Character], typed: Any, *, fired: bool) -> list[weapons.Weapon]:
    """Those carried come first."""
    shelf = table.shelf
    carried = (shelf.get("weapon", name) for actor in _actors(table, typed) for name in actor.stats.weapons)
    every = map(weapons.of_entry, [*filter(None, carried), *shelf.visible("weapon")])
    return [weapon for weapon in every if bool(weapon.dams) == fired]


def _guns(table: Table[Character], typed: Any) -> Iterable[str]:
    return (gun.name for gun in _weapons(table, typed, fired=True))


def _hand_weapons(table: Table[Character], typed: Any) -> Iterable[str]:
    return (weapon.name for weapon in _weapons(table, typed, fired=False))


def _fires(table: Table[Character], typed: Any) -> Iterable[str]:
    guns = _weapons(table, typed, fired=True)
    chosen = [gun for gun in guns if fold(gun.name) == fold(typed.weapon or "")] or guns
    return (f"{code}: {weapons.FIRES[code]}" for gun in chosen for code in gun.dams)


Trait = Annotated[str, "A facet or an action skill, or a bare rank", at_table(_traits, DROKK)]
AnyTrait = Annotated[str, "What is being tried", at_table(_anything, DROKK)]
Actions = Annotated[int, "How many actions at once", Range[int, 1, 99]]
Difficulty = Annotated[str, "A difficulty, or the number needed", words(*map(str.lower, rolls.AGGRO))]
Unaware = Annotated[Difficulty, "For a thing or the unaware: roll Aggro"]
Gun = Annotated[str, "If not the first that you carry", at_table(_guns, DROKK)]
HandWeapon = Annotated[str, "If not unarmed", at_table(_hand_weapons, DROKK)]
Ammo = Annotated[str, "The kind of fire, such as se, ap or he", at_table(_fires, DROKK)]
FireMode = Annotated[weapons.Mode, "Semi is +1 damage, auto +2"]
AtRange = Annotated[weapons.Reach, "Long is −2 without a scope"]
Called = Annotated[str, "A part to aim at, at −2", words("head", "arm", "leg", "groin", "shoulders")]


def acting(turn: Play, character: str) -> list[Character]:
    """Like `turn.character`, but the option may name several."""
    actors = turn.find_all(character) if character else [turn.character]
    for actor in actors:
        turn.require_control(actor)
    return actors
