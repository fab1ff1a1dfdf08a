"""/sheet build, for a Dragonfly."""

import pytest

from bot.practice.evening import play
from rules.otherworld.character import Stats
from tests.support import all_seen_by, snapshot, table


async def test_from_nothing_to_a_legal_dragonfly_across_a_restart(city):
    await play(
        city,
        """
        cy: /sheet build
        cy: form Name:Wren
        cy: choose From nothing
            shows 4 parts to go
            shows 7 of 7 points left
        cy: click Form
        cy: form Form:a wren in a waistcoat
        cy: click Nightmare
        cy: form Nightmare:A cage as wide as the sky.
            shows (only they see this)
        cy: click Abilities
        cy: form Abilities:Flying +4
            shows 3 of 7 points left
        restart
        cy: click Power
        cy: choose Opener
            shows 1 part to go
            hides [Finish]
        cy: click Abilities
            shows Abilities (3 of 7 points left): Flying +4
        restart
        cy: form Abilities:Flying +4, Eavesdrop +3
        cy: click Finish
            shows Wren joins the campaign
            hides (only they see this)
        """,
    )
    assert (await table(city)).find("Wren").stats == Stats(
        "a wren in a waistcoat", {"Flying": 4, "Eavesdrop": 3}, 5, "Opener", nightmare="A cage as wide as the sky."
    )
    assert "A cage" not in await all_seen_by(city, "ann")
    assert "A cage" in await city.do("gm", "/sheet show character:Wren")


async def test_a_wrong_box_loses_nothing(city):
    before = await snapshot(city)
    await play(
        city,
        """
        cy: /sheet build name:Wren
        cy: choose Knight
        cy: click Abilities
        cy: form Abilities:Flying +5, Sneak +3
            shows come to 8
            shows Swordplay +4 · Riding +3
        cy: click Abilities
            shows Flying +5, Sneak +3
        cy: form Abilities:Flying +7, Energy 9
            shows is not an Ability
        cy: click Power
        cy: choose One of my own
        cy: form Name:Weaver
            shows what it does
        cy: click Power
        cy: choose One of my own
            shows Name: Weaver
        cy: form What:ties dreams together
            shows Power: Weaver
        cy: click Abilities
            shows Flying +7, Energy 9
        cy: click Cancel
        """,
    )
    assert await snapshot(city) == before


async def test_an_outline_needs_only_a_nightmare_and_no_campaign(stage):
    started = await stage.do("ann", "/sheet build name:Ash game:otherworld")
    assert "Owl" in started.buttons and "Detective" not in started.buttons
    assert (await stage.do("ann", "choose Owl")).highlighted == "Nightmare"
    await stage.do("ann", "click Nightmare")
    assert (await stage.do("ann", "form Nightmare:Moulting.")).highlighted == "Finish"
    done = await stage.do("ann", "click Finish")
    assert "Ash is ready" in done and "Power: Seer" in done and "Left to fill in" not in done


@pytest.mark.parametrize(
    ("rest", "energy", "nightmare"),
    [
        ("Power: Looper. Nightmare: The key is lost. Energy 7", 7, "The key is lost."),
        ("Nightmare: The key is lost. Energy 7. Power: Looper", 7, "The key is lost."),
        ("Power: Looper. Nightmare: I wind down. Energy 0 for ever.", 5, "I wind down. Energy 0 for ever."),
    ],
)
async def test_energy_pasted_after_a_nightmare_is_not_part_of_it(stage, rest, energy, nightmare):
    await stage.do("gm", "/campaign start game:otherworld")
    made = await stage.do("ann", f'/sheet create stats:"Tin Man. Form: a soldier. Abilities: March +7. {rest}"')
    assert f"Energy {energy}/{energy}" in made and "for ever" not in made
    read = await stage.do("ann", "/dragonfly nightmare")
    assert nightmare in read and "Energy 7" not in read
