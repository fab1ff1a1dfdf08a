"""Characters, guns and projects, from stat lines."""

from rules.brp import arms, plan, stats, weapons
from rules.brp.character import Character, Intent
from rules.brp.house import HouseRules
from rules.brp.scene import Scene
from rules.library import Shelf
from rules.records import changed

SHELF = Shelf("brp")


def person(line="", key=1, seat=True, **intent):
    actor = Character(id=key, called=f"P{key}", stats=stats.read_stats(line, SHELF), seat=seat)
    return changed(actor, intent=Intent(**intent))


def gun(line):
    entry = SHELF.get("weapon", line)
    return weapons.of_entry(entry) if entry else weapons.read_weapon(line, "Gun")


def arm(name):
    return arms.named(person(), name, SHELF)


def scene(dice, now=0, **house):
    return Scene(HouseRules(**house), now, dice)


def universal(dice=None, now=0):
    return scene(dice, now, edition="universal")


def project(line="Value 500, Skill: 60", **settings):
    return plan.configured(plan.read_template(line), {name: str(value) for name, value in settings.items()})
