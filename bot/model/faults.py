"""What is wrong with a value that will not load, in our words and not the decoder's."""

import re

import msgspec

from rules.errors import quoted

_PATH = re.compile(r" - at (?:`key` in )?`\$\.?(.*)`$")
_FIELD = re.compile(r"Object (missing required|contains unknown) field `(.*?)`")
_BOUND = re.compile(r"Expected `\w+` (of length )?([<>])= (-?[\d.]+)")
_BYTE = re.compile(r"\(byte (\d+)\)")


def fault_in(error: msgspec.DecodeError | UnicodeDecodeError) -> str:
    """The decoder gives its findings only as text, so they are picked out of that."""
    said = str(error)
    if isinstance(error, UnicodeDecodeError):
        return "it is not UTF-8"
    if not isinstance(error, msgspec.ValidationError):
        at = _BYTE.search(said)
        return f"its JSON is broken near character {int(at[1]) + 1:,}" if at else "its JSON is cut short"
    path = _PATH.search(said)
    where = quoted(path[1].replace("[...]", "")) if path and path[1] else "it"
    if field := _FIELD.match(said):
        return f"{where} {'lacks' if field[1].startswith('missing') else 'should not have'} {quoted(field[2])}"
    if bound := _BOUND.match(said):
        limit = f"{bound[3]} at {'most' if bound[2] == '<' else 'least'}"
        return f"{where} can have a length of {limit}" if bound[1] else f"{where} can be {limit}"
    return f"{where} has the wrong kind of value"
