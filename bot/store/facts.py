"""Facts about the database itself, or about the bot that uses it."""

from bot.store.database import Database


class Facts:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def get(self, name: str) -> str:
        row = await self._db.row("SELECT value FROM facts WHERE name = ?", name)
        return str(row[0]) if row else ""

    async def set(self, name: str, value: str) -> None:
        await self._db.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, value)
