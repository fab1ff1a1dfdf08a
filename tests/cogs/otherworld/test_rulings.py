"""Who is within reach, what a loop restores, and what one case leaves for the next."""

import pytest

from bot.practice.evening import play
from tests.support import refused, table


async def test_a_player_cannot_reach_someone_who_is_elsewhere(dream):
    await play(dream, "gm: /mission entity name:Edith place:Far Shore\ngm: /mission object name:Lamp holder:Ash")
    await play(dream, "gm: /mission travel place:Pier targets:Bea")
    for command in (
        "/dragonfly roll opponent:Edith",
        "/dragonfly roll opponent:Bea",
        "/dragonfly power power:Teleporter place:InBetween targets:Bea",
        "/dragonfly power power:Shaper intent:a key targets:Edith",
        "/mission object name:Lamp holder:Bea",
    ):
        assert "Far Shore" not in await refused(dream, "ann", command, "is not where Ash is")


@pytest.mark.parametrize(
    "lines",
    [
        "gm: /dragonfly roll character:Ash opponent:Edith",
        "gm: /gm call targets:Ash opponent:Edith\nann: click Roll\nann: choose No Ability",
        "gm: /dragonfly contest opponent:Edith\nann: /dragonfly roll opponent:Edith",
    ],
    ids=["typed", "called", "contest"],
)
async def test_a_gm_can_arrange_a_roll_at_a_distance_and_nobody_moves(dream, lines):
    await dream.do("gm", "/mission entity name:Edith place:Far Shore")
    was = (await table(dream)).find("Edith")
    await play(dream, f"{lines}\nshows Ash against Edith")
    assert (await table(dream)).find("Edith") == was


async def test_a_contest_to_free_the_trapped_scores(dream):
    await play(
        dream,
        """
        gm: /gm set character:Ash stats:trapped
        gm: /dragonfly contest side:Ash, Bea opponent:+2 wins:3
        ann: /dragonfly roll opponent:Opposition dice:10 7
            shows 1–0
        bob: /dragonfly roll opponent:Opposition dice:10 7
            shows 2–0
        ann: click Other roll
        rolls 10 7
        ann: choose No Ability
            shows The contest is won by Ash and Bea
        gm: click Rescue Ash
            shows Ash: Energy 0 → 1
        """,
    )


async def test_one_who_vanishes_mid_contest_is_out_of_it(dream):
    await play(
        dream,
        """
        gm: /dragonfly contest opponent:Hound
        gm: /gm set character:Ash stats:trapped
        gm: /dragonfly contest score:1-1
        ann: click Other roll
            refused trapped
        gm: /dragonfly roll character:Ash opponent:Hound dice:15 5
            board shows 1–1
        """,
    )


async def test_a_loop_leaves_the_scene_as_it_was_at_its_start(dream):
    await play(dream, "gm: /dragonfly contest opponent:Hound name:Chase score:1-0\ngm: /mission scene start:now")
    was = (await dream.do("bob", "/mission status")).text
    await play(
        dream,
        """
        gm: /dragonfly contest name:Chase score:3-0
        gm: /dragonfly contest opponent:+2 name:Riddle score:0-3
        gm: /dragonfly contest opponent:+4 name:Duel
        ann: /dragonfly power
            shows Never was: Duel, Opposition and Opposition 2
        """,
    )
    assert (await dream.do("bob", "/mission status")).text == was.replace("Ash ▰▰▰▰▰ Energy 5", "Ash ▰▰▰▰▱ Energy 4")


async def test_a_seer_with_nobody_in_view_pays_only_to_ask_the_gm(city):
    await play(city, "gm: /mission start name:Case\ngm: /mission entity name:Lurker hidden:True")
    await refused(city, "bob", "/dragonfly power", "nothing is spent")
    asked = await city.do("bob", "/dragonfly power intent:Is she near?")
    assert "what does Bea see" in asked and "Energy 5 → 4" in asked and f"<@{city.person('gm').id}>" in asked


async def test_a_dealt_secret_names_what_was_made(city):
    await play(
        city,
        """
        gm: /npc add name:Hound
        gm: /mission start dice:1 1 1 1 1
        gm: /mission scene place:The Drowned Library
        gm: /mission end outcome:failure
        gm: /mission start dice:2 1 1 2 2
        gm: /mission status
            shows Dreamscape: The Drowned Library 2
            shows The Drowned Library 2: unknown to the players
            shows In the way: Hound 2
        """,
    )


async def test_an_edit_clears_approval_on_its_own_card(city):
    await play(
        city,
        """
        gm: /gm approve character:Ash
        ann: /sheet set stats:Riding 1
            shows Not yet approved
            hides Approved by
        """,
    )


async def test_no_opposition_is_left_for_the_next_mission(dream):
    await play(
        dream,
        """
        gm: /dragonfly contest opponent:+2
        gm: /mission end outcome:failure
        gm: /dragonfly contest opponent:+3 name:The trial
        gm: /mission start name:Next
            board hides Opposition
        """,
    )


@pytest.mark.parametrize(
    "command",
    [
        "brief secret",
        "brief brief",
        "place name:Pier description",
        "place name:Pier meaning",
        "entity name:Hound meaning",
    ],
)
async def test_text_that_is_written_over_is_shown_with_undo(dream, command):
    assert "replaces" not in await dream.do("gm", f"/mission {command}:First.")
    shown = await dream.do("gm", f"/mission {command}:Second.")
    assert shown.ephemeral and "brings back: First." in shown
    await dream.do("gm", "click Undo", on=shown)
    assert "brings back: First." in await dream.do("gm", f"/mission {command}:Third.")


async def test_a_teleport_says_that_a_contest_goes_on(dream):
    await play(
        dream,
        """
        gm: /mission scene place:Kitchen
        gm: /dragonfly contest opponent:Hound name:The chase
        bob: /dragonfly power power:Teleporter dice:16
            shows The chase goes on
        """,
    )


async def test_removing_a_place_strands_nobody(dream):
    await play(
        dream,
        """
        gm: /mission entity name:Edith place:Far Shore
        gm: /mission place name:Far Shore remove:True
        ann: /dragonfly roll opponent:Edith
            shows Ash against Edith
        """,
    )


async def test_a_contest_is_named_after_all_its_opponents_in_view(dream):
    await play(
        dream,
        """
        gm: /npc add name:Clerk count:3 stats:+1
        gm: /npc add name:Lurker stats:+1 hidden:true
        gm: /dragonfly contest opponent:Clerk 1-2, Lurker
            shows Against Clerk 1 and Clerk 2: first to 3
        gm: /dragonfly contest end:true
        gm: /dragonfly contest opponent:Clerk 1-3, Lurker
            shows Against Clerk 1 and 2 others: first to 3
        """,
    )
