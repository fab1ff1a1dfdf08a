import pytest

from bot.practice.evening import play


@pytest.fixture
async def desert(stage):
    """A BRP campaign: gm, ann as Mara, bob as Jon, and a guard whose numbers are easy to spot."""
    await play(
        stage,
        """
        gm: /campaign start game:brp
        ann: /sheet create name:Mara stats:CON 14 SIZ 14 POW 13 DEX 12, Revolver 60%, Craft 70, Lore 60
        bob: /sheet create name:Jon stats:CON 12 SIZ 12 POW 16 DEX 9, Rifle 55%, Help 50, Armour 1d6
        gm: /npc add name:Guard stats:HP 437 POW 19 DEX 37, SMG 83, Craft 87, Armour 1d50, Weapons: Tommy gun
        """,
    )
    return stage
