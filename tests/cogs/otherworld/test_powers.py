from bot.practice.evening import play
from tests.support import refused, snapshot, table

WISHES = {
    "Shapeshifter intent:a cat": "Ash: Energy 4/5, shaped as a cat",
    "Pathfinder intent:a stair": "A way round: a stair",
    "Opener intent:a magic shop": "a magic shop: not yet visited",
    "Dreamscaper intent:sunlit": "Dreamscaped: sunlit",
    "Tulpa crafter intent:guard Bea name:Moth": "Moth · tulpa, made this scene: guard Bea",
    "Shaper intent:a locket targets:Bea": "a locket: held by Bea",
    "Teleporter": "Scene 2\nThe InBetween",
    "Jumper name:Later": "Scene 3: Later",
    "Seer": "↳ tulpa",
}


async def test_each_power_is_kept_when_it_works_and_undone_whole(dream):
    await dream.do("gm", "/mission scene place:The Vault")
    before = await snapshot(dream)
    for wish, kept in WISHES.items():
        for face, works in ((14, False), (16, True)):
            assert "Ash: Energy 5 → 4" in await dream.do("ann", f"/dragonfly power power:{wish} dice:{face}")
            assert (kept in await dream.do("ann", "/mission status")) == works, wish
            await dream.do("gm", "/undo")
            assert await snapshot(dream) == before


async def test_a_loop_takes_back_all_that_powers_did(dream):
    await dream.do("gm", "/mission scene place:The Vault")
    await dream.do("gm", "/dragonfly contest opponent:Hound wins:1")
    await dream.do("gm", "/mission scene start:now")
    was = (await dream.do("bob", "/mission status")).text
    await dream.do("bob", "/dragonfly roll opponent:Hound dice:9 1")
    for wish in sorted(WISHES.keys() - {"Jumper name:Later"}):
        await dream.do("gm", "/gm set character:Bea stats:Energy 5")
        assert not (await dream.do("bob", f"/dragonfly power power:{wish} dice:16")).refused
    await dream.do("bob", "/dragonfly guide")
    await dream.do("gm", "/mission convince")
    await dream.do("bob", "/sheet set stats:Form: a tawny owl")
    before = await snapshot(dream)
    assert "Never was: a locket, a magic shop and Moth" in await dream.do("ann", "/dragonfly power")
    assert (await dream.do("bob", "/mission status")).text == was.replace("Ash ▰▰▰▰▰ Energy 5", "Ash ▰▰▰▰▱ Energy 4")
    assert (await table(dream)).find("Bea").stats.form == "a tawny owl"
    await dream.do("gm", "/undo")
    assert await snapshot(dream) == before
    assert "(erased)" not in await dream.do("ann", "/log show")


async def test_what_loops_cost_and_where_they_go(dream):
    await play(
        dream,
        """
        gm: /mission scene start:earlier
            refused no earlier start
        gm: /gm set character:Ash stats:Energy 1
        ann: /dragonfly power
            shows Ash: Energy 1 → 4
        ann: /dragonfly power
            shows Ash: Energy 4 → 3
        bob: /dragonfly power power:Looper energy:2 dice:20
            shows Bea: Energy 5 → 3
            board shows Ash: Energy 3/5
        gm: /gm set character:Ash stats:Energy 2
        gm: /mission scene name:Second
        cy: /sheet create name:Cy
        cy: /mission join
        cy: /dragonfly guide
        ann: /dragonfly power
            shows Ash: Energy 2 → 1
            shows Cy: Energy 4 → 5
        ann: /dragonfly power
            shows last Energy?
        ann: click Cancel
        gm: /mission scene start:earlier
        ann: /dragonfly power
            shows Scene 1 begins again
            board shows Ash: Energy 1/5
        gm: /gm set character:Ash stats:Energy 3
        gm: /mission scene start:now
        ann: /dragonfly power energy:2
        ann: click Spend it
            shows Ash vanishes
        """,
    )


