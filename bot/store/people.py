"""Display names, so that a card can name a GM or a player without mentioning them."""

from bot.store.cache import Cache
from bot.store.database import Database, Write


class People:
    def __init__(self, db: Database) -> None:
        self._db = db
        # By server and user. Empty if they have never played there.
        self.names = Cache(self._load, 20_000)

    async def _load(self, key: tuple[int, int]) -> str:
        row = await self._db.row("SELECT name FROM people WHERE guild = ? AND user = ?", *key)
        return str(row[0]) if row else ""

    async def remember(self, write: Write, guild: int, user: int, name: str) -> None:
        if name and name != await self.names.get((guild, user)):
            write.add("INSERT OR REPLACE INTO people VALUES (?, ?, ?)", guild, user, name)
            write.then(lambda: self.names.put((guild, user), name))
