"""What may follow a die, in our spelling and in other bots'."""

import re
from dataclasses import replace

from rules.dice.tree import Pool
from rules.errors import Refusal

_PARTS = re.compile(r"([a-z!]+)([<>=]*)(\d*)")
_SELECTS = {"k": "kh", "kh": "kh", "kl": "kl", "d": "dl", "dl": "dl", "dh": "dh", "pl": "dl", "ph": "dh"}
# Dice Maiden's, which take every face from that one on.
_IMPLIED = {"ir": "<=", "ie": ">=", "t": ">=", "tl": "<=", "f": "<="}


def modified(pool: Pool, typed: list[str]) -> Pool:
    for each in typed:
        parts = _PARTS.fullmatch(each)
        assert parts
        pool = _with(pool, parts[1], parts[2], int(parts[3]) if parts[3] else None)
    if pool.failures and not pool.successes:
        raise Refusal("Failures come off a count of successes. Give a target too, as in 6d10t8f1.")
    if pool.least and pool.most and pool.least > pool.most:
        raise Refusal("That floor is above its ceiling. Swap them, as in 8d6min2max5.")
    lasting = range(0) if pool.reroll_once else pool.reroll
    both = range(max(lasting.start, pool.explode.start), min(lasting.stop, pool.explode.stop))
    if len(lasting) + len(pool.explode) - len(both) == pool.sides:
        raise Refusal(f"That d{pool.sides} would be rolled again for ever. Leave it a face to stop on.")
    return pool


def _with(pool: Pool, word: str, symbol: str, number: int | None) -> Pool:
    if word in _SELECTS:
        how, many = _SELECTS[word], 1 if number is None else number
        if not 1 <= many <= pool.count - (how[0] == "d"):
            verb = "keep" if how[0] == "k" else "drop"
            raise Refusal(f"You cannot {verb} {many} of {pool.count}d{pool.sides}. To add dice, put + between them.")
        return replace(_once(pool, pool.select), select=(how, many))
    if pool.fate:
        raise Refusal("Fate dice can only be kept or dropped, as in 5dFkh4.")
    symbol = symbol or _IMPLIED.get(word, "=")
    if word in ("r", "rr", "ro", "ir"):
        faces = _faces(pool, symbol, 1 if number is None else number)
        return replace(_once(pool, pool.reroll), reroll=faces, reroll_once=word == "ro")
    if word in ("!", "e", "ie", "x"):
        return replace(
            _once(pool, pool.explode), explode=_faces(pool, symbol, pool.sides if number is None else number)
        )
    if number is None:
        raise Refusal(f"That {word} needs a number. Write it like 7d8t6 to count sixes and over, or 8d6min2.")
    faces = _faces(pool, symbol, number)
    if word in ("mi", "min"):
        return replace(_once(pool, pool.least), least=number)
    if word in ("ma", "max"):
        return replace(_once(pool, pool.most), most=number)
    if word == "f":
        return replace(_once(pool, pool.failures), failures=faces)
    return replace(_once(pool, pool.successes), successes=faces)


def _once(pool: Pool, already: object) -> Pool:
    if already:
        raise Refusal("Dice take one keep or drop, one reroll, one explosion and one target. Leave the second out.")
    return pool


def _faces(pool: Pool, symbol: str, face: int) -> range:
    end = pool.sides + 1
    faces = {
        "=": range(face, face + 1),
        "<": range(1, face),
        "<=": range(1, face + 1),
        ">": range(face + 1, end),
        ">=": range(face, end),
    }[symbol]
    if not faces or faces.start < 1 or faces.stop > end:
        named = f"{face}" if not 1 <= face < end else f"{symbol} {face}"
        raise Refusal(f"A d{pool.sides} has no face {named}. Name one from 1 to {pool.sides}.")
    return faces
