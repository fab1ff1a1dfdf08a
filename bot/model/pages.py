"""A card's text as Discord reads it: escaped, measured and cut into pages."""

import re

from bot.cards import Line
from bot.model.secrecy import Sight
from rules.references import stand_ins

PAGE_LINES, PAGE_SIZE = 30, 3_800
# Escaping, or counting an emoji as two, can double a line.
_LONGEST_LINE = PAGE_SIZE // 2 - 10

_MARKUP = re.compile(r"[\\*_~|`<\[\]]|^ *[#>+-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )|:(?=//|\w+:)", re.MULTILINE)
_MENTION = re.compile("\x02((?:@&?|#)[0-9]+)\x03")


def escape(text: str) -> str:
    """discord.py's own leaves mentions, links, timestamps and lists live."""
    text = stand_ins(text)
    return _MENTION.sub(r"<\1>", _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text))


def unmarked(text: str) -> str:
    """For a file, where nothing is markup."""
    return _MENTION.sub(r"<\1>", text)


def size(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * most - 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def pages(seen: Sight) -> list[str]:
    lines = seen.lines if size(escape(seen.title)) <= 256 else [Line(seen.title), *seen.lines]
    done: list[str] = []
    page: list[str] = []
    room = PAGE_SIZE
    for line in lines:
        for part in line.text.split("\n"):
            for start in range(0, len(part), _LONGEST_LINE):
                text = escape(part[start : start + _LONGEST_LINE])
                text = f"**{text.strip()}**" if line.strong else text
                if page and (len(page) == PAGE_LINES or size(text) >= room):
                    done.append("\n".join(page))
                    page, room = [], PAGE_SIZE
                page.append(text)
                room -= size(text) + 1
    return [*done, "\n".join(page)]
