"""Reloading, and the spare magazines that it takes from those who count them."""

from rules import gear
from rules.drokk import readiness, weapons
from rules.drokk.character import Character
from rules.drokk.gunfire import Shot
from rules.drokk.house import Scene


def magazine_for(shooter: Character, gun: str, scene: Scene) -> str | None:
    """What they count this gun's spares as, if they do. A grenade has none."""
    entry = scene.shelf.get("weapon", gun)
    return None if entry and weapons.of_entry(entry).one_use else gear.tracked(shooter, gear.magazines_for(gun))


def wanting(shooter: Character, scene: Scene, only: str = "") -> list[str]:
    """The guns that a reload would fill.

    Ruling: where rounds are not counted, whoever counts magazines says for themselves when one has run out.
    """
    used = [name for name in shooter.rounds if only in ("", name)]
    if not used and scene.house.ammunition == "uncounted":
        means = readiness.means_of(shooter, scene)
        gun = means.gun if isinstance(means, Shot) and not only else weapons.gun_for(shooter, only, None, scene)
        used = [gun.name] if magazine_for(shooter, gun.name, scene) else []
    entries = ((name, scene.shelf.get("weapon", name)) for name in used)
    return [name for name, entry in entries if not (entry and weapons.is_gone(shooter, weapons.of_entry(entry), scene))]


def reload(shooter: Character, guns: list[str], scene: Scene) -> Character:
    for gun in guns:
        if magazine := magazine_for(shooter, gun, scene):
            shooter = gear.taken(shooter, magazine)
    return weapons.reloaded(shooter, *guns)
