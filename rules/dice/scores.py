"""A character's own numbers in a dice expression, as in `1d10+@Gun`."""

import re
from collections.abc import Callable, Iterable

from rules import limits
from rules.names import fold, plain

# Where a number could stand. Anywhere else, and after a #, it is part of a label.
_AT = re.compile(r"(?:^|(?<=[-+*/(<>=;×÷≥≤])|(?<=\dd))\s*@(?=\w)")
_WORD = re.compile(r"[^\W\d]+")


def has_scores(typed: str) -> bool:
    return bool(_AT.search(plain(typed[: limits.EXPRESSION])))


def with_scores(
    typed: str, names: Iterable[str], score: Callable[[str], tuple[str, int]]
) -> tuple[str, dict[str, int]]:
    """Returns the expression, and the scores that went into it. The longest of `names` that fits is meant."""
    text, known, used, at = plain(typed[: limits.EXPRESSION + 1]), set(map(fold, names)), {}, 0
    while (found := _AT.search(text, at)) and not re.search(r"\D\s*#|^#", text[: found.start()]):
        rest = text[found.end() :]
        ends = [each.end() for each in re.finditer(r"\w+|\)", rest) if fold(rest[: each.end()]) in known]
        word = _WORD.match(rest)
        size = ends[-1] if ends else word.end() if word else len(rest)
        name, value = score(rest[:size])
        used[name], number = value, str(value) if value >= 0 else f"({value})"
        text, at = text[: found.start()] + number + rest[size:], found.start() + len(number)
    return text, used
