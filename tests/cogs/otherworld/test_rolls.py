from bot.practice.evening import play
from tests.support import all_seen_by, refused, snapshot


async def test_rolls_show_their_working(dream):
    await play(
        dream,
        """
        ann: /dragonfly roll ability:swordplay, riding difficulty:nearly impossible energy:1 modifier:-2 dice:12
            shows Ash tries Swordplay and Riding: success at a cost
            shows 🎲 12 · needs 12
            shows Swordplay +4, Riding +3, GM −2, 1 Energy +3. Total 20 against 20 (nearly impossible): level
            hides Ruling
            hides [Again]
        ann: click Details
            shows Ruling: a tie succeeds
        ann: /dragonfly roll ability:Riding difficulty:5 dice:13
            shows and regains 1 Energy
            shows Ash: Energy 4 → 5
        rolls 1
        ann: click Again
            shows Ash tries Riding: failure
        gm: /campaign set setting:ties value:fail
        ann: /dragonfly roll difficulty:10 dice:10
            shows Ash rolls: failure
        cy: /dragonfly roll ability:4 opponent:+3 energy:1 dice:5 8
            shows cy against Opponent: success
            shows cy is 1 over
        gm: /dragonfly roll character:Hound difficulty:10 dice:9
            shows Hound rolls: success
            hides 2 over
        """,
    )
    assert await dream.suggestions("ann", "/dragonfly roll ability:Riding, sw") == ["Riding, Swordplay"]


async def test_bad_rolls_change_nothing(dream):
    await dream.do("dee", "/sheet create name:Ames outline:Detective")
    for who, options, words in [
        ("ann", "ability:Swordpaly", "Did you mean Swordplay"),
        ("ann", "energy:6", "Ash has 5"),
        ("ann", "difficulty:10 opponent:Hound", "not both"),
        ("ann", "opponent:Ash", "themselves"),
        ("ann", "opponent:Ames", "waking world"),
        ("ann", "character:Bea", "Only their player"),
        ("ann", "dice:21", "d20"),
        ("ann", "energy:1 visibility:private", "outside the game"),
        ("ann", "opponent:Bea visibility:private", "cannot be private"),
        ("cy", "ability:Riding", "bare bonus"),
        ("dee", "", "waking world"),
        ("gm", "character:Hound energy:1", "NPC"),
    ]:
        await refused(dream, who, f"/dragonfly roll {options}", words)


async def test_two_players_commit_unseen_before_any_die(dream):
    before = await snapshot(dream)
    asked = await dream.do("ann", "/dragonfly roll ability:Swordplay opponent:Bea")
    assert asked.ephemeral
    waiting = await dream.do("ann", "choose Spend 2 Energy")
    assert "Ash opposes Bea" in waiting and not waiting.ephemeral
    seen = await all_seen_by(dream, "bob")
    assert "2 Energy +6" not in seen and "Ash 🎲" not in seen and "Ash: Energy 3" not in seen
    assert await snapshot(dream) == before
    await refused(dream, "ann", "choose Flying +3", "another player", on=waiting)
    await dream.restart()
    await play(
        dream,
        """
        bob: choose Spend 1 Energy, Spend 2 Energy
            shows Choose again
        rolls 10 3
        bob: choose Flying +3, Spend 1 Energy
            shows Ash is 11 over
            shows complication for Bea
            shows Ash: Energy 5 → 4
            shows Bea: Energy 5 → 3
        gm: /undo
        """,
    )
    assert await snapshot(dream) == before


async def test_a_hidden_entity_attacks_and_the_gm_answers_for_the_absent(dream):
    await play(
        dream,
        """
        gm: /mission entity name:Lurker bonus:5 hidden:True
            board hides Lurker
        gm: /dragonfly roll character:Lurker opponent:Ash dice:20 2
            hides Lurker
        ann: click Details
            shows Someone unseen opposes Ash
        gm: click Details
        gm: choose Spend 5 Energy, the last: nightmare
        """,
    )
    assert "Lurker against Ash: success" in await all_seen_by(dream, "bob")
    assert "Ash: Energy 0/5, in their nightmare" in dream.boards()[0]


