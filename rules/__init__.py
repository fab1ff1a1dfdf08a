"""The games, as pure functions over immutable values.

Only the names in `__all__` are public. Every other module and name is internal and may change.
"""

from rules.dice.rolling import total
from rules.errors import Refusal

__all__ = ["Refusal", "total"]
