"""CSV, as spreadsheets really save it and safely open it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from rules.errors import Refusal, quoted
from rules.names import fold

# A row's number, and its cells by heading.
Row = tuple[int, dict[str, str]]

_FORMULA = re.compile(r"'*\s*[=+\-@]")
_TITLE_ROWS = 20


def write(rows: Iterable[Iterable[object]]) -> bytes:
    """The byte-order mark is how Excel knows that it is UTF-8."""
    out = io.StringIO()
    csv.writer(out).writerows([f"'{cell}" if _FORMULA.match(str(cell)) else cell for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def read(text: str) -> Iterator[Row]:
    """The header is the first row with a `name` column, and the separator is whichever gives it most columns."""
    number = 0
    try:
        _, start, separator = max(_headers(text), key=lambda found: (found[0], -found[1]), default=(0, 0, ""))
        if not separator:
            raise Refusal("I found no header. One of the first rows must name the columns, such as: name, kind, stats.")
        rows = enumerate(_reader(text, separator, strict=True), 1)
        number, header = next(islice(rows, start, None))
        header = [cell.strip() for cell in header]
        for at, heading in enumerate(header):
            if heading and fold(heading) in map(fold, header[:at]):
                raise Refusal(f"Row {number} has the column {quoted(heading)} twice. Remove one.")
        for number, row in rows:
            cells = [cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell.strip() for cell in row]
            for at, cell in enumerate(cells):
                if cell and not "".join(header[at : at + 1]):
                    raise Refusal(
                        f"Row {number}, column {at + 1}: {quoted(cell)} has no heading. "
                        f"Give it one, or put quotes round a cell that holds a {separator!r}."
                    )
            if any(cells) and list(map(fold, cells)) != list(map(fold, header)):
                yield number, {heading: cell for heading, cell in zip(header, cells, strict=False) if cell}
    except csv.Error:
        raise Refusal(
            f"I cannot read that as CSV after row {number}. Check that its quotes are closed, or save it again."
        ) from None


def _reader(text: str, separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict)


def _headers(text: str) -> Iterator[tuple[int, int, str]]:
    for separator in ",;\t|":
        for at, row in enumerate(islice(_reader(text[:100_000], separator), _TITLE_ROWS)):
            if any(fold(cell[:20]) == "name" for cell in row):
                yield sum(bool(cell.strip()) for cell in row), at, separator