async def test_the_last_point_and_the_nightmare(dream):
    await dream.do("gm", "/gm set character:Ash stats:Energy 1")
    before = await snapshot(dream)
    await dream.do("ann", "/dragonfly guide")
    await dream.do("ann", "click Cancel")
    assert await snapshot(dream) == before
    await refused(dream, "gm", "/dragonfly rescue", "Nobody is in their nightmare")
    assert "vanishes" in await dream.do("ann", "/dragonfly roll difficulty:20 dice:10")
    for action in ("power", "guide", "roll energy:1", "roll opponent:Bea", "roll opponent:Hound"):
        await refused(dream, "ann", f"/dragonfly {action}", "trapped")
    await refused(dream, "bob", "/dragonfly roll opponent:Ash", "trapped")
    await refused(dream, "ann", "/dragonfly rescue", "Only a GM")
    await refused(dream, "gm", "/dragonfly rescue character:Bea", "not in their nightmare")
    await play(
        dream,
        """
        ann: /dragonfly roll opponent:+2 dice:20 1
            shows in their nightmare: success
            hides regains
        gm: /mission scene place:The Vault
            shows Still in a nightmare: Ash
        gm: /dragonfly nightmare
            shows Ash’s nightmare
        gm: /dragonfly rescue energy:2
            shows Energy 0 → 2
        ann: /mission status
            shows The Vault: visited by Ash and Bea
        """,
    )


async def test_a_contest(dream):
    await refused(dream, "ann", "/dragonfly contest opponent:Hound", "Only a GM")
    await refused(dream, "gm", "/dragonfly contest wins:2", "No contest")
    await refused(dream, "gm", "/dragonfly contest opponent:Ash side:Ash", "both sides")
    begun = await dream.do("gm", "/dragonfly contest opponent:Hound")
    assert "Placeholder" not in begun and "Placeholder: 3 wins" in await dream.do("gm", "click Details", on=begun)
    await play(
        dream,
        """
        gm: /dragonfly contest opponent:Hound wins:2
            shows The contest changes
        ann: /dragonfly roll opponent:Edith dice:9 1
            board shows first to 2 Ash and Bea 0–0 Hound
        cy: click Other roll
            refused nobody in this contest
        gm: click Other roll
        gm: click Hound
        gm: click Bea
        rolls 5 9
        bob: choose No Ability
            shows Hound against Bea: failure
            board shows 1–0
        gm: /dragonfly contest score:two
            refused such as 2-1
        gm: /dragonfly contest score:1-1
        bob: /dragonfly contest
            shows 1–1
        ann: /dragonfly roll ability:Riding opponent:Hound dice:9 8
            shows The contest is won by Ash and Bea
            board hides first to
        ann: click Other roll
            refused the contest is over
        gm: /dragonfly contest opponent:+2 side:Ash name:Duel
            shows Ash 0–0 Opposition
        gm: /dragonfly contest opponent:Bea name:Race
            shows Ash 0–0 Bea
        gm: /dragonfly contest end:True
            refused Duel or Race
        gm: /dragonfly contest name:duel end:True
            board hides Duel
        gm: /mission scene
            shows Left unresolved: Race
        """,
    )


async def test_a_called_roll_lets_each_player_spend(dream):
    await play(
        dream,
        """
        ann: /sheet create name:Ames outline:Detective
        gm: /gm call trait:Flying difficulty:10 modifier:1
            shows Bea: Flying +3, GM +1, against 10 (moderate)
            shows Ash: any Ability that fits (has no Flying)
            hides Ames
        bob: click Roll
        rolls 4
        bob: choose Spend 1 Energy
            shows Bea tries Flying: success
            shows 1 over
            shows Bea: Energy 5 → 4
        ann: click Roll
        rolls 4
        ann: choose Riding +3
            shows 2 under
            shows Everyone has rolled
        """,
    )


async def test_odds_show_what_each_point_buys(dream):
    await play(
        dream,
        """
        ann: /odds check trait:Swordplay difficulty:15
            shows 0 Energy: 50.0%
            shows 1 Energy: 65.0% +15.0%
            shows 5 Energy: 100.0% narrate 70.0%, nightmare 100.0%
            hides 6 Energy
        ann: /odds check trait:Swordplay opponent:Hound
            refused secret
        ann: /odds check trait:Riding opponent:Hound against:+3
            shows 0 Energy: 47.5% tie 5.0%
        gm: /odds check trait:Riding opponent:Hound character:Ash
            shows 0 Energy: 47.5%
        ann: /odds check trait:Riding opponent:Bea against:Flying
            shows 0 Energy: 47.5%
        cy: /odds check
            shows 0 Energy: 52.5%
        ann: /odds check trait:seer
            shows 0 Energy: 30.0% complication 25.0%
            hides 5 Energy
        ann: /odds check trait:Looper
            shows always works
        """,
    )


async def test_a_call_can_name_an_opponent(stage):
    await play(
        stage,
        """
        gm: /campaign start game:otherworld
        ann: /sheet create name:Ash stats:Riding +3
        gm: /npc add name:Wolf stats:Bonus +5
        gm: /gm call trait:Riding opponent:Wolf difficulty:10
            refused Give only one
        gm: /gm call trait:Riding opponent:Wolf
        ann: click Roll
        rolls 10 9
        ann: click No Energy
            shows Ash against Wolf
            shows failure
        """,
    )
