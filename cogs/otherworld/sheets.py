"""A character as a sheet, and as a form to fill in."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.cards import GMS, Field, Line
from rules.otherworld import stats as statlines
from rules.otherworld.character import ABILITY_POINTS, Character, Stats
from rules.otherworld.powers import POWERS
from rules.statline import Stat
from rules.wording import counted, number, signed


def describe(actor: Character) -> Iterator[Line]:
    stats = actor.stats
    if stats.form:
        yield Line(f"Form: {stats.form}")
    if stats.waking:
        yield Line(f"Of the waking world: {stats.waking}")
        if stats.traits:
            yield Line(", ".join(f"{name} {number(value)}" for name, value in stats.traits.items()))
    else:
        yield from _dragonfly(actor) if actor.seat else _entity(actor)
    if stats.notes:
        yield Line(f"Notes: {stats.notes}")


def _dragonfly(actor: Character) -> Iterator[Line]:
    stats = actor.stats
    if actor.condition.form:
        yield Line(f"Shapeshifted into: {actor.condition.form}")
    if stats.abilities:
        yield Line(", ".join(f"{name} {signed(bonus)}" for name, bonus in stats.abilities.items()))
    energy = f"Energy {actor.energy}/{stats.energy}"
    yield Line(f"{energy}, in their nightmare" if actor.trapped else energy)
    if stats.power:
        does = stats.power_does or POWERS.get(stats.power, "a power of their own")
        yield Line(f"Power: {stats.power} ({does})")
    if stats.nightmare:
        yield Line(f"Nightmare: {stats.nightmare}", actor.owner or GMS, "Nightmare: written, and private")
    left = {
        "Form": not stats.form,
        f"{counted(stats.points_left, 'point')} of Abilities": stats.points_left,
        "power": not stats.power,
        "nightmare": not stats.nightmare,
    }
    if missing := [what for what, lacking in left.items() if lacking]:
        yield Line(f"Left to fill in, with /sheet edit: {', '.join(missing)}")
    # A sheet that is not at a table has no id there, and nobody to approve it.
    if actor.id:
        yield Line("Approved by the GM" if actor.approved else "Not yet approved: the GM uses /gm approve")


def _entity(actor: Character) -> Iterator[Line]:
    bonus = f"Bonus {signed(actor.stats.bonus or 0)}"
    yield Line(f"{bonus}, convinced" if actor.condition.convinced else bonus)
    if crafted := actor.condition.crafted:
        yield Line(f"Task: {crafted.task} ({age_words(crafted.age)})")
    yield Line(f"Nature: {actor.stats.nature or 'not set'}", GMS)
    if actor.stats.meaning:
        yield Line(f"Meaning: {actor.stats.meaning}", GMS)


def age_words(scenes: int) -> str:
    return f"{counted(scenes, 'scene')} old" if scenes else "made this scene"


def nightmare_box(stats: Stats) -> Field:
    return Field("Nightmare (you and the GMs only)", stats.nightmare, "The dream that keeps coming back", long=True)


def _boxes(stats: Stats) -> dict[str | None, Field]:
    """By the entry of a stat line that each fills. The box under None holds a list of the player's own entries."""
    looks, notes = Field("Form", stats.form, "a knight in dented armour"), Field("Notes", stats.notes, long=True)
    if stats.bonus is not None:
        return {
            "Bonus": Field("Bonus", f"{stats.bonus:+}", "+3"),
            "Nature": Field("Nature (GMs and a Seer only)", stats.nature or "", ", ".join(statlines.NATURES)),
            "Meaning": Field("Meaning (GMs and a Seer only)", stats.meaning, "What it stands for", long=True),
            "Form": looks,
            "Notes": notes,
        }
    if stats.waking:
        traits = Field("Numbers (any system’s)", statlines.write_abilities(stats.traits, "-"), "Brain 12", long=True)
        return {"Waking": Field("Waking job", stats.waking, "detective"), None: traits, "Notes": notes}
    abilities = statlines.write_abilities(stats.abilities)
    return {
        "Form": looks,
        None: Field(f"Abilities ({ABILITY_POINTS} points)", abilities, "Swordplay +4, Riding +3", long=True),
        "Power": Field(
            "Power", statlines.write_power(stats), "Seer, Looper, Shaper… or your own: Weaver (ties dreams together)"
        ),
        "Nightmare": nightmare_box(stats),
        "Notes": notes,
    }


def form(stats: Stats) -> list[Field]:
    return list(_boxes(stats).values())


def read_form(values: tuple[str, ...], base: Stats) -> Stats:
    entries: list[Stat] = []
    for entry, typed in zip(_boxes(base), values, strict=False):
        if entry is None:
            entries += statlines.read_entries(typed)
        else:
            entries.insert(0, Stat(entry, typed.strip() or ("0" if entry == "Bonus" else ""), known=True))
    return statlines.with_entries(replace(base, abilities={}, traits={}), entries)
