"""Library entries: named stat lines, from a game's starter content or from a server's GMs."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Annotated

import msgspec

from rules import limits, names
from rules.records import Name, Value


class Entry(Value, frozen=True):
    game: str
    kind: str
    name: Name
    stats: Annotated[str, msgspec.Meta(max_length=limits.STAT_LINE)]
    # Which of a starter entry's numbers we made up, in words. Empty if all are the book's.
    placeholder: str = ""
    owner: int | None = None
    shared: bool = False


@cache
def starter(game: str) -> tuple[Entry, ...]:
    """Reads `rules/<game>/library.toml`, where each `[[kind]]` has a name, stats and perhaps a placeholder."""
    kinds = tomllib.loads(files(f"rules.{game}").joinpath("library.toml").read_text(encoding="utf-8"))
    rows = [{"game": game, "kind": kind, "shared": True} | row for kind, rows in kinds.items() for row in rows]
    return msgspec.convert(rows, tuple[Entry, ...])


class Shelf:
    """The entries that serve one user in one place: a GM's own over the shared ones, over the starter content."""

    def __init__(self, game: str, entries: Iterable[Entry] = (), *, user: int = 0, gms: Iterable[int] = ()) -> None:
        self._game, self._entries, self._user, self._gms = game, entries, user, tuple(gms)

    def _layered(self, kind: str, owners: tuple[int, ...]) -> dict[str, Entry]:
        ours = [entry for entry in self._entries if entry.kind == kind and entry.game == self._game]
        layers = [entry for entry in starter(self._game) if entry.kind == kind]
        layers += [entry for entry in ours if entry.shared]
        layers += [entry for owner in owners for entry in ours if entry.owner == owner]
        return {names.fold(entry.name): entry for entry in layers}

    def visible(self, kind: str) -> list[Entry]:
        """What may be listed or suggested to this user."""
        return list(self._layered(kind, (self._user,)).values())

    def get(self, kind: str, name: str) -> Entry | None:
        """By exact name. A GM's hidden entries serve their table; a player's own do not, unless shared."""
        return self._layered(kind, self._gms[::-1] or (self._user,)).get(names.fold(name))

    def find(self, kind: str, name: str) -> Entry:
        if entry := self.get(kind, name):
            return entry
        usable = [entry for entry in self.visible(kind) if self.get(kind, entry.name)]
        known = names.find(name, usable, kind, "A GM can add one with /library add.")
        return self.get(kind, known.name) or known
