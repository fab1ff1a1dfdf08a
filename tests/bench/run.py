"""`make bench`: the real process against the loopback fake. docs/performance.md has the method and the figures."""

import asyncio
import itertools
import json
import random
import re
import sqlite3
import sys
import time
from contextlib import AsyncExitStack, closing, suppress
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bot.practice.table import scene
from bot.ui.errors import FAILED, REFUSED
from tests.process.fake import ANN, GM, GUILD, TABLE, Fake, text_of
from tests.process.host import ROOT, Host

ROLL = "/roll expression:1d20+5"


def check_log(host):
    """A bot that is failing may well be fast."""
    # The gateway's warnings are let pass: on loopback, a heartbeat's answer can beat its timestamp.
    assert not re.search(r" ERROR | WARNING (?!discord\.gateway)", host.log), host.log[:2_000]


class Refused(Exception):
    """A refusal is quick, so timing one would flatter the bot."""


def check_reply(line, message):
    if text_of(message).startswith((REFUSED, FAILED)):
        raise Refused(line, text_of(message))


async def started(exits, folder, **how):
    fake = await exits.enter_async_context(Fake(remember=False))
    host = await exits.enter_async_context(Host(fake, folder, **how))
    exits.callback(check_log, host)
    await host.start()
    # The first round of upkeep, with its backup, is not what is being measured.
    await asyncio.sleep(3)
    return host


async def do(host, line, place, who=GM, guild=GUILD):
    check_reply(line, await (await host.fake.type(line, who, place, guild)).reply)


async def timed(host, line, place, who=GM, guild=GUILD, **how):
    start = time.perf_counter()
    answer = await (await host.fake.type(line, who, place, guild, **how)).acked
    taken = time.perf_counter() - start
    check_reply(line, answer.get("data") or {})
    return taken * 1_000


async def rate(host, lines, places, each=60):
    """Commands a second, with one in flight in each place."""

    async def play(place):
        for _ in range(each):
            await do(host, next(lines), place)

    start = time.perf_counter()
    await asyncio.gather(*map(play, places))
    return each * len(places) / (time.perf_counter() - start)


async def alternately(times, *measures):
    """The median of each, taken in turn so that a busy machine slows them alike."""
    rounds = [[await measure() for measure in measures] for _ in range(times)]
    return [median(column) for column in zip(*rounds, strict=True)]


async def fight(host, place, size):
    await do(host, "/campaign start game:drokk", place)
    await do(host, "/sheet create name:Kade outline:street judge", place, who=ANN + place)
    await do(host, f"/npc add name:Perp count:{size - 1} stats:Dex 3, Str 99, BA 1", place)
    await do(host, "/combat start", place)


def attacks(size):
    """Every one hits and wounds, so that the tracker has something to show."""
    targets = random.Random(0)
    return (
        f"/combat attack character:Kade target:Perp {targets.randint(1, size - 1)} dice:9" for _ in itertools.count()
    )


def say(measure, figure, met):
    print(f"{'ok  ' if met else 'MISS'} {measure}: {figure}", flush=True)


async def against_idle(exits, folder):
    idle = await started(exits, folder / "idle", script=Path(__file__).with_name("idle_bot.py"))
    host = await started(exits, folder / "bot")
    places, rolls, shots = range(TABLE + 100, TABLE + 150), itertools.repeat(ROLL), attacks(20)
    for place in places:
        await fight(host, place, 20)
    base, roll, attack = await alternately(
        15, lambda: rate(idle, rolls, places), lambda: rate(host, rolls, places), lambda: rate(host, shots, places)
    )
    say("/roll, 50 campaigns at once", f"{roll:,.0f}/s against {base:,.0f}/s = {roll / base:.2f}", roll / base >= 0.5)
    say("/combat attack, 50 fights of 20", f"{attack:,.0f}/s = {attack / base:.2f}", attack / base >= 0.3)
    await asyncio.sleep(2)
    base, roll = await alternately(2_000, lambda: timed(idle, ROLL, places[0]), lambda: timed(host, ROLL, places[0]))
    say("/roll, one at a time, median", f"{roll:.2f} ms against {base:.2f} ms = {roll / base:.1f}", roll / base <= 5)

    for place, size in ((TABLE + 200, 20), (TABLE + 201, 200)):
        await fight(host, place, size)
    few, many = attacks(20), attacks(200)
    small, large = await alternately(
        400, lambda: timed(host, next(few), TABLE + 200), lambda: timed(host, next(many), TABLE + 201)
    )
    say(
        "An attack in a fight of 200 against 20",
        f"{large:.2f} ms against {small:.2f} ms = {large / small:.2f}",
        large / small <= 3,
    )


