"""A campaign's records, as one action has them."""

from collections.abc import Mapping
from typing import Any, TypeVar

from bot.model.campaign import Records
from rules.records import Record

R = TypeVar("R", bound=Record)
# A record's kind and id.
Key = tuple[type[Record], int]
_NONE: Mapping[int, Any] = {}


class WorkingCopy:
    """Copies a kind of record only when one is changed, so that an action costs what it touches."""

    def __init__(self, original: Records) -> None:
        self._original, self.now = original, dict(original)

    def by_id(self, kind: type[R]) -> Mapping[int, R]:
        records: Mapping[int, Any] = self.now.get(kind, _NONE)
        return records

    def get(self, kind: type[R], key: int = 0) -> R | None:
        records: Mapping[int, Any] = self.now.get(kind, _NONE)
        return records.get(key)

    def all(self, kind: type[R]) -> list[R]:
        """Oldest first."""
        records = self.by_id(kind)
        return [records[key] for key in sorted(records)]

    def every(self) -> list[Record]:
        return [record for records in self.now.values() for record in records.values()]

    def put(self, kind: type[Record], key: int, record: Record | None) -> None:
        if kind not in self.now or self.now[kind] is self._original.get(kind):
            self.now[kind] = dict(self.now.get(kind, {}))
        if record:
            self.now[kind][key] = record
        else:
            self.now[kind].pop(key, None)
