"""Reads a workbook from standard input, and writes each sheet's values as JSON. `workbooks.py` says why it is apart."""

import io
import json
import sys

from python_calamine import CalamineWorkbook

# Any other failure is taken for running out of memory.
TOO_LARGE, UNREADABLE = 3, 4
_MEMORY = 256 * 2**20


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 9):.15g}"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def main(most: int) -> int:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            last_row, last_column = sheet.end or (-1, -1)
            if (most := most - (last_row + 1) * (last_column + 1)) < 0:
                return TOO_LARGE
            # From the first row and column, so that a fault is blamed on the right ones.
            sheets[name] = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    except Exception as error:
        # The library has a far higher limit of its own, and no class for it.
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    json.dump(sheets, sys.stdout)
    return 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
