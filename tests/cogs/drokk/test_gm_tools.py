"""/gm call, whisper, note and clock, and /npc, at a Drokk City table."""

from bot.practice.evening import play
from tests.support import all_seen_by, refused


async def test_a_call_waits_for_each_roll_once(street):
    await refused(street, "gm", "/gm call targets:Kade easy, Ruiz", "Ruiz has no difficulty")
    await refused(street, "gm", "/gm call targets:Perp 7 difficulty:easy", "Perp 7")
    await refused(street, "ann", "/gm call difficulty:easy", "Only a GM")
    await play(
        street,
        """
        gm: /gm call targets:Kade: 7, Ruiz, Perp 1 herculean trait:Dex difficulty:chore modifier:1
            shows Kade: Dex, Difficulty 7, GM −1 = 6, needs 6
        cy: click Roll
            refused not waiting
        rolls 6
        ann: click Roll
            shows Kade tries Dex: success
            shows Yet to roll: Ruiz and Perp 1
        ann: click Roll
            refused not waiting
        restart
        gm: click Roll
        rolls 8
        gm: click Perp 1
            shows failure
        rolls 3
        bob: click Roll
            shows Everyone has rolled
        bob: click Roll
            refused stale
        """,
    )


async def test_whispers_notes_and_hidden_npcs_stay_secret(street):
    await play(
        street,
        """
        gm: /gm whisper character:Ruiz text:The witness is lying
        gm: /gm whisper character:Perp 1 text:Run
            refused Nobody plays
        gm: /gm note text:The butler did it
        gm: /npc add name:Sniper template:Assassin hidden:true
        gm: /combat hazard targets:Sniper hazard:cold every:1 min
        gm: /gm clock
            shows In 1 minute: Sniper, cold
        gm: /gm clock advance:2 min
        ann: /gm clock
            refused Only a GM
        gm: /gm clock advance:soon
            refused not a length of time
        gm: /npc remove targets:Kade
            refused players’ characters
        """,
    )
    ann, bob = await all_seen_by(street, "ann"), await all_seen_by(street, "bob")
    assert "lying" in bob and "lying" not in ann and "butler" not in bob and "Sniper" not in ann
    assert "Enter: Sniper" in await street.do("gm", "/npc reveal targets:all")
    assert "Sniper: hurt, exposed to cold" in await street.do("ann", "/npc list")


async def test_a_call_can_be_opposed_and_its_results_keep_the_label(street):
    await street.do("gm", "/npc add name:Witness stats:IQ 5")
    await refused(street, "gm", "/gm call trait:IQ opponent:Witness difficulty:easy", "not both")
    await refused(street, "gm", "/gm call opponent:Witness", "Say what is rolled")
    await refused(street, "gm", "/gm call trait:IQ opponent:Kade", "opposing themselves")
    await play(
        street,
        """
        gm: /gm call trait:IQ opponent:Witness label:Spot the lie
            shows Ruiz: IQ against Witness
        gm: click Details
            shows Ruiz: IQ 4 against IQ 5, needs 7
        rolls 6
        bob: click Roll
            shows Ruiz against Witness: failure
            shows Called for: Spot the lie
        gm: /npc remove targets:Witness
        ann: click Roll
            refused the opponent has gone
        """,
    )
    assert "needs" not in await all_seen_by(street, "bob")
    await play(
        street,
        """
        gm: /gm call targets:Kade trait:Dex against:4
            shows Kade: Dex 6 against Rank 4, needs 4
        rolls 4
        ann: click Roll
            shows success
        """,
    )


async def test_one_hidden_npc_does_not_hide_a_card_from_the_players_on_it(street):
    await play(
        street,
        """
        gm: /npc add name:Sniper hidden:true
        gm: /gm call trait:IQ opponent:Sniper
            refused hidden
        gm: /gm call targets:Kade, Sniper difficulty:easy
        rolls 2
        ann: click Roll
            shows success
        gm: /combat damage targets:Kade, Sniper amount:1
        gm: /combat hazard targets:Kade, Sniper hazard:cold
        gm: /combat hazard targets:Kade, Sniper hazard:fire
        gm: /combat extinguish targets:Kade, Sniper
        """,
    )
    seen = await all_seen_by(street, "ann")
    assert "Sniper" not in seen
    for title in ("Damage to Kade", "Cold: Kade", "Fire: Kade", "Out of danger: Kade"):
        assert title in seen


async def test_a_vehicle_is_not_taken_for_a_person(street):
    await refused(street, "gm", "/npc add name:Roadster", "/vehicle add")
