"""Turning a user's file into text."""

from charset_normalizer import from_bytes

from rules.errors import Refusal


def decoded(data: bytes) -> str:
    """Limited to the encodings that spreadsheets and editors save."""
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None:
        raise Refusal("That file is not text in UTF-8, UTF-16 or Windows-1252. Save it again as CSV, in UTF-8.")
    return str(match)
