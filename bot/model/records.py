"""A campaign's records, as one action has them."""

from collections.abc import Mapping
from typing import TypeVar, cast

from bot.model.campaign import Records
from rules.records import Record

R = TypeVar("R", bound=Record)
# A record's kind and id.
Key = tuple[type[Record], int]


class WorkingCopy:
    """Copies a kind of record only when one is changed, so that an action costs what it touches."""

    def __init__(self, original: Records) -> None:
        self._original, self.now = original, dict(original)

    def by_id(self, kind: type[R]) -> Mapping[int, R]:
        return cast("Mapping[int, R]", self.now.get(kind, {}))

    def get(self, kind: type[R], key: int = 0) -> R | None:
        return cast("R | None", self.now.get(kind, {}).get(key))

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
