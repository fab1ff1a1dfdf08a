"""Taking stats in, typed or pasted, and showing what became of them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.actions.prompts import CANCEL, Prompts
from bot.cards import EVERYONE, Audience, Card, bold
from bot.model.ruleset import Ruleset
from rules import names
from rules.library import Shelf
from rules.reader import Reading
from rules.wording import listed

_KEEP = "keep"


@dataclass
class Taken:
    stats: Any
    reading: Reading
    # What the stats that were replaced had, and these have not.
    gone: list[str] = field(default_factory=list)

    def explain(self, card: Card, to: Audience = EVERYONE) -> Card:
        for text in self.gone:
            card.add(text, to)
        return explain(card, self.reading, to)

    @property
    def needs_a_look(self) -> bool:
        return self.reading.pasted


def explain(card: Card, reading: Reading, to: Audience = EVERYONE) -> Card:
    """What was understood is on the card already, as a sheet or a stat line."""
    if reading.pasted:
        card.add("That is how I read what you pasted. If any of it is wrong, use Edit.", to, small=True, rule=True)
    for heading, texts in (("Converted", reading.converted), ("Only kept, as notes", reading.kept)):
        if texts:
            card.add(bold(heading), to)
        for text in texts:
            card.add(f"• {text}", to, small=True)
    return card


def convert(game: Ruleset[Any], typed: str, shelf: Shelf, *, npc: bool) -> Reading:
    kind = "npc" if npc else "outline"
    return game.reader.read(typed, kind, shelf, lambda line: game.read_alone(line, npc=npc))


def take(
    ask: Prompts, game: Ruleset[Any], reading: Reading, shelf: Shelf, *, base: Any = None, outline: str = "", npc: bool
) -> Taken:
    stats = game.read_stats(reading.line, shelf, base=base, outline=outline, npc=npc)
    return _taken(ask, game, stats, reading, shelf, base)


def take_form(ask: Prompts, game: Ruleset[Any], boxes: tuple[str, ...], shelf: Shelf, base: Any, *, npc: bool) -> Taken:
    """A stat block may be pasted into the first box."""
    first, *rest = boxes
    if game.reader.is_block(first, "npc" if npc else "outline"):
        reading = convert(game, first, shelf, npc=npc)
        stats = game.read_stats(reading.line, shelf, base=game.read_form(("", *rest), shelf, base), npc=npc)
    else:
        reading = Reading(pasted=False)
        stats = game.read_form((game.reader.vocabularies["npc"].with_notes_apart(first), *rest), shelf, base)
    return _taken(ask, game, stats, reading, shelf, base)


def _taken(ask: Prompts, game: Ruleset[Any], stats: Any, reading: Reading, shelf: Shelf, base: Any) -> Taken:
    stats = _with_known_weapons(ask, game, stats, shelf, base)
    return Taken(stats, reading, list(_gone(base, stats)) if base else [])


def _with_known_weapons(ask: Prompts, game: Ruleset[Any], stats: Any, shelf: Shelf, base: Any) -> Any:
    """One that the library lacks would otherwise be found out only in the middle of a fight."""
    had = game.library_weapons(base) if base else ()
    for name in game.library_weapons(stats):
        if name in had or shelf.get("weapon", name):
            continue
        guesses = names.closest(name, (entry.name for entry in shelf.visible("weapon")))
        card = Card(f"The library has no weapon called {name}")
        card.add(f"Did you mean {listed(guesses, 'or')}?" if guesses else "")
        card.add("Kept as it is, it cannot be used until a GM adds it with /library add.")
        choices = {f"use {each}": each for each in guesses} | {_KEEP: "Keep it", CANCEL: "Cancel"}
        if (answer := ask.choose(f"weapon {name}", card, choices)) != _KEEP:
            weapons = (choices[answer] if each == name else each for each in stats.weapons)
            stats = replace(stats, weapons=tuple(dict.fromkeys(weapons)))
    return stats


def _gone(old: Any, new: Any) -> Iterator[str]:
    """A list is replaced whole, which is easily done by someone who meant to add to it."""
    for each in msgspec.structs.fields(old):
        was, now = getattr(old, each.name), getattr(new, each.name)
        if isinstance(was, tuple) and (lost := [item for item in was if isinstance(item, str) and item not in now]):
            yield f"Gone from {each.name.replace('_', ' ')}: {', '.join(lost)}"
