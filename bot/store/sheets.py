"""Character sheets, which belong to a user on a server."""

from bot.model.campaign import Sheet
from bot.store.cache import Cache
from bot.store.database import Database, Write
from rules.names import fold

_SELECT = "SELECT id, guild, owner, game, name, stats, version, ifnull(picture, '') FROM sheets"


class Sheets:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.by_id = Cache(self._load, 15_000)

    async def _load(self, sheet: int) -> Sheet | None:
        row = await self._db.row(f"{_SELECT} WHERE id = ?", sheet)
        return Sheet(*row) if row else None

    async def of_user(self, guild: int, user: int) -> list[Sheet]:
        rows = await self._db.rows(f"{_SELECT} WHERE guild = ? AND owner = ? ORDER BY key", guild, user)
        return [Sheet(*row) for row in rows]

    def save(self, write: Write, old: Sheet | None, new: Sheet | None) -> None:
        if old and new:
            values = new.name, fold(new.name), new.stats, new.picture or None, old.version + 1, new.id
            write.add("UPDATE sheets SET name = ?, key = ?, stats = ?, picture = ?, version = ? WHERE id = ?", *values)
        elif new:
            row = new.id, new.guild, new.owner, new.game, new.name, new.stats, new.version, fold(new.name)
            write.add("INSERT INTO sheets VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", *row, new.picture or None)
            write.add("INSERT OR IGNORE INTO servers (guild) VALUES (?)", new.guild)
        elif old:
            write.add("DELETE FROM sheets WHERE id = ?", old.id)
        if sheet := old or new:
            write.then(lambda: self.by_id.drop(sheet.id))
