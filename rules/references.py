"""How text refers to what the players may not know of.

The name of a hidden actor, or of a place, is a marked reference and not the name itself. Whatever is built from it
carries the mark, and `bot.model.naming` turns it into words for each reader. Typed text cannot hold these marks.
"""

import re
from collections.abc import Sequence

SOMEONE, SOMEWHERE = "someone unseen", "somewhere unknown"

START = "\x04"
# Its id, whether it is hinted, its name and its stand-in. One that was cut short still matches, and so stays secret.
REFERENCE = re.compile("\x04([0-9]*)(!?)\x05?([^\x04-\x06]*)\x05?([^\x04-\x06]*)\x06?")
# The most items to name, the word before the last, and the items.
LIST = re.compile("\x0e([0-9]+)([a-z]*)\x10([^\x0e\x0f]*)\x0f")
BETWEEN_ITEMS = "\x10"
# Half of an emoji, left by a client that cut a text short, cannot be encoded.
_HALVES = range(0xD800, 0xE000)
_MARKS = dict.fromkeys((*range(0x02, 0x07), *range(0x0E, 0x13), 0x1D, *_HALVES))


def reference(key: int, name: str, stand_in: str) -> str:
    return f"\x04{key}\x05{name}\x05{stand_in}\x06"


def refers(text: str) -> bool:
    return START in text


def hinted(text: str) -> str:
    """Lets the players read the stand-in, where otherwise they would not get the line at all."""
    return re.sub("(\x04[0-9]+)\x05", "\\1!\x05", text)


def as_list(items: Sequence[str], joint: str, most: int) -> str:
    """Left unjoined, so that each reader's list can leave out those whom they may not know of."""
    return f"\x0e{most}{joint}\x10{BETWEEN_ITEMS.join(items)}\x0f"


def true_name(text: str) -> str:
    """For matching what a GM has typed. Never for showing."""
    return REFERENCE.sub(r"\3", text) if START in text else text


def stand_ins(text: str) -> str:
    return REFERENCE.sub(lambda found: found[4] or SOMEONE, text) if START in text else text


def without_marks(typed: str) -> str:
    """So that nobody can type a reference, a mention or a card's own markup."""
    return typed.translate(_MARKS)
