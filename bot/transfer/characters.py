"""A character in a file that is not one of ours."""

import re
from typing import Any

from bot.transfer import documents

# A stat block, or a Foundry VTT actor.
Foreign = str | dict[str, Any]


def foreign(name: str, text: str) -> Foreign | None:
    """None for any other JSON."""
    if not re.match(r"\s*(\{|\[\s*[\[\]{])", text):
        return text.strip() or None
    document = documents.parsed(name, text, dict[str, Any])
    return (
        document if "format" not in document and "items" in document and {"system", "data"} & document.keys() else None
    )
