"""The record of play, for people and for spreadsheets. It is given only what its reader may see."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.cards import Upload
from bot.model.journal import Entry
from bot.model.pages import escape, unmarked
from bot.model.secrecy import Sight
from bot.transfer import documents, spreadsheets

# An entry, what the reader may see of it, and `undone`, `erased` or nothing.
Seen = tuple[Entry, Sight, str]


def _when(entry: Entry) -> str:
    return f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M}"


def _text(text: str) -> str:
    return escape(unmarked(text)).replace("&", "\\&").replace("\n", "  \n")


def write(name: str, log: Sequence[Seen]) -> tuple[Upload, Upload]:
    record = [f"# {_text(name)}"]
    rolls: list[Sequence[object]] = [
        ("action", "time (UTC)", "who", "command", "card", "sides", "face", "entered", "mark")
    ]
    for entry, seen, mark in log:
        record.append(f"### {entry.seq}. {_text(seen.title)}{f' ({mark})' if mark else ''}")
        record.append(
            "  \n".join(
                [
                    f"*{_text(entry.user_name) or 'Someone'}, {_when(entry)} UTC*",
                    *(_text(line.text) for line in seen.lines),
                ]
            )
        )
        start = entry.seq, _when(entry), entry.user_name, entry.command, unmarked(seen.title)
        rolls += [(*start, die.sides, die.face, "yes" if die.entered else "no", mark) for die in seen.dice]
    return (
        documents.packed(documents.file_name(name, "-log.md"), "\n\n".join(record).encode() + b"\n"),
        documents.packed(documents.file_name(name, "-rolls.csv"), spreadsheets.write(rolls)),
    )
