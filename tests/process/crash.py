"""`kill -9` at random moments under load. `make crash` does it 200 times; the tests, a few."""

import asyncio
import contextlib
import itertools
import json
import random
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.process.fake import DICE, GM, TABLE, Fake, text_of, until
from tests.process.host import Host

PLACES = range(TABLE, TABLE + 4)


async def load(fake, place, labels, sent, chance):
    while True:
        # Each writes the journal and something else: the outbox, a record, or a record and a sheet.
        label = next(labels)
        lines = f"/roll expression:d6 label:n{label}n", "/gm clock advance:1s", f"/sheet set stats:Kit: item{label}"
        sent.append(interaction := await fake.type(chance.choice(lines), GM, place))
        await asyncio.shield(interaction.reply)


def check(host, sent):
    assert host.rows("PRAGMA integrity_check") == [("ok",)]
    assert host.rows("PRAGMA foreign_key_check") == []
    stored = {key for (key,) in host.rows("SELECT id FROM journal")}
    assert {each.id for each in sent if each.reply.done()} <= stored, "an acknowledged action was lost"
    for (campaign,) in host.rows("SELECT id FROM campaigns"):
        log = host.rows(
            "SELECT seq, json_extract(body, '$.command') FROM journal WHERE campaign = ? AND seq ORDER BY seq", campaign
        )
        assert [seq for seq, _ in log] == list(range(1, len(log) + 1))
        rows = host.rows("SELECT tag, body FROM records WHERE campaign = ?", campaign)
        records = {tag: json.loads(body) for tag, body in rows}
        assert records.get("clock", {}).get("now", 0) == sum(command == "gm clock" for _, command in log)
        seat = records["drokk.character"]
        [(stats, version)] = host.rows("SELECT stats, version FROM sheets WHERE id = ?", seat["sheet"])
        assert json.loads(stats) == seat["stats"]
        assert version == 1 + sum(command == "sheet set" for _, command in log)


def check_copies(host, fake):
    copies = re.findall(r"rolls n(\d+)n", "\n".join(map(text_of, fake.messages[DICE].values())))
    rolls = host.rows("SELECT campaign, body FROM journal WHERE json_extract(body, '$.command') = 'roll' ORDER BY seq")
    rolled = [(campaign, re.search(r"rolls n(\d+)n", body)[1]) for campaign, body in rolls]
    assert sorted(copies) == sorted(label for _, label in rolled), "a roll was not copied exactly once"
    for campaign in {campaign for campaign, _ in rolled}:
        theirs = dict.fromkeys(label for owner, label in rolled if owner == campaign)
        assert [label for label in copies if label in theirs] == list(theirs), "copies are out of order"
    return len(copies)


async def survive(folder, kills, seed=0):
    """Returns how many actions were acknowledged, and how many rolls were copied."""
    chance, labels, sent = random.Random(seed), itertools.count(), []
    async with Fake() as fake, Host(fake, folder) as host:
        await host.start()
        await fake.do(f"/server dice-channel channel:{DICE}")
        for place in PLACES:
            await fake.do("/campaign start game:drokk", GM, place)
            await fake.do(f"/sheet create name:Judge {place}", GM, place)
        for _ in range(kills):
            start = len(sent)
            loads = [asyncio.create_task(load(fake, place, labels, sent, chance)) for place in [*PLACES, *PLACES]]
            await until(lambda start=start: len(sent) > start + 10)
            await asyncio.sleep(chance.uniform(0, 0.25))
            await host.kill()
            for task in loads:
                task.cancel()
                with contextlib.suppress(asyncio.CancelledError, ConnectionError):
                    await task
            check(host, sent)
            await host.start()
        await until(lambda: not host.rows("SELECT 1 FROM outbox"), 120)
        assert " ERROR " not in host.log, host.log
        return sum(each.reply.done() for each in sent), check_copies(host, fake)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        acknowledged, copied = asyncio.run(survive(Path(scratch), int(sys.argv[1]), random.randrange(2**32)))
    print(f"{sys.argv[1]} kills: {acknowledged:,} acknowledged actions kept; {copied:,} rolls each copied once")
