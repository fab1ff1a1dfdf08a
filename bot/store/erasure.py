"""Taking data out for good: a user's, a server's, and what has merely grown old."""

import re
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from bot.cards import Card
from bot.model.journal import Entry
from bot.store.database import Database, Write
from bot.store.journal import decoded

BLANK = "Removed at a user’s request"


class Erasure:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def guilds(self) -> list[tuple[int, int | None]]:
        """Every server with any data, and when the bot was removed from it."""
        return await self._db.rows("SELECT guild, removed_at FROM servers")

    async def mark_removed(self, guilds: Iterable[int], at: int | None) -> None:
        write = Write()
        for guild in guilds:
            write.add(
                "UPDATE servers SET removed_at = ? WHERE guild = ? AND (removed_at IS NULL) != (?1 IS NULL)", at, guild
            )
        if write.steps:
            await self._db.commit(write)

    async def campaigns(self, guild: int) -> list[int]:
        return [key for (key,) in await self._db.rows("SELECT id FROM campaigns WHERE guild = ?", guild)]

    def server(self, write: Write, guild: int) -> None:
        write.add("DELETE FROM journal WHERE campaign IN (SELECT id FROM campaigns WHERE guild = ?)", guild)
        write.add("DELETE FROM journal WHERE seq IS NULL AND guild = ?", guild)
        for table in ("campaigns", "sheets", "library", "macros", "outbox", "servers"):
            write.add(f"DELETE FROM {table} WHERE guild = ?", guild)

    async def asides(self, before_id: int) -> None:
        await self._db.run("DELETE FROM journal WHERE seq IS NULL AND id < ?", before_id)

    async def holding(self, campaign: int, user: int, actors: set[int]) -> list[Entry]:
        """Entries that are this user's, mention them, or touch their characters."""
        found: dict[int, Entry] = {}
        for number in (user, *actors):
            sql = "SELECT state, body FROM journal WHERE campaign = ? AND seq IS NOT NULL AND instr(body, ?)"
            for state, body in await self._db.rows(sql, campaign, str(number)):
                entry = decoded(state, body)
                if actors.intersection(entry.about) or re.search(rf"(?<!\d){user}(?!\d)", body):
                    found[entry.id] = entry
        return list(found.values())

    def blank(self, write: Write, campaign: int, entries: Iterable[Entry], through: int) -> None:
        """Undo cannot reach `through` any more, so earlier values go too, as do lists that may quote the entries."""
        write.add("DELETE FROM journal WHERE campaign = ? AND seq IS NULL", campaign)
        seal = "UPDATE journal SET state = 'sealed', before = NULL WHERE campaign = ? AND seq <= ? AND state = 'done'"
        write.add(seal, campaign, through)
        for entry in entries:
            bare = replace(entry, user=0, user_name="", command="", card=Card(BLANK), dice=(), about=(), people=())
            body = msgspec.json.encode(bare).decode()
            write.add("UPDATE journal SET state = 'sealed', body = ?, before = NULL WHERE id = ?", body, entry.id)

    def belongings(self, write: Write, guild: int, user: int) -> None:
        for table, column in (
            ("sheets", "owner"),
            ("library", "owner"),
            ("macros", "user"),
            ("dice_channel_choices", "user"),
        ):
            write.add(f"DELETE FROM {table} WHERE guild = ? AND {column} = ?", guild, user)

    def asides_of(self, write: Write, user: int, guild: int | None) -> None:
        sql = "DELETE FROM journal WHERE seq IS NULL AND guild = ifnull(?, guild) AND instr(body, ?)"
        write.add(sql, guild, str(user))

    async def flush(self) -> None:
        """What was deleted lingers in the write-ahead log until it is emptied."""
        await self._db.rows("PRAGMA wal_checkpoint(TRUNCATE)")
