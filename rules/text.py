"""Turning a user's file into text."""

from math import inf

from charset_normalizer import from_bytes

from rules.errors import Refusal


def decoded(data: bytes) -> str:
    """Limited to the encodings that spreadsheets and editors save.

    Nearly any bytes are valid Windows-1252, and it can outscore UTF-8 on a few names in Chinese, so it comes last.
    """
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=inf, preemptive_behaviour=False)
    match = min(matches, key=lambda each: each.encoding == "cp1252", default=None)
    if match is None:
        raise Refusal("That file is not text in UTF-8, UTF-16 or Windows-1252. Save it again as CSV, in UTF-8.")
    return str(match)
