"""Taking data out for good: a user's, a server's, and what has merely grown old."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from bot.cards import Card
from bot.model.campaign import KEYS, State
from bot.model.journal import Entry
from bot.store.database import Database, Write
from bot.store.journal import decoded

T = TypeVar("T", bound=msgspec.Struct)

# For a server that has gone, and for cards that are outside any log.
KEPT_DAYS = 30
BLANK = "Removed at a user’s request"


class Erasure:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def guilds(self) -> list[tuple[int, int | None]]:
        """Every server with any data, and when the bot was removed from it."""
        return await self._db.rows("SELECT guild, removed_at FROM servers")

    async def guilds_of(self, user: int) -> set[int]:
        sql = """SELECT guild FROM members JOIN campaigns ON id = campaign WHERE user = ?1
                 UNION SELECT guild FROM sheets WHERE owner = ?1"""
        return {guild for (guild,) in await self._db.rows(sql, user)}

    async def campaigns(self, guild: int) -> list[int]:
        return [key for (key,) in await self._db.rows("SELECT id FROM campaigns WHERE guild = ?", guild)]

    def server(self, write: Write, guild: int) -> None:
        write.add("DELETE FROM journal WHERE campaign IN (SELECT id FROM campaigns WHERE guild = ?)", guild)
        write.add("DELETE FROM journal WHERE seq IS NULL AND guild = ?", guild)
        for table in ("campaigns", "sheets", "library", "macros", "people", "pictures", "outbox", "servers"):
            write.add(f"DELETE FROM {table} WHERE guild = ?", guild)

    async def asides(self, before_id: int) -> None:
        await self._db.run("DELETE FROM journal WHERE seq IS NULL AND id < ?", before_id)

    async def uploads(self, before_id: int) -> None:
        await self._db.run("DELETE FROM uploads WHERE entry < ?", before_id)

    async def holding(self, campaign: int, user: int, mark: str, actors: set[int]) -> list[Entry]:
        """Entries that are this user's, mention them, bear their mark, or touch their characters."""
        found: dict[int, Entry] = {}
        for sought in (user, mark, *actors):
            sql = "SELECT state, body FROM journal WHERE campaign = ? AND seq IS NOT NULL AND instr(body, ?)"
            for state, body in await self._db.rows(sql, campaign, str(sought)):
                entry = decoded(state, body)
                if actors.intersection(entry.about) or mark in entry.marks or re.search(rf"(?<!\d){user}(?!\d)", body):
                    found[entry.id] = entry
        return list(found.values())

    async def untraced(self, guild: int) -> list[int]:
        """Campaigns with an imported action or seat that is nobody's, and bears no mark."""
        sql = """SELECT id FROM campaigns WHERE guild = ? AND (
                     EXISTS (SELECT 1 FROM journal WHERE campaign = campaigns.id AND journal.id < ?
                             AND json_extract(body, '$.user') = 0 AND json_extract(body, '$.user_name') != ''
                             AND ifnull(json_extract(body, '$.marks[0]'), '') = '')
                     OR EXISTS (SELECT 1 FROM records WHERE campaign = campaigns.id AND json_extract(body, '$.seat')
                                AND json_extract(body, '$.owner') IS NULL
                                AND json_extract(body, '$.former_owner') IS NULL))"""
        return [key for (key,) in await self._db.rows(sql, guild, KEYS)]

    def blank(self, write: Write, campaign: int, entries: Iterable[Entry], through: int) -> None:
        """Undo cannot reach `through` any more, so earlier values go too, as do lists that may quote the entries."""
        write.add("DELETE FROM journal WHERE campaign = ? AND seq IS NULL", campaign)
        seal = "UPDATE journal SET state = 'sealed', before = NULL WHERE campaign = ? AND seq <= ? AND state = 'done'"
        write.add(seal, campaign, through)
        for entry in entries:
            bare = replace(entry, user=0, user_name="", command="", card=Card(BLANK), dice=(), about=(), people=())
            body = msgspec.json.encode(replace(bare, marks=())).decode()
            write.add("UPDATE journal SET state = 'sealed', body = ?, before = NULL WHERE id = ?", body, entry.id)

    async def redact(self, write: Write, state: State, names: Sequence[str]) -> None:
        """Takes characters' names out of the cards that only mention them, such as a list of who is yet to roll."""
        words = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")
        for name in names:
            stored = msgspec.json.encode(name).decode()[1:-1]
            write.add(
                "DELETE FROM journal WHERE seq IS NULL AND guild = ? AND instr(body, ?)", state.home.guild, stored
            )
            sql = "SELECT state, body FROM journal WHERE campaign = ? AND seq IS NOT NULL AND instr(body, ?)"
            for row in await self._db.rows(sql, state.id, stored):
                entry = decoded(*row)
                body = msgspec.json.encode(replace(entry, card=_without(words, entry.card))).decode()
                write.add("UPDATE journal SET body = ? WHERE id = ?", body, entry.id)

    def belongings(self, write: Write, guild: int, user: int) -> None:
        for table, column in (
            ("sheets", "owner"),
            ("library", "owner"),
            ("macros", "user"),
            ("people", "user"),
            ("dice_channel_choices", "user"),
        ):
            write.add(f"DELETE FROM {table} WHERE guild = ? AND {column} = ?", guild, user)

    def asides_of(self, write: Write, user: int, guild: int | None) -> None:
        sql = "DELETE FROM journal WHERE seq IS NULL AND guild = ifnull(?, guild) AND instr(body, ?)"
        write.add(sql, guild, str(user))

    async def flush(self) -> None:
        """What was deleted lingers in the write-ahead log until it is emptied."""
        await self._db.rows("PRAGMA wal_checkpoint(TRUNCATE)")


def _without(names: re.Pattern[str], card: Card) -> Card:
    """With nothing to click, since a button holds names too."""

    def redacted(value: T, *fields: str) -> T:
        return replace(value, **{field: names.sub("someone", getattr(value, field)) for field in fields})

    lines = [redacted(line, "text", "otherwise", "for_gms") for line in card.lines]
    outcome = [fact for fact in card.outcome if not names.search(repr(fact))]
    bare = replace(card, lines=lines, outcome=outcome, buttons=[], menus=[], question=None)
    return redacted(bare, "title", "stub", "title_for_gms")
