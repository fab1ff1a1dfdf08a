"""The host's settings, from the environment or `.env`."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from dotenv import dotenv_values
from platformdirs import user_data_path

from rules.errors import Refusal

_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


@dataclass(frozen=True)
class HostSettings:
    db: Path
    backup_dir: Path
    token: str = field(default="", repr=False)
    log_level: str = "INFO"
    rate_limit: int = 120
    dev_guild: int | None = None
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    shared_dir: Path | None = None
    # From the command line: register the commands even if they seem not to have changed.
    register: bool = False

    @classmethod
    def load(cls) -> Self:
        """The environment wins over `.env` in the working folder."""
        try:
            return cls.read({**dotenv_values(".env", encoding="utf-8-sig"), **os.environ})
        except UnicodeDecodeError:
            raise Refusal(".env is not UTF-8 text. Save it again as UTF-8.") from None

    @classmethod
    def read(cls, values: Mapping[str, str | None]) -> Self:
        def text(name: str) -> str:
            return (values.get(name) or "").strip()

        def number(name: str, typed: str | None = None) -> int | None:
            typed = text(name) if typed is None else typed
            if typed and not typed.isdecimal():
                raise Refusal(f"{name} takes whole numbers, not {typed!r}. See .env.example.")
            return int(typed) if typed else None

        db = Path(text("TRIBUNAL_DB") or user_data_path("tribunal", appauthor=False) / "tribunal.db").expanduser()
        level = text("TRIBUNAL_LOG_LEVEL").upper() or "INFO"
        if level not in _LEVELS:
            raise Refusal(f"TRIBUNAL_LOG_LEVEL is one of {', '.join(_LEVELS)}, not {level!r}.")
        count, rate = number("TRIBUNAL_SHARD_COUNT"), number("TRIBUNAL_RATE_LIMIT")
        ids = {number("TRIBUNAL_SHARD_IDS", part) or 0 for part in text("TRIBUNAL_SHARD_IDS").replace(",", " ").split()}
        if count == 0 or (ids and max(ids) >= (count or 0)):
            raise Refusal("TRIBUNAL_SHARD_COUNT must be set above every number in TRIBUNAL_SHARD_IDS, and above 0.")
        return cls(
            db=db,
            backup_dir=Path(text("TRIBUNAL_BACKUP_DIR") or db.parent / "backups").expanduser(),
            token=text("DISCORD_TOKEN").removeprefix("Bot "),
            log_level=level,
            rate_limit=cls.rate_limit if rate is None else rate,
            dev_guild=number("TRIBUNAL_DEV_GUILD"),
            shard_count=count,
            shard_ids=tuple(sorted(ids)) or None,
            shared_dir=Path(shared).expanduser() if (shared := text("TRIBUNAL_SHARED_DIR")) else None,
        )

    def serves(self, guild: int) -> bool:
        return not self.shard_ids or (guild >> 22) % (self.shard_count or 1) in self.shard_ids
