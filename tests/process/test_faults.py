"""Whatever fails, play goes on, or the user hears what happened and whether the action counted."""

import asyncio
import json
import random
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.process.fake import ANN, DICE, GM, GUILD, TABLE, Fault, text_of, until

CALLBACK = r"POST /interactions/.*"
EPHEMERAL = 64


def clock(host):
    return sum(json.loads(body)["now"] for (body,) in host.rows("SELECT body FROM records WHERE tag = 'clock'"))


def posted(fake, place, words):
    return [message for message in fake.messages[place].values() if words in text_of(message)]


async def test_fifty_racers_equal_a_serial_order(host, fake):
    await host.start()
    raced, serial = TABLE, TABLE + 1
    for place in (raced, serial):
        await fake.do("/campaign start game:drokk", GM, place)
        await fake.do("/npc add name:Perp count:3 stats:Str 30, Dex 3, Gun 4", GM, place)
        await fake.do("/combat start dice:9 5 1", GM, place)
    shots = [f"/combat attack character:Perp {a} target:Perp {a % 3 + 1}" for a in (1, 2, 3)]
    cards = [await fake.do(f"{shot} dice:8", GM, place) for place in (serial, raced) for shot in shots][3:]

    chance, lines, racers = random.Random(1), {}, []
    for number in range(50):
        if number % 5 == 0:
            line, sent = shots[number % 3], await fake.click(cards[number % 3], "Again")
        else:
            line = chance.choice(
                [*shots, "/undo", "/combat next", f"/gm set character:Perp 1 stats:Str {number % 9 + 9}"]
            )
            sent = await fake.type(line)
        lines[sent.id] = line
        racers.append(sent.reply)
    await asyncio.wait_for(asyncio.gather(*racers), 60)

    log = [json.loads(body) for (body,) in host.rows("SELECT body FROM journal WHERE seq ORDER BY seq")]
    applied = [entry for entry in log if entry["id"] in lines]
    assert len(applied) >= 30
    for entry in applied:
        dice = " ".join(str(die[1]) for die in entry.get("dice", ()))
        await fake.do(lines[entry["id"]] + (f" dice:{dice}" if dice else ""), GM, serial)
    state = "SELECT tag, records.id, body FROM records JOIN campaigns ON campaigns.id = campaign WHERE channel = ?"
    assert host.rows(state, raced) == host.rows(state, serial)


async def test_repeats_apply_once(playing, fake):
    sent = await fake.type("/gm clock advance:10s")
    await fake.send(GUILD, "INTERACTION_CREATE", sent.payload)
    await sent.reply
    await playing.kill()
    await playing.start()
    await fake.send(GUILD, "INTERACTION_CREATE", sent.payload)
    card = await fake.do("/roll expression:d6")
    assert clock(playing) == 10

    clicks = [await fake.click(card, "Again") for _ in range(5)]
    replies = [text_of(await click.reply) for click in clicks]
    assert sum(" rolls " in text for text in replies) == 1 and sum("stale" in text for text in replies) == 4


