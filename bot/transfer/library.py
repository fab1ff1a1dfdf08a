"""Library entries, from and to CSV and JSON."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec

from bot.cards import Upload
from bot.model.ruleset import Ruleset
from bot.transfer import documents, spreadsheets
from bot.transfer.spreadsheets import Row
from rules import limits, names
from rules.errors import Refusal, quoted
from rules.library import Entry
from rules.wording import listed

Games = Mapping[str, Ruleset[Any]]
Cell = str | int | float | bool | None | list[str]

_COLUMNS = ("name", "kind", "game", "stats")
_SYNONYMS = {"statline": "stats", "statblock": "stats", "type": "kind"}
# For the GM's own eyes: there is nowhere to keep them.
UNREAD = ("notes", "note", "comment", "comments", "remarks", "description")


class _Document(msgspec.Struct):
    entries: list[dict[str, Cell]]


def game_for(games: Games, kind: str, named: str, usual: str) -> Ruleset[Any]:
    """The one named, or the campaign's, or the only one that has this kind."""
    having = {key: game for key, game in games.items() if kind in game.kinds}
    if named:
        titled = {names.fold(game.title): key for key, game in games.items()}
        named = titled.get(names.fold(named)) or names.find_word(named, games, "game")
        if named not in having:
            raise Refusal(f"{games[named].title} has no {kind} entries. It has {listed(games[named].kinds)}.")
    if key := named or (usual if usual in having else "" if len(having) > 1 else next(iter(having))):
        return having[key]
    raise Refusal(f"Which game is this {kind} for? Give the game: {listed(having, 'or')}.")


def make_entry(game: Ruleset[Any], kind: str, name: str, stats: str, owner: int) -> Entry:
    game.kinds[kind](stats)
    return Entry(game.key, kind, names.clean_name(name), stats.strip(), owner=owner)


def read(file: Upload, games: Games, owner: int, *, kind: str, game: str, usual: str) -> list[Entry]:
    """All or nothing. A row's own kind and game win over the command's."""
    entries: dict[tuple[str, str, str], tuple[int, Entry]] = {}
    for number, cells in _rows(file):
        if len(entries) == limits.LIBRARY:
            raise Refusal(
                f"A library holds {limits.LIBRARY:,} entries for each user, and the file has more. Shorten it."
            )
        entry = _entry(number, cells, games, owner, kind, game, usual)
        first, same = entries.setdefault((entry.game, entry.kind, names.fold(entry.name)), (number, entry))
        if same != entry:
            raise Refusal(f"Row {number}, column name: {entry.name} is also in row {first}. Rename or remove one.")
    if not entries:
        raise Refusal(f"{file.name} has no entries. Put one in each row, under the header.")
    return [entry for _, entry in entries.values()]


def _rows(file: Upload) -> Iterator[Row]:
    text = documents.text_of(file)
    if re.match(r"\s*\{", text):
        objects = documents.opened(file.name, text, "library", _Document).entries
    elif re.match(r"\s*\[\s*[\[\]{]", text):
        objects = documents.parsed(file.name, text, list[dict[str, Cell]])
    else:
        yield from spreadsheets.read(text)
        return
    for number, cells in enumerate(objects, 1):
        texts = {
            key: ", ".join(cell) if isinstance(cell, list) else str(cell)
            for key, cell in cells.items()
            if cell is not None
        }
        yield number, {key.strip(): cell.strip() for key, cell in texts.items() if cell.strip()}


def _entry(number: int, cells: dict[str, str], games: Games, owner: int, kind: str, game: str, usual: str) -> Entry:
    if len(cells) > 100:
        raise Refusal(f"Row {number} has over 100 columns. Remove those that are not stats.")
    fixed: dict[str, str] = {}
    lines: dict[str, str] = {}
    for heading, cell in cells.items():
        key = _SYNONYMS.get(names.fold(heading), names.fold(heading))
        if key == "stats":
            lines[heading] = cell
        elif key in _COLUMNS:
            fixed[key] = cell
        elif key not in UNREAD:
            # Some locales save a whole number as `6,0`.
            value = re.sub(r"(?<=\d),0{1,2}$", "", ", ".join(cell.splitlines()))
            lines[heading] = f"{' '.join(heading.split())}: {value}"
    column = "name"
    try:
        name = names.clean_name(fixed.get("name", ""))
        column, kinds = "kind", dict.fromkeys(each for known in games.values() for each in known.kinds)
        if not (typed := fixed.get("kind", kind)):
            raise Refusal(f"There is no kind. Fill the column in, or give the kind option: {listed(kinds, 'or')}.")
        kind = names.find_word(typed.casefold().removesuffix("s"), kinds, "kind")
        column = "game"
        rules = game_for(games, kind, fixed.get("game", game), usual)
        column = ""
        return make_entry(rules, kind, name, "\n".join(lines.values()), owner)
    except Refusal as refusal:
        where = column or _at_fault(rules, kind, lines, str(refusal))
        raise Refusal(f"Row {number}, column {quoted(where)[1:-1]}: {refusal} Nothing was imported.") from None


def _at_fault(game: Ruleset[Any], kind: str, lines: dict[str, str], complaint: str) -> str:
    """The first column that, with those before it, draws the same complaint. If none is needed, one is missing."""
    headings = list(lines)
    for size in range(len(lines) + 1):
        try:
            game.kinds[kind]("\n".join(lines[heading] for heading in headings[:size]))
        except Refusal as refusal:
            if str(refusal) == complaint:
                return headings[size - 1] if size else "stats"
    return "stats"


def write(entries: Iterable[Entry], as_json: bool) -> Upload:
    rows = [{column: getattr(entry, column) for column in _COLUMNS} for entry in entries]
    if as_json:
        return documents.write("tribunal", "library", {"entries": rows})
    return documents.packed("library.csv", spreadsheets.write([_COLUMNS, *(row.values() for row in rows)]))
