"""The GM's conditions, and a sheet's scores in /roll."""

import pytest

from bot.practice.evening import play

DRUNK = "gm: /gm condition targets:all name:Drunk modifier:-10"


@pytest.mark.parametrize(
    ("action", "working"),
    [
        ("ann: /check skill skill:Craft difficulty:hard", "Craft 70%, hard ÷2, Drunk −10 = 25%"),
        ("ann: /check skill skill:DEX", "DEX × 5 60%, Drunk −10 = 50%"),
        ("ann: /check luck", "Luck 65%, Drunk −10 = 55%"),
        ("ann: /check resist active:POW passive:13", "50%, Drunk −10 = 40%"),
        ("ann: /check contest skill:Lore opponent:Jon against:Help", "Lore 60%, Drunk −10 = 50%"),
        ("ann: /check contest skill:Lore opponent:Jon against:Help", "Help 50%, Drunk −10 = 40%"),
        ("ann: /odds check trait:Craft", "Succeeds: 60"),
        ("ann: /odds fight opponent:Jon", "Revolver 60%, Drunk −10 = 50%"),
        ("rolls 55\nann: /gunfight fire target:Jon", "Revolver 60%, Drunk −10 = 50%"),
        ("ann: /gunfight nerve", "Luck 65%, Drunk −10 = 55%"),
        ("rolls 20\nann: /melee attack target:Jon", "25%, Drunk −10 = 15%"),
        ("gm: /melee attack character:Jon target:Mara defence:dodge dice:10 14", "24%, Drunk −10 = 14%"),
        ("gm: /melee attack character:Jon target:Mara defence:parry dice:10 14", "25%, Drunk −10 = 15%"),
        ("gm: /gunfight fire character:Guard fire:area targets:Mara ducking:nobody", "15%, Drunk −10 = 5%"),
        ("gm: /gunfight fire character:Guard target:Jon burst:wide targets:Mara", "Luck 65%, Drunk −10 = 55%"),
        ("gm: /gm set character:Jon stats:HP 5\nann: /check aid target:Jon", "30%, Drunk −10 = 20%"),
        ("gm: /gm call trait:Craft targets:Mara\nann: click Roll", "Craft 70%, Drunk −10 = 60%"),
    ],
)
async def test_a_condition_changes_a_roll_once_and_is_named(desert, action, working):
    await play(desert, f"{DRUNK}\n{action}\nshows {working}")


async def test_a_condition_changes_project_work_but_not_experience(desert):
    await play(
        desert,
        f"""
        {DRUNK}
        gm: /project create name:Ship value:30 skill:Craft staff:Mara
        rolls 20
        ann: /project work
            shows Craft 70%, Drunk −10 = 60%
            shows Total 0 → 40
        rolls 50 50
        ann: /project use skill:Lore
            shows Drunk −10
        gm: /gm set character:Mara stats:"Checks: Craft"
        gm: /sheet improve character:Mara dice:66 2
            shows Craft 70 → 72
        """,
    )


@pytest.mark.parametrize(
    ("name", "score"), [("Craft", 70), ("Spot", 25), ("Dodge", 24), ("POW", 13), ("Luck", 65), ("HP", 14)]
)
async def test_a_score_stands_in_an_expression(desert, name, score):
    await play(desert, f"{DRUNK}\nrolls 1\nann: /roll expression:1d6+@{name}\nshows = {score + 1}")