async def every_command(exits, folder):
    """Each typed line of the written evenings, then what they leave out, then autocomplete for every option."""
    host, times = await started(exits, folder / "mix"), []
    evenings = [path.read_text(encoding="utf-8") for path in sorted((ROOT / "tests/evenings").glob("*.txt"))]
    extras = [
        "/help",
        "/rules topic:damage",
        "/library list",
        "/log show",
        "/log export",
        "/campaign export",
        "/odds dice expression:4d6kh3",
        "/privacy export",
    ]
    for place, evening in enumerate(evenings * 5 + [scene("drokk")], TABLE + 10):
        typed = re.findall(r"^(\w+): (/.*)", evening, re.MULTILINE) + [("gm", line) for line in extras]
        people = {who: GM if who == "gm" else ANN + place * 10 + at for at, who in enumerate(dict(typed))}
        for who, line in typed:
            if " user:" not in line and " file:" not in line:
                # Some lines are meant to be refused, and some follow from a click or from scripted dice.
                with suppress(Refused):
                    times.append((await timed(host, line, place, people[who]), " ".join(line.split()[:2])))
        for root in host.fake.commands.values():
            for leaf in [each for each in root["options"] if each["type"] == 1] or [root]:
                name = root["name"] if leaf is root else f"{root['name']} {leaf['name']}"
                for option in leaf["options"] if place < TABLE + 10 + len(evenings) else ():
                    if option.get("autocomplete"):
                        times.append(
                            (
                                await timed(host, f"/{name} {option['name']}:e", place, suggest=True),
                                f"/{name} {option['name']}",
                            )
                        )
    p99, (worst, which) = quantiles([ms for ms, _ in times], n=100)[98], max(times)
    say(
        f"Any command or autocomplete, p99 of {len(times):,}",
        f"{p99:.1f} ms (slowest {worst:.0f} ms, {which})",
        p99 < 50,
    )


async def populated(exits, folder, campaigns):
    """One real campaign with a hundred actions, copied in SQL: ten to a server, their entries interleaved."""
    host = await started(exits, folder / str(campaigns))
    await do(host, "/campaign start game:drokk", TABLE)
    await do(host, "/sheet create name:Kade outline:street judge", TABLE, who=ANN)
    await do(host, "/npc add name:Perp count:5 stats:Dex 3, Str 99", TABLE)
    for line in itertools.islice(itertools.chain.from_iterable(zip(itertools.repeat(ROLL), attacks(6))), 97):
        await do(host, line, TABLE)
    await host.stop()
    with closing(sqlite3.connect(host.db)) as db:
        db.executescript(f"""
            PRAGMA synchronous=OFF; BEGIN;
            CREATE TEMP TABLE n AS WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < {campaigns})
                SELECT n, {GUILD} + 1 + n / 10 AS g FROM c;
            CREATE TEMP TABLE model AS SELECT * FROM journal ORDER BY seq;
            INSERT INTO servers (guild) SELECT DISTINCT g FROM n;
            INSERT INTO campaigns SELECT n, g, {TABLE} + n, NULL, 0, 'drokk', NULL FROM n;
            INSERT INTO sheets SELECT n, g, {ANN} + n, game, name, stats, 1, key FROM n, sheets;
            INSERT INTO records SELECT n, tag, id, json_replace(body, '$.sheet', n, '$.owner', {ANN} + n) FROM n, records;
            INSERT INTO journal SELECT seq * 100000 + n, g, n, seq, state, body, before FROM model CROSS JOIN n;
            COMMIT;""")
    await host.start()
    await asyncio.sleep(3)
    return host


def mixed(campaigns, chance):
    n = chance.randint(1, campaigns)
    line = chance.choice(
        [ROLL, f"/combat attack character:Kade target:Perp {chance.randint(1, 5)} dice:{chance.choice([1, 1, 9])}"]
    )
    return line, TABLE + n, GM, GUILD + 1 + n // 10


def megabytes(host):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{host.process.pid}/status").read_text())[1]) * 1_024 / 1e6


async def at_scale(exits, folder):
    small, large = [await populated(exits, folder, campaigns) for campaigns in (1_000, 10_000)]
    chance = random.Random(0)

    async def play(host, campaigns):
        for _ in range(400):
            await do(host, *mixed(campaigns, chance))

    sizes = []
    for _ in range(5):
        await asyncio.gather(*(play(large, 10_000) for _ in range(50)))
        sizes.append(round(megabytes(large)))
    say(
        "Memory after each 20,000 of 100,000 commands",
        f"{json.dumps(sizes)} MB",
        sizes[-1] < 150 and sizes[-1] <= sizes[2] * 1.05,
    )
    await asyncio.gather(*(play(small, 1_000) for _ in range(25)))

    few, many = await alternately(
        7_000, lambda: timed(small, *mixed(1_000, chance)), lambda: timed(large, *mixed(10_000, chance))
    )
    entries = large.rows("SELECT count(*) FROM journal")[0][0]
    say(
        f"10,000 campaigns and {entries:,} entries against a tenth",
        f"{many:.2f} ms against {few:.2f} ms = {many / few:.2f}",
        many / few <= 1.25,
    )


async def main(wanted):
    for part in (against_idle, every_command, at_scale):
        if not wanted or part.__name__ in wanted:
            # Beside the project rather than in /tmp, which may be memory and make every commit free.
            with TemporaryDirectory(dir=ROOT, prefix=".bench-") as folder:
                async with AsyncExitStack() as exits:
                    await part(exits, Path(folder))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
