"""Game time, as typed and as shown. Always in seconds."""

import re

from rules import limits
from rules.errors import Refusal, quoted
from rules.names import plain
from rules.wording import counted

MINUTE, HOUR, DAY, WEEK = 60, 3_600, 86_400, 604_800
MONTH, YEAR = 30 * DAY, 365 * DAY

_UNITS = {
    word: size
    for size, words in {
        1: "s sec secs second seconds",
        MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours hourly",
        DAY: "d day days daily",
        WEEK: "w wk wks week weeks weekly",
        MONTH: "mo month months monthly",
        YEAR: "y yr yrs year years yearly",
    }.items()
    for word in words.split()
}
_PART = re.compile(r"(\d{1,12}(?:\.\d{1,6})?|an?\s)?\s*([a-z]*)\.?(?:\s*,|\s+and\b)?\s*")


def read_duration(typed: str) -> int:
    text = plain(typed).casefold().strip().removeprefix("+")
    if re.search(r"\dd\d+(\s|$)", text):
        raise Refusal(f"{quoted(typed)} looks like dice. Use /roll, and give the result as a length of time.")
    seconds, at, unit = 0.0, 0, 0
    while at < len(text):
        part = _PART.match(text, at)
        amount, word = part.groups() if part else (None, "")
        if word:
            unit = _UNITS.get(word, 0) if amount or len(word) > 2 else 0
        else:
            # In `2h30` the bare number takes the next unit down.
            unit = {HOUR: MINUTE, MINUTE: 1}.get(unit, 0) if amount else 0
        if not part or not unit:
            break
        seconds += unit * (float(amount) if amount and amount[0] != "a" else 1)
        at = part.end()
    if at < len(text) or seconds < 1:
        raise Refusal(f"{quoted(typed)} is not a length of time. Give a number and a unit: 10s, 15 min, 2h30, 3 days.")
    if seconds > limits.SECONDS:
        raise Refusal("A length of time can be 100 years at most. Give a shorter one.")
    return round(seconds)


def duration(seconds: int) -> str:
    for size, unit in ((YEAR, "year"), (MONTH, "month"), (WEEK, "week")):
        if seconds and seconds % size == 0:
            return counted(seconds // size, unit)
    parts = []
    for size, unit in ((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"), (1, "second")):
        amount, seconds = divmod(seconds, size)
        if amount:
            parts.append(counted(amount, unit).replace(",", ""))
    return " ".join(parts) or "0 seconds"
