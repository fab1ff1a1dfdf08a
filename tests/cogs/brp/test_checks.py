import pytest

from bot.practice.evening import play
from tests.support import all_seen_by, refused


async def test_checks(desert):
    await play(
        desert,
        """
        rolls 6
        ann: /check skill skill:revolver difficulty:hard
            shows Mara rolls Revolver: critical
            shows 🎲 06 · needs 30
            shows Revolver 60%, hard ÷2 = 30%
        rolls 31
        ann: click Again
            shows failure
        gm: /check skill skill:122 dice:00
            shows gm rolls a skill: fumble
        gm: /campaign set setting:fumble value:99-00
        gm: /check luck character:Mara modifier:-5 dice:99
            shows Mara rolls Luck: fumble
            shows Luck 65%, GM −5 = 60%
        gm: /check luck targets:Mara, Jon dice:66 80
            shows Luck: 1 of 2 succeed
        gm: /check resist active:13 passive:20 dice:15
            shows success
        gm: /gm call targets:Mara hard, Jon trait:DEX
            shows Mara: DEX × 5 60%, hard ÷2 = 30%
        rolls 45
        bob: click Roll
            shows Jon rolls DEX × 5: success
        ann: /odds check trait:Revolver modifier:10
            shows Succeeds: 70.0%
            shows Critical: 13.0%
            shows Fumble: 2.0%
        ann: /odds check trait:POW against:20
            shows Succeeds: 15.0%
        """,
    )
    await refused(desert, "ann", "/check skill skill:Revolvr", "Did you mean Revolver")
    await refused(desert, "ann", "/check skill skill:60 difficulty:7", "not a difficulty")
    await refused(desert, "ann", "/check luck targets:Jon", "their player or a GM")
    await refused(desert, "ann", "/check resist active:POW passive:POW", "Name the opponent")
    await refused(desert, "ann", "/odds check", "Say what is rolled")
    await refused(desert, "gm", "/check skill skill:Revolver", "Name a character")
    assert "Jon: Lore, unskilled, base chance 1%" in await desert.do("gm", "/gm call trait:Lore")
    await refused(desert, "gm", "/gm call trait:Lroe", "Mara: No skill", "Lore")
    assert await desert.suggestions("ann", "/check skill skill:re") == ["Revolver", "Repair", "Research", "Lore"]
    assert "SMG" in await desert.suggestions("gm", "/check skill character:Guard skill:")
    assert "SMG" not in await desert.suggestions("ann", "/check skill character:Guard skill:")


async def test_no_check_gives_an_npcs_numbers_away(desert):
    await play(
        desert,
        """
        rolls 22
        ann: /check resist active:POW passive:POW opponent:Guard
            shows Mara against Guard: failure
            shows 🎲 22
            hides needs
        ann: /odds check trait:POW opponent:Guard
            hides %
        gm: /odds check trait:POW opponent:Guard character:Mara
            shows Succeeds: 20.0%
        gm: /check skill skill:SMG character:Guard dice:50
        gm: /check luck targets:Guard, Jon dice:50 50
        """,
    )
    seen = await all_seen_by(desert, "ann")
    assert not [secret for secret in ("POW 19", "20%", "83%", "95%", "HP 437") if secret in seen]


async def test_the_sheet_and_the_gms_settings(desert):
    await play(
        desert,
        """
        gm: /gm set character:Mara stats:HP 5, Revolver 2, soft cover
            shows Mara: HP 14 → 5, in soft cover
        ann: /sheet set stats:CON 16, Weapons: Revolver, Boomerang
        ann: click Keep it
            shows HP: 6/15
            shows Revolver 60% · 1d8 · rate 3 · rounds 2/6
            shows /library add: Boomerang
            shows and 10 until then: STR, INT, APP
        gm: /gm set character:Mara stats:dead
        ann: /check luck
            refused Mara is dead
        gm: /gm set character:Mara stats:alive
            shows HP 0 → 1
        ann: /help
            shows /check skill
        """,
    )
    await refused(desert, "gm", "/gm set character:Mara stats:STR 3", "/sheet set")
    await refused(desert, "gm", "/gm set character:Mara stats:HP 16", "0 to 15")
    await refused(desert, "gm", "/gm set character:Mara stats:Rounds 7", "0 to 6")


@pytest.mark.parametrize("on_the_sheet", ["SAN 55", "Sanity 55", "Spot 55"])
@pytest.mark.parametrize("counter", ["SAN", "sanity"])
async def test_a_counter_gives_the_present_sanity_to_every_roll(desert, on_the_sheet, counter):
    await play(
        desert,
        f"""
        ann: /sheet set stats:{on_the_sheet}
        ann: /counter set name:{counter} value:40 max:55
        rolls 30
        ann: /check skill skill:SAN
            shows needs 40
            hides experience
        ann: /roll expression:1d100<=@SAN
            shows 1d100<=40
        ann: /odds check trait:Sanity
            shows Succeeds: 40.0%
        gm: /gm call targets:Mara trait:SAN
            shows 40%
        ann: /sheet show
            hides SAN 55%
            hides Sanity 55%
        """,
    )


async def test_only_an_open_counter_of_luck_or_sanity_is_rolled(desert):
    await play(
        desert,
        """
        gm: /counter set name:Luck value:7 character:Mara secret:true
        ann: /check luck
            shows needs 65
        ann: /counter set name:Luck value:20
        ann: /check luck
            shows needs 20
        ann: /counter change name:Luck amount:-25
        ann: /check skill skill:Luck
            shows Luck 0%
        ann: /counter set name:Revolver value:6
        ann: /check skill skill:Revolver
            shows needs 60
        ann: /counter set name:Stamina value:3
        ann: /check skill skill:Stamina
            shows needs 70
        """,
    )
