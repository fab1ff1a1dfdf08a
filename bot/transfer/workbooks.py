"""Excel's and LibreOffice's workbooks.

The library lays out every cell up to the last that is filled, so a tiny file can ask for more memory than there is,
which ends the process. So it runs in one of its own.
"""

import io
import subprocess
import sys
import zipfile
from importlib.resources import as_file, files

import msgspec

from bot.cards import Upload
from rules import limits
from rules.errors import Refusal

_UNREADABLE, _SECONDS = 4, 20


def is_workbook(file: Upload) -> bool:
    if file.data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(
            f"{file.name} is an old Excel file, or has a password. Save it as .xlsx with none, and send that."
        )
    return file.data.startswith(b"PK\x03\x04")


def read(file: Upload) -> dict[str, list[list[str]]]:
    """Each sheet's values, by its name."""
    unreadable = Refusal(f"I cannot read {file.name} as a workbook. Save it as .xlsx, .ods or CSV, and send that.")
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(file.data)).infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise unreadable from None
    if unpacked > limits.UNPACKED:
        raise Refusal(f"{file.name} unpacks to over the limit of {limits.UNPACKED // 2**20} MiB. Send a smaller file.")
    with as_file(files("bot.transfer").joinpath("workbook_process.py")) as script:
        command = [sys.executable, "-P", str(script), str(limits.CELLS)]
        try:
            done = subprocess.run(command, input=file.data, capture_output=True, timeout=_SECONDS)
        except subprocess.TimeoutExpired:
            raise unreadable from None
    if done.returncode == _UNREADABLE:
        raise unreadable
    if done.returncode:
        raise Refusal(
            f"{file.name} is over the limit of {limits.CELLS:,} cells, up to its last that is filled. Shorten it."
        )
    return msgspec.json.decode(done.stdout, type=dict[str, list[list[str]]])
