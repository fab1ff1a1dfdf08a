"""How a sheet reads, and its Roll… menu."""

from collections.abc import Iterator, Sequence

from bot.cards import MENU, OTHERS, Choice, Line, Menu, bar, bold, call
from cogs.general.subjects import notes_line
from rules.brp import stats, weapons
from rules.brp.chances import chance_at
from rules.brp.character import AVERAGE, Character
from rules.brp.stats import CHARACTERISTICS
from rules.library import Shelf


def _kit(actor: Character, shelf: Shelf) -> Iterator[str]:
    for gun in weapons.carried(actor, shelf):
        chance, rounds = weapons.skill_with(actor, gun).value, f"{weapons.loaded(actor, gun)}/{gun.magazine}"
        yield f"{gun.name} {bold(f'{chance}%')} · {gun.damage} · rate {gun.rate} · rounds {rounds}"
    if worn := stats.armour_entries(actor.stats):
        yield " · ".join(worn)


def describe(actor: Character, states: Sequence[str], shelf: Shelf) -> Iterator[Line]:
    held = actor.stats
    yield Line(
        ", ".join([f"{bold('HP')} {bar(actor.hit_points, actor.healthy)} {actor.hit_points}/{actor.healthy}", *states])
    )
    yield Line(" · ".join(f"{name} {bold(actor.characteristic(name))}" for name in CHARACTERISTICS), rule=True)
    extras = (f"{name} {value}" for name, value in held.extras.items())
    yield Line(" · ".join([str(actor.luck), *extras, *stats.marks(held)]), small=True)
    if missing := [name for name in CHARACTERISTICS if name not in held.characteristics]:
        yield Line(f"Left to fill in, and {AVERAGE} until then: {', '.join(missing)}", small=True)
    if held.skills:
        yield Line(" · ".join(f"{name} {bold(f'{score}%')}" for name, score in held.skills.items()), rule=True)
    for at, line in enumerate(_kit(actor, shelf)):
        yield Line(line, rule=not at)
    if others := [name for name in held.weapons if not shelf.get("weapon", name)]:
        yield Line(f"Carried, but not in the library until a GM uses /library add: {', '.join(others)}", small=True)
    if held.notes:
        yield notes_line(actor, held.notes)


def roll_menu(actor: Character, shelf: Shelf) -> Menu:
    best = sorted(actor.stats.skills, key=lambda skill: -actor.stats.skills[skill])
    rolls = list(dict.fromkeys([*best[: MENU - 2], "Luck", *CHARACTERISTICS]))[: MENU - 1]
    choices = [Choice(name, name, f"{chance_at(actor, name, shelf).value}%") for name in rolls if name != OTHERS]
    return Menu("Roll…", call("check from sheet", character=actor), "skill", (*choices, Choice(OTHERS, "Others…")))
