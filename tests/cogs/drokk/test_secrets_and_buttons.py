"""What the players must not learn, buttons that must not act, and what the journal keeps."""

import pytest

from bot.cards import GMS
from bot.practice.evening import play
from rules.outcomes import Began, Fell, Rolled, Verdict
from tests.support import all_seen_by, refused, snapshot, table


@pytest.fixture
async def lair(street):
    await street.do("gm", "/npc add name:Boss stats:Dex 3, Hed 4, Str 4, Gun 4, Vehicle 4 hidden:true")
    return street


async def last_card(stage):
    state = (await table(stage)).state
    return (await anext(stage.bot.store.journal.backwards(state.id, state.seq + 1))).card


async def last_outcome(stage, kind):
    return [fact for fact in (await last_card(stage)).outcome if isinstance(fact, kind)]


async def assert_stale(stage, who, label, card):
    before = await snapshot(stage)
    assert "stale" in await stage.do(who, f"click {label}", on=card)
    assert await snapshot(stage) == before


async def test_a_chase_does_not_name_a_hidden_driver(lair):
    await play(
        lair,
        """
        gm: /vehicle add name:Bike model:Lawmaster driver:Kade
        gm: /vehicle add name:Roadster driver:Boss
        rolls 9
        ann: /vehicle chase target:Roadster
            shows 🎲 9
        rolls 8
        ann: /vehicle chase
            shows Kade chases Roadster
            shows 🎲 8
            board shows Kade: 2/3 · Roadster: 0/3
        gm: /vehicle chase character:Roadster dice:10
            shows Roadster flees Kade
        rolls 10
        ann: /vehicle ram target:Roadster
            shows Kade: crash, stopped
        ann: /vehicle list
        """,
    )
    assert "Boss" not in await all_seen_by(lair, "ann")


@pytest.mark.parametrize(
    "commands",
    [
        ["/combat start targets:Kade, Boss dice:1 9", "/combat next", "/combat end"],
        ["/combat start", "/combat add targets:Boss", "/combat remove targets:Boss, Perp 1"],
        ["/combat start targets:Kade", "/combat add targets:Boss, Ruiz"],
        ["/combat damage targets:Boss, Ruiz amount:1", "/combat arrest targets:Boss, Perp 1"],
        ["/combat hazard targets:Boss, Ruiz hazard:fire", "/combat extinguish targets:Boss, Ruiz"],
        ["/vehicle add name:Roadster driver:Boss", "/vehicle crash vehicle:Roadster speed:5"],
    ],
)
async def test_listing_someone_does_not_reveal_them(lair, commands):
    for command in commands:
        assert not (await lair.do("gm", command)).refused
    seen = await all_seen_by(lair, "ann")
    assert not [word for word in ("Boss", "unseen", "Occupants") if word in seen]


@pytest.mark.parametrize("command", ["/combat start ambush:Boss", "/combat attack character:Boss target:Kade"])
async def test_an_ambush_or_an_attack_reveals(lair, command):
    await lair.do("gm", command)
    assert "Boss" in await lair.do("ann", "/npc list")


async def test_no_count_or_plural_takes_in_the_hidden(lair):
    await play(
        lair,
        """
        gm: /combat attack character:Perp 1-2 target:Ruiz, Boss dice:10 10
            shows 1 hit of 1
        gm: /combat declare character:Boss, Perp 1 trait:Gun
            shows Perp 1 declares Gun
        gm: /npc add name:Mesmer stats:Psi 7, teledominat
        gm: /psi attack character:Mesmer target:Perp 1, Boss dice:10
            shows mind of Perp 1: success
        """,
    )
    assert "Boss" not in await all_seen_by(lair, "ann")


async def test_getting_into_a_hidden_vehicle_does_not_reveal_it(street):
    await street.do("gm", "/vehicle add name:Roadster hidden:true")
    await refused(street, "gm", "/vehicle board vehicle:Roadster character:Kade", "/npc reveal")


@pytest.mark.parametrize(
    "command",
    [
        "/psi attack character:Seer 1 target:Kade suggestion:Open the vault dice:10",
        "/psi group targets:Seer 1-2 rank:9 price:scales lasts:77 min",
    ],
)
async def test_psis_secret_options_cannot_be_read_from_the_reply(street, command):
    await street.do("gm", "/npc add name:Seer count:2 stats:Psi 5, teledominat")
    shown = await street.do("gm", command)
    assert not shown.refused and not shown.ephemeral and not shown.message.interaction_metadata
    seen = await all_seen_by(street, "bob")
    assert "vault" not in seen and "17 min" not in seen and "77 min" not in seen


