import json
from datetime import UTC, datetime, timedelta

from bot.host.upkeep import tidy
from bot.practice.evening import play
from tests.support import refused, table

LIFE = """
    ann: /sheet set stats:Kit: zzdiary
    ann: /macro save name:zzmacro expression:d6
    ann: /library add kind:npc name:zzentry stats:Dex 3
    ann: /roll expression:d6 label:zzlabel
    gm: /gm whisper character:Kade text:zzwhisper
    gm: /combat start dice:10 1 1 1
    gm: /combat attack character:Perp 1 target:Kade dice:10
    gm: /undo
    gm: /log show
    gm: /npc add name:Latecomer
    ann in north: /campaign start game:drokk name:Hers
    bob in east: /campaign start game:drokk
    ann in east: /roll expression:d6 label:zzvisit
"""


def on_disk(stage):
    return b"".join(path.read_bytes() for path in stage.bot.host.db.parent.glob("tribunal.db*"))


async def test_the_policy_and_a_copy_of_ones_data(street):
    await play(street, LIFE)
    assert "/privacy delete" in await street.do("ann", "/privacy policy")
    data = await (await street.do("ann", "/privacy export")).files[0].read()
    assert all(word in data for word in (b"zzdiary", b"zzmacro", b"zzentry", b"zzlabel", b"zzvisit", b"Hers"))
    assert [sheet["name"] for sheet in json.loads(data)["sheets"]] == ["Kade"]


async def test_deleting_reaches_the_journal_undo_and_the_file_itself(street):
    await play(street, LIFE)
    await street.do("ann", "/privacy delete")
    assert b"zzdiary" in on_disk(street)
    assert "is deleted" in await street.do("ann", "click Delete")
    for trace in (b"zz" + word for word in b"diary macro entry label whisper visit".split()):
        assert trace not in on_disk(street)
    assert str(street.person("ann").id).encode() not in on_disk(street)
    assert await street.bot.store.db.rows("SELECT 1 FROM members WHERE user = ?", street.person("ann").id) == []

    left = await table(street)
    assert [seat.name for seat in left.seats] == ["Ruiz"] and left.up.name == "Ruiz"
    assert "Kade" not in street.boards()[0]
    log = await street.do("gm", "/log show")
    assert "Removed at a user’s request" in log and "Latecomer" in log
    await refused(street, "gm", "/undo", "deleted")
    await play(
        street,
        """
        gm: /combat next
        gm: /undo
        bob in north: /campaign status
            shows GM: none
        bob in north: /campaign gm user:bob
            refused Only a GM
        gm in north: /campaign gm user:bob
        """,
    )


async def test_deleting_keeps_to_this_server_unless_told(street):
    other = street.env.create_guild("Elsewhere")
    await other.add_member(street.person("ann").user).slash(
        other.create_text_channel("a"), "macro save", name="far", expression="d6"
    )
    for options, macros in (("", [("far",)]), ("everywhere:true", [])):
        await play(street, f"ann: /privacy delete {options}\nann: click Delete")
        assert await street.bot.store.db.rows("SELECT name FROM macros") == macros


async def rows(stage):
    tables = ("servers", "campaigns", "records", "members", "sheets", "library", "macros", "journal", "boards")
    return {name: (await stage.bot.store.db.row(f"SELECT count(*) FROM {name}"))[0] for name in tables}


async def test_a_servers_data_goes_30_days_after_removal(street):
    await play(street, LIFE)
    street.env.backend.remove_guild(street.guild.id)
    await street.env.settle()
    await tidy(street.bot, datetime.now(UTC) + timedelta(days=29, hours=23))
    assert all((await rows(street)).values())
    await tidy(street.bot, datetime.now(UTC) + timedelta(days=30, minutes=1))
    assert not any((await rows(street)).values())


async def test_never_for_an_outage_nor_once_the_bot_is_back(street):
    now = datetime.now(UTC)
    await street.bot.store.servers.mark_removed([street.guild.id], int(now.timestamp()))
    street.env.backend.emit("GUILD_DELETE", {"id": str(street.guild.id), "unavailable": True})
    await street.env.settle()
    assert street.bot.get_guild(street.guild.id).unavailable
    for days in (31, 62):
        await tidy(street.bot, now + timedelta(days=days))
    assert (await rows(street))["sheets"] == 2 and await street.bot.store.erasure.guilds() == [(street.guild.id, None)]


async def test_removal_while_offline_is_noticed_at_the_next_round(street):
    await street.bot.store.db.run("INSERT INTO servers (guild) VALUES (7)")
    now = datetime.now(UTC)
    await tidy(street.bot, now)
    await tidy(street.bot, now + timedelta(days=1))
    assert await street.bot.store.erasure.guilds() == [(7, int(now.timestamp())), (street.guild.id, None)]


async def test_a_passer_by_leaves_later_actions_undoable(street):
    await play(street, "cy: /roll expression:d6\ngm: /npc add name:Robot\ncy: /privacy delete\ncy: click Delete")
    assert "Undone: Enter: Robot" in await street.do("gm", "/undo")
    await refused(street, "gm", "/undo", "deleted")


async def test_an_imported_log_is_not_the_importers_to_delete(street):
    await street.do("bob", "/roll expression:d6 label:luck")
    street.files["it"] = await (await street.do("gm", "/campaign export")).files[0].read()
    await play(street, "cy in north: /campaign import file:it\ncy: /privacy delete\ncy: click Delete")
    assert "Ruiz rolls luck" in await street.do("bob", "/log show", "north")


async def test_a_seat_that_was_left_does_not_follow_its_sheet(street):
    await play(street, "ann: /campaign leave\nann in north: /sheet set stats:Kit: zzlater")
    assert b"zzlater" not in await (await street.do("gm", "/campaign export")).files[0].read()
    await street.do("ann", "/campaign join character:Kade")
    assert "zzlater" in await street.do("gm", "/sheet show character:Kade")