async def test_the_teleporter_is_held_to_places_visited_and_spirits_convinced(dream):
    await dream.do("cy", "/sheet create name:Cy stats:Power: Teleporter, Energy 9")
    await refused(dream, "cy", "/dragonfly power", "/mission join")
    await play(
        dream,
        """
        gm: /mission scene place:The Vault
        cy: /mission join
        gm: /mission place name:Secret Attic
        gm: /mission entity name:Ghost nature:spirit
        """,
    )
    assert await dream.suggestions("cy", "/dragonfly power place:") == ["The Vault", "The InBetween"]
    await refused(dream, "cy", "/dragonfly power", "nowhere else")
    await refused(dream, "cy", "/dragonfly power place:InBetween", "never been")
    await refused(dream, "cy", "/dragonfly power place:Secret Attic", "No place")
    await dream.do("gm", "/gm set character:Cy stats:Visited: InBetween")
    await refused(dream, "cy", "/dragonfly power targets:Edith", "not yet convinced")
    await refused(dream, "gm", "/dragonfly power character:Cy targets:Ghost", "one of the dead")
    # A spirit and a tulpa get the same answer, so that trying tells the player nothing.
    ghost, hound = [await dream.do("cy", f"/dragonfly power targets:{name}") for name in ("Ghost", "Hound")]
    assert ghost.text.replace("Ghost", "Hound") == hound.text
    await play(
        dream,
        """
        cy: click They can go
            refused for the GM
        gm: click They can go
            shows To The InBetween: Cy and Hound
            board shows Cy: Energy 8/9 · Teleporter · in The InBetween
        gm: /mission travel place:The Pier
        gm: /mission convince
        cy: /dragonfly power
        cy: click The Vault
            shows To The Vault: Ash, Bea, Cy and Edith
        """,
    )


async def test_the_seer_reads_what_is_here(dream):
    await play(
        dream,
        """
        gm: /mission entity name:Hound meaning:Guilt.
        gm: /mission entity name:Lurker nature:dreamer hidden:True
        gm: /mission entity name:Edith place:Far Shore
        gm: /mission place name:The InBetween meaning:Doubt.
        bob: /dragonfly power
        bob: click Details
            shows Hound: tulpa
            hides Guilt
            hides Lurker
            hides Edith
        bob: /dragonfly power targets:Hound, Edith place:InBetween
        bob: click Details
            shows Guilt.
            shows Doubt.
            shows only sensed: Edith
            hides spirit
        gm: click Details
        gm: click Whisper to Bea
        gm: form Text:Nearer.
            shows A whisper for Bea
        """,
    )


async def test_objects_and_tulpas_outlast_the_mission(dream):
    await play(
        dream,
        """
        ann: /dragonfly power power:Shaper dice:16
        ann: form Object:a brass key
        bob: /dragonfly power power:Tulpa crafter intent:watch dice:16
        bob: /mission object name:key holder:Bea
            refused held by Ash
        ann: /mission object name:key holder:Tulpa
        gm: /mission scene
        gm: /mission scene
        gm: /gm set character:Tulpa stats:Bonus +2, Task: think
        gm: /mission end outcome:failure
        ann: /mission status
            shows tulpa, 2 scenes old: think
            shows a brass key: held by Tulpa
            hides Hound
        gm: /mission object name:a lamp
        gm: click Add a lamp
        bob: /mission object name:lamp holder:Bea
        bob: /mission object name:lamp remove:True
            shows a lamp is gone
        """,
    )


async def test_powers_between_missions_and_of_ones_own(city):
    await city.do("cy", "/sheet create name:Cy")
    await refused(city, "cy", "/dragonfly power", "no power yet")
    for wish, words in [
        ("Looper", "no mission"),
        ("Jumper", "no mission"),
        ("Pathfinder", "no mission"),
        ("Dreamscaper", "no place"),
        ("Seeer", "Did you mean Seer"),
        ("Shapeshifter targets:Bea", "no use for the targets"),
        ("Tulpa crafter intent:wait name:7", "bare number"),
        ("Seer energy:5", "takes 6 Energy"),
    ]:
        await refused(city, "ann", f"/dragonfly power power:{wish}", words)
    await play(
        city,
        """
        cy: /sheet set stats:Power: Weaver (ties dreams)
        cy: /dragonfly power intent:knot them energy:1 dice:2
            shows Cy uses Weaver: loosely as intended
            shows Cy: Energy 5 → 3
        ann: /dragonfly power power:weaver dice:15
            shows Ash borrows Weaver: success at a cost
        ann: /dragonfly power power:Shapeshifter intent:a cat dice:16
        ann: /dragonfly power power:Shapeshifter intent:own dice:16
            shows no longer shaped as a cat
        """,
    )


async def test_a_scene_can_be_looped_after_an_import(dream):
    await dream.do("bob", "/dragonfly power power:Shaper intent:a key dice:16")
    dream.files["case.json"] = await (await dream.do("gm", "/campaign export")).files[0].read()
    await play(
        dream,
        """
        gm in other: /campaign import file:case.json
        gm in other: /dragonfly power character:Ash
            shows Never was: a key
            shows Bea: Energy 4 → 5
        """,
    )