async def test_a_locked_database_says_so_in_time(playing, fake):
    with closing(sqlite3.connect(playing.db, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        # The second waits behind the first, for longer than Discord does, so it must be deferred.
        first, second = [await fake.type("/gm clock advance:10s") for _ in range(2)]
        for sent in (first, second):
            assert "has it locked" in text_of(await sent.reply) and "Nothing was changed" in text_of(await sent.reply)
        assert (await second.acked) == {"type": 5, "data": {"flags": EPHEMERAL}}
    await fake.do("/gm clock advance:1s")
    assert clock(playing) == 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limiting another process's files needs Linux")
async def test_a_full_disk_loses_nothing_and_play_resumes(playing, fake):
    full = playing.db.with_name("tribunal.db-wal").stat().st_size
    resource.prlimit(playing.process.pid, resource.RLIMIT_FSIZE, (full, resource.RLIM_INFINITY))
    reply = await fake.do("/gm clock advance:10s")
    assert "could not use my database" in text_of(reply) and "Nothing was changed" in text_of(reply)
    assert reply["flags"] & EPHEMERAL
    assert "Game clock: 0 seconds" in text_of(await fake.do("/gm clock"))
    resource.prlimit(playing.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await fake.do("/gm clock advance:1s")
    assert clock(playing) == 1


async def test_discord_failing_to_take_a_reply(playing, fake):
    for status in (429, 502):
        fake.faults.append(Fault(CALLBACK, status, times=1))
        assert "Time passes" in text_of(await fake.do("/gm clock advance:1s"))
    assert clock(playing) == 2

    fake.faults.append(Fault(CALLBACK, 404, code=10062, times=2))
    await fake.type("/gm clock advance:1 hour")
    await until(lambda: posted(fake, TABLE, "Time passes: 1 hour"))
    await fake.type("/gm note text:the butler did it")
    await until(lambda: posted(fake, TABLE, "Your /gm note counted"))
    assert clock(playing) == 3_602 and not posted(fake, TABLE, "butler")


async def test_a_dropped_gateway_is_resumed(playing, fake):
    await fake.sockets[0, 1].close(code=4000)
    await until(lambda: fake.connections == 2)
    assert "Kade" in text_of(await fake.do("/sheet show", ANN))


async def test_the_dice_channel_and_tracker_when_discord_refuses(playing, fake):
    copy = f"POST /channels/{DICE}/messages"
    await fake.do(f"/server dice-channel channel:{DICE}")
    fake.faults = [Fault(copy, 429, times=1), Fault(copy, 500, times=1)]
    await fake.do("/roll expression:d6 label:patient")
    await until(lambda: posted(fake, DICE, "patient") and not playing.rows("SELECT 1 FROM outbox"))

    await fake.do("/combat start")
    await until(lambda: playing.rows("SELECT 1 FROM boards") and not playing.rows("SELECT 1 FROM outbox"))
    del fake.messages[TABLE][posted(fake, TABLE, "Fight: phase")[0]["id"]]
    await fake.do("/combat next")
    await until(lambda: posted(fake, TABLE, "Fight: phase"))

    fake.faults, fake.requests = [Fault(r"(POST|PATCH) /channels/.*", 403, code=50013)], []
    for _ in range(6):
        assert " rolls " in text_of(await fake.do("/roll expression:d6"))
        assert "turn" in text_of(await fake.do("/combat next"))
    await until(lambda: not playing.rows("SELECT 1 FROM outbox"))
    assert "refused my last copy" in text_of(await fake.do("/server status"))
    # One copy, one edit, and one try at posting the tracker afresh.
    assert sum("/channels/" in route and not route.startswith("PUT") for route in fake.requests) <= 3

    fake.faults = [Fault(copy, 404, code=10003)]
    await fake.do(f"/server dice-channel channel:{DICE}")
    await fake.do("/roll expression:d6")
    await until(lambda: playing.rows("SELECT dice_channel FROM servers") == [(None,)])
    assert "Dice channel: none" in text_of(await fake.do("/server status"))


async def test_it_starts_even_if_its_commands_cannot_be_registered(playing, fake):
    await playing.stop()
    playing.env["TRIBUNAL_DEV_GUILD"] = str(GUILD)
    fake.faults = [Fault(r"PUT /applications/.*", 503)]
    await playing.start()
    assert "Kade" in text_of(await fake.do("/sheet show", ANN))
    assert "would not register my commands" in playing.log
    playing.log_file.write_text("")


async def test_a_reply_that_lands_is_not_posted_again_when_discord_answers_500(playing, fake):
    fake.faults = [Fault(CALLBACK, 500, times=1, lands=True)]
    await fake.do("/gm clock advance:1 hour")
    await until(lambda: sum("/interactions/" in route for route in fake.requests[-2:]) == 2)
    fake.faults = [Fault(f"POST /channels/{TABLE}/messages", 500, times=1, lands=True)]
    await fake.do("/gm whisper character:Kade text:psst")
    await until(lambda: fake.requests[-1].startswith("DELETE"))
    assert await playing.stop() == 0
    assert len(posted(fake, TABLE, "Time passes")) == len(posted(fake, TABLE, "A whisper")) == 1
    assert not playing.rows("SELECT 1 FROM outbox")


async def test_an_expired_action_that_cannot_be_posted_either_does_not_count(playing, fake):
    fake.faults = [Fault(CALLBACK, 404, code=10062, times=1), Fault(r"POST /channels/.*", 403, code=50013)]
    await fake.type("/gm clock advance:1 hour")
    await until(lambda: playing.rows("SELECT 1 FROM journal WHERE state = 'undone'"))
    assert clock(playing) == 0


async def test_a_file_is_sent_after_a_defer(playing, fake):
    for line in ("/campaign export", "/log export", "/privacy export"):
        sent = await fake.type(line)
        assert await sent.acked == {"type": 5, "data": {"flags": EPHEMERAL}}
        await sent.reply


async def test_a_stop_while_discord_hangs_is_quiet_and_the_card_comes_at_the_next_start(playing, fake):
    fake.faults = [Fault(CALLBACK, 500, hangs=True)]
    await fake.type("/gm clock advance:1 hour")
    await until(lambda: clock(playing))
    assert await playing.stop() == 0
    fake.faults = []
    await playing.start()
    await until(lambda: posted(fake, TABLE, "Time passes: 1 hour"))


async def test_commands_are_registered_in_one_place_and_only_when_they_change(host, fake):
    async def registrations(**settings):
        host.env.pop("TRIBUNAL_DEV_GUILD", None)
        host.env |= settings
        fake.requests = []
        await host.start()
        await host.kill()
        return sum(route.endswith("/commands") for route in fake.requests), *map(bool, fake.registered.values())

    assert await registrations() == (1, True, False)
    assert await registrations() == (0, True, False)
    assert await registrations(TRIBUNAL_DEV_GUILD=str(GUILD)) == (2, False, True)
    assert await registrations() == (2, True, False)
