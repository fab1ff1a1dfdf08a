"""Which of Discord's shards a file holds. It may give some up, and can never take on others."""

import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from math import gcd
from pathlib import Path

from bot.settings import HostSettings
from bot.store import files
from rules.errors import Refusal

# How many there are, and which.
Shards = tuple[int, list[int]]
ALL: Shards = (1, [0])


def held(path: Path) -> Shards:
    with files.reading(path) as db:
        row = db.execute("SELECT value FROM facts WHERE name = 'shards'").fetchone()
    count, ids = json.loads(row[0]) if row else ALL
    return count, ids


def wanted(host: HostSettings) -> Shards:
    whole = not host.shard_ids or len(host.shard_ids) == host.shard_count
    return ALL if whole else (host.shard_count or 1, list(host.shard_ids or ()))


def check(host: HostSettings) -> None:
    """A server is on shard `n % count`. No `n` that is wanted may be one that is not held."""
    (count, ids), (new_count, new_ids) = held(host.db), wanted(host)
    common = gcd(count, new_count)
    missing = {shard % common for shard in set(range(count)) - set(ids)}
    if any(shard % common in missing for shard in new_ids):
        numbers = ",".join(map(str, ids))
        raise Refusal(
            f"{host.db} holds only shards {numbers} of {count}, and cannot take on others. "
            f"Set TRIBUNAL_SHARD_COUNT={count} and TRIBUNAL_SHARD_IDS={numbers}, or use the file that holds them."
        )


def claim(host: HostSettings) -> None:
    check(host)
    if wanted(host) != held(host.db):
        # The way back, if the setting was a mistake.
        files.backup(host.db, host.backup_dir / f"{host.db.stem}-before-split-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.db")
        with closing(sqlite3.connect(host.db)) as db, db:
            db.execute("INSERT OR REPLACE INTO facts VALUES ('shards', ?)", (json.dumps(wanted(host)),))