async def test_a_die_that_the_clock_rolls_for_the_hidden_is_not_exported(lair):
    await lair.do("gm", "/combat hazard targets:Boss hazard:cold steps:4 every:1 min kind:temporary")
    lair.rolls.append(7)
    await lair.do("gm", "/gm clock advance:5 min")
    assert not lair.rolls

    assert (await last_card(lair)).dice_to == GMS
    export = await (await lair.do("ann", "/log export")).files[0].read()
    _, _, told = export.decode().partition("Time passes")
    assert told and "Boss" not in told and "d10" not in told


async def test_strike_to_kill_is_for_the_one_who_was_struck(street):
    await street.do("gm", "/npc add name:Juve stats:Dex 1, Hed 1")
    prompt = await street.do("ann", "/combat strike target:Juve damage:5 difficulty:1")
    await street.do("gm", "/npc remove targets:Juve")
    await street.do("gm", "/npc add name:Juve stats:Dex 1, Hed 1")
    await assert_stale(street, "ann", "Strike to kill", prompt)


@pytest.mark.parametrize(
    "since",
    [
        ["/vehicle leave character:Kade", "/vehicle board vehicle:Bike character:Ruiz"],
        ["/vehicle speed vehicle:Bike speed:3"],
    ],
)
async def test_hurt_the_occupants_is_for_that_crash(street, since):
    await street.do("gm", "/vehicle add name:Bike model:Lawmaster driver:Kade")
    await street.do("gm", "/vehicle control vehicle:Bike speed:7 dice:1 8")
    details = await street.do("gm", "click Details")
    for command in since:
        await street.do("gm", command)
    await assert_stale(street, "gm", "Hurt the occupants", details)


async def test_an_old_chases_button_starts_and_rolls_nothing(street):
    street.rolls.append(9)
    first = await street.do("ann", "/vehicle chase target:Perp 1")
    await street.do("ann", "/vehicle chase stop:true")
    await assert_stale(street, "ann", "Chase", first)
    street.rolls.append(9)
    await street.do("ann", "/vehicle chase target:Perp 1")
    await assert_stale(street, "ann", "Chase", first)


async def test_a_lifts_buttons_outlast_the_turn_but_not_the_lift(street):
    await street.do("gm", "/npc add name:Mover stats:Psi 5, telekine")
    first = await street.do("gm", "/psi lift character:Mover load:Human")
    await street.do("gm", "/psi hold character:Mover release:true")
    second = await street.do("gm", "/psi lift character:Mover load:Human")
    await assert_stale(street, "gm", "Let go", first)
    await street.do("gm", "/combat start")
    assert "sets down" in await street.do("gm", "click Let go", on=second)


async def test_a_lethal_crash_into_a_library_wall_can_be_answered(street):
    await play(
        street,
        """
        gm: /vehicle add name:Bike model:Lawmaster driver:Kade
        ann: /vehicle ram target:Brick wall speed:12
            shows would kill Kade
        gm: click They barely survive
            shows Kade: Str 6 → 1
        """,
    )


async def test_the_journal_keeps_rolls_and_falls_as_values(street):
    street.rolls.append(7)
    await street.do("ann", "/combat attack target:Perp 1 mode:semi")
    (roll,), (fell,) = await last_outcome(street, Rolled), await last_outcome(street, Fell)
    assert (roll.who.name, roll.what, roll.against.name) == ("Kade", "Gun", "Perp 1")
    assert (roll.verdict, roll.result, roll.target, roll.secret_target) == (Verdict.SUCCESS, 7, 3, True)
    assert (fell.who.name, fell.how) == ("Perp 1", "dead")
    street.rolls.append(3)
    await street.do("bob", "/check aggro difficulty:chore trait:Climbing")
    (roll,) = await last_outcome(street, Rolled)
    assert (roll.what, roll.verdict, roll.target, roll.secret_numbers) == ("Climbing", Verdict.FAILURE, 4, False)
    street.rolls.append(9)
    await street.do("ann", "/vehicle chase target:Perp 2")
    assert [fact.kind for fact in await last_outcome(street, Began)] == ["drokk.chase"]
