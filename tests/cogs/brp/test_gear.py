"""Ammunition, weapons that change hands, and weapons that the library lacks."""

import pytest

from bot.practice.evening import play
from tests.support import undoes


async def test_a_reload_takes_a_magazine_only_from_those_who_count_them(desert):
    await play(
        desert,
        """
        gm: /gm set character:Mara stats:Revolver 0
        ann: /gunfight reload
            hides magazine
        ann: /gear add item:spare magazine
        gm: /gm set character:Mara stats:Revolver 0
        """,
    )
    assert "spare magazine 1 → 0" in await undoes(desert, "ann", "/gunfight reload")
    await play(
        desert,
        """
        ann: /gear use item:spare magazine
        ann: /gunfight reload
            refused no spare magazine left
        gm: /gear remove item:spare magazine character:Mara
        ann: /gunfight reload
            shows rounds 0 → 6
        """,
    )


@pytest.mark.parametrize(
    ("weapon", "thing"),
    [
        ("Long bow", "arrows"),
        ("Light crossbow", "bolts"),
        ("Sling", "sling stones"),
        ("Javelin", "javelins"),
        ("Throwing axe", "throwing axes"),
        ("Throwing knife", "throwing knives"),
    ],
)
async def test_missiles_are_used_up_by_those_who_count_them(arena, weapon, thing):
    attack = f"ann: /melee attack target:Ogre weapon:{weapon}"
    await play(
        arena,
        f"""
        rolls 90
        {attack}
            hides → 0
        ann: /gear add item:{thing}
        gm: /gm set character:Ada stats:recovered
        rolls 90
        {attack}
            shows {thing} 1 → 0
        gm: /gm set character:Ada stats:recovered
        {attack}
            refused left
        """,
    )


async def test_rope_leaves_the_weapon_that_a_skill_brings_and_giving_it_away_does_not(desert):
    await play(
        desert,
        """
        ann: /gear add item:rope
        rolls 90
        ann: /gunfight fire target:Guard
            shows Revolver: rounds 6 → 5
        ann: /gear give item:Revolver to:Jon
        ann: /gunfight fire target:Guard
            refused Mara has no Revolver left
        ann: /gunfight fire target:Guard weapon:Revolver
            refused Mara has no Revolver left
        rolls 90
        ann: /melee attack target:Guard
            shows Mara has no Revolver left
        rolls 90
        bob: /gunfight fire target:Guard
            shows Rifle 55%
        rolls 90
        bob: /gunfight fire target:Guard weapon:Revolver
            shows Revolver: rounds 5 → 4
            hides not on Jon’s sheet
        """,
    )
    assert (await desert.suggestions("bob", '/gunfight fire weapon:""'))[:2] == ["Rifle", "Revolver"]


async def test_a_shield_stops_arrows_for_whoever_has_it(arena):
    await play(
        arena,
        """
        ann: /gear add item:Round shield
        gm: /melee attack character:Ogre target:Ada weapon:Rock defence:parry dice:20 25
            shows Round shield against a missile 30%
        ann: /gear give item:Round shield to:Brun
        gm: /melee attack character:Ogre target:Brun weapon:Rock defence:parry dice:20 25
            shows Brun: parried
        gm: /melee attack character:Ogre target:Ada weapon:Rock defence:parry dice:20 10
            shows A fifth of Sword 12%
        """,
    )


async def test_a_gun_that_changes_hands_in_a_melee_is_fired_by_the_menu(arena):
    await play(
        arena,
        """
        gm: /melee start
        gm: /gear add item:Revolver character:Brun
        ann: click Pass
        rolls 90
        bob: choose Ogre
            shows Brun shoots Ogre: miss
        """,
    )


@pytest.mark.parametrize("by_the_party", [False, True])
async def test_a_weapon_of_an_npcs_own_can_be_taken_and_used(desert, by_the_party):
    await play(desert, 'gm: /npc add name:Mabel stats:"HP 9; Attack: .32 Revolver 40%, 1d8+7"')
    if by_the_party:
        await play(desert, "gm: /gear give item:.32 Revolver character:Mabel to:party")
    giver = "party" if by_the_party else "Mabel"
    await undoes(desert, "gm", f"/gear give item:.32 Revolver character:{giver} to:Mara")
    await play(
        desert,
        f"""
        gm: /gear give item:.32 Revolver character:{giver} to:Mara
        rolls 55 1
        ann: /gunfight fire target:Mabel weapon:.32 Revolver
            shows needs 60
            shows 1d8+7 = 8
        gm: /gunfight fire character:Mabel target:Mara
            refused no .32 Revolver left
        """,
    )


@pytest.mark.parametrize(
    ("door", "listed", "other"),
    [
        ("gunfight", "Revolvr, Musket", "Take up the Musket"),
        ("melee", "Brodsword, Dagger", "Attack with the Dagger"),
        ("melee", "Brodsword", "Brawl"),
    ],
)
async def test_a_misspelt_weapon_is_refused_by_name_until_another_is_chosen(arena, door, listed, other):
    slip = listed.split(",")[0]
    await play(arena, f'ann: /sheet set stats:"Weapons: {listed}"\nann: click Keep it\ngm: /{door} start')
    if door == "gunfight":
        await arena.do("gm", "click Begin")
    await play(
        arena,
        f"""
        ann: choose Ogre
            refused Ada’s {slip} is not in the library
        gm: /odds fight character:Ada opponent:Ogre
            refused Ada’s {slip} is not in the library
        ann: click Other action
        ann: choose {other}
        rolls 90
        ann: choose Ogre
            shows Ogre: miss
        gm: /{door} {"fire" if door == "gunfight" else "attack"} character:Ada target:Ogre weapon:{slip}
            refused Ada’s {slip} is not in the library
        """,
    )
    assert not (await arena.do("gm", "/odds fight character:Ada opponent:Brun")).refused


async def test_a_gun_that_has_left_the_library_is_not_replaced_by_the_next(desert):
    await play(
        desert,
        """
        gm: /library add kind:weapon name:Sten stats:Damage 1d10, Magazine 32
        ann: /sheet set stats:"Weapons: Revolver, Sten"
        ann: /gunfight declare weapon:Sten
        gm: /library remove name:Sten
        ann: /gunfight fire target:Guard
            refused Mara’s Sten is not in the library
        rolls 90
        ann: /gunfight fire target:Guard weapon:Revolver
        rolls 90
        ann: /gunfight fire target:Guard
            shows Revolver: rounds 5 → 4
        """,
    )


@pytest.mark.parametrize("listed", ["Sword 60", "Broadsword 40"])
async def test_gear_calls_a_weapon_what_the_sheet_does(arena, listed):
    await play(
        arena,
        f"""
        ann: /sheet set stats:{listed}
        ann: /gear list
            shows Ada: Broadsword
            hides Sword
        ann: /gear add item:Broadsword
            shows Broadsword 1 → 2
        ann: /gear give item:Broadsword to:Brun count:2
        ann: /sheet show
            hides 1d8+1
        ann: /melee attack target:Ogre weapon:Sword
            refused Ada has no Broadsword left
        bob: /sheet show
            shows Broadsword 15%
        """,
    )


async def test_a_sword_of_the_gms_own_keeps_its_name(arena):
    await play(
        arena,
        """
        gm: /library add kind:weapon name:Sword stats:Damage 1d12
        ann: /sheet set stats:Weapons: Sword
        ann: /gear give item:Sword to:Brun
        bob: /sheet show
            shows 1d12
        """,
    )
