"""How numbers and lists read, on every card and in every game."""

from collections.abc import Iterable
from fractions import Fraction

from rules import references


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], joint: str = "and", most: int = 12, *, now: bool = False) -> str:
    """A list that refers to a secret is joined later, for each reader, unless it is wanted `now`."""
    words = list(items)
    if not now and any(map(references.refers, words)):
        return references.as_list(words, joint, most)
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def percent(chance: Fraction | float) -> str:
    """Never rounds a long shot to impossible, or a near thing to certain."""
    if 0 < chance < 0.0005:
        return "under 0.1%"
    if 0.9995 <= chance < 1:
        return "over 99.9%"
    return f"{float(chance):.1%}"
