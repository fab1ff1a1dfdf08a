"""Hidden entities and secret places: no name, description or number gives one away."""

import pytest

from bot.practice.evening import play
from tests.support import all_seen_by, refused, table

ATTIC = "gm: /mission place name:Attic kind:dead description:Cobwebs."


async def seen_by_ann(stage):
    return await all_seen_by(stage, "ann") + (await stage.do("ann", "/mission status")).text


@pytest.mark.parametrize(
    "lines",
    [
        "gm: /mission entity name:Tall shadow hidden:True\ngm: /npc reveal targets:Tall shadow\n"
        "gm: /mission travel place:Attic targets:Tall shadow",
        "gm: /gm set character:Hound stats:Place: Attic",
        "gm: /mission entity name:Edith place:Attic\nboard shows yet to be found",
        "gm: /gm set character:Ash stats:trapped\ngm: /gm set character:Bea stats:trapped\n"
        "gm: /mission scene place:Attic",
        "gm: /mission end outcome:failure\nann: /campaign leave\nbob: /campaign leave\n"
        "gm: /mission start name:Alone place:Attic",
    ],
    ids=["travel", "set", "witness", "all trapped", "no party"],
)
async def test_a_place_is_secret_until_a_dragonfly_gets_there(dream, lines):
    await play(dream, f"{ATTIC}\n{lines}")
    seen = await seen_by_ann(dream)
    assert [word for word in ("Attic", "Cobwebs", "of the dead") if word in seen] == []
    assert "Attic" in await dream.do("gm", "/mission status")


@pytest.mark.parametrize(
    "command",
    [
        "/mission travel place:Attic targets:Hound",
        "/mission travel place:Brand New targets:Hound",
        "/gm set character:Hound stats:Place: Attic",
        "/dragonfly contest opponent:+7",
        "/mission start dice:1 2 3 4 5",
    ],
)
async def test_a_typed_secret_is_not_on_a_public_reply(city, command):
    await play(city, f"{ATTIC}\ngm: /npc add name:Hound\ngm: /campaign set setting:npc_stats value:open")
    shown = await city.do("gm", command)
    assert not shown.ephemeral and shown.message.interaction_metadata is None


async def test_an_opener_learns_nothing_by_guessing_a_secret_name(dream):
    await play(
        dream,
        f"""
        {ATTIC}
        gm: /mission place name:Cellar 3
        ann: /dragonfly power power:Opener intent:Cellar dice:16
            hides Cellar 4
        ann: /dragonfly power power:Opener intent:Attic dice:16
            shows lies: Attic
            hides Attic 2
        gm: click Details
            shows is now Attic 2
        gm: click Go there
            hides Cobwebs
        gm: /mission travel place:Attic 2
            shows Cobwebs
        """,
    )


async def test_a_contest_reveals_nobody(dream):
    await play(
        dream,
        """
        gm: /mission entity name:Lurker hidden:True
        gm: /dragonfly contest opponent:Lurker
            shows Ash and Bea 0–0 someone unseen
        ann: click Other roll
        rolls 10 9
        ann: choose Swordplay +4
            shows Ash against someone unseen: success
        gm: click Other roll
        gm: click Bea
        rolls 10 9
        gm: choose No Ability
            shows Bea against someone unseen: success
            board shows 2–0 someone unseen
        gm: /mission scene
        """,
    )
    assert "Lurker" not in await seen_by_ann(dream)
    await play(
        dream,
        """
        gm: /dragonfly contest opponent:Lurker
        gm: click Details
        gm: click Reveal
            board shows 0–0 Lurker
        """,
    )


async def test_the_hidden_on_a_side_are_not_counted(dream):
    await play(
        dream,
        """
        gm: /npc add name:Lurker count:2 hidden:True
        gm: /dragonfly contest opponent:Lurker 1, Hound, Lurker 2
            shows Against Hound: first to 3
        ann: click Other roll
            shows Ash against Hound
        """,
    )
    seen = await seen_by_ann(dream)
    assert "Lurker" not in seen and "unseen" not in seen
    await refused(dream, "gm", "/dragonfly contest opponent:Lurker 1 side:Lurker 2", "everyone in this one is hidden")


@pytest.mark.parametrize(
    "command",
    [
        "/dragonfly roll character:Ash opponent:Lurker dice:10 9",
        "/dragonfly roll character:Lurker opponent:+2",
        "/mission travel place:Pier targets:Ash, Lurker",
        "/mission object name:Lamp holder:Lurker",
        "/dragonfly power character:Bea targets:Hound, Lurker",
    ],
)
async def test_naming_a_hidden_entity_does_not_reveal_it(dream, command):
    await dream.do("gm", "/mission entity name:Lurker hidden:True meaning:Dread.")
    assert not (await dream.do("gm", command)).refused
    seen = await all_seen_by(dream, "bob")
    assert [word for word in ("Lurker", "Dread", "unseen") if word in seen] == []


async def test_a_dealt_brief_does_not_name_a_hidden_witness(city):
    await play(city, "gm: /npc add name:Lurker hidden:True\ngm: /mission start deal:True witness:Lurker")
    assert "Lurker" not in await seen_by_ann(city)


@pytest.mark.parametrize(
    ("name", "who", "command"),
    [
        ("Tulpa", "ann", "/dragonfly power power:Tulpa crafter intent:wait dice:16"),
        ("Opposition", "gm", "/dragonfly contest opponent:+2"),
        ("Edith Marsh", "gm", "/mission start dice:1 1 1 1 1"),
    ],
)
async def test_no_number_counts_the_hidden(city, name, who, command):
    await city.do("gm", f"/npc add name:{name} count:2 hidden:True")
    await city.do(who, command)
    assert [each.name for each in (await table(city)).actors if not each.seat and not each.hidden] == [name]


async def test_no_number_counts_a_dreamscape_that_was_never_found(city):
    await play(city, "gm: /mission start dice:1 1 1 1 1\ngm: /mission end outcome:failure")
    await city.do("gm", "click Details", on=await city.do("gm", "/mission start dice:2 1 2 2 2"))
    assert "The Drowned Library: a dreamscape" in await city.do("gm", "click Open a scene in the dreamscape")


async def test_anothers_nightmare_cannot_be_read_or_written(city):
    for options in ("character:Bea", "character:Bea text:Mine."):
        await refused(city, "ann", f"/dragonfly nightmare {options}", "can read Bea’s nightmare")
