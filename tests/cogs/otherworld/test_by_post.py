"""A contest's waits, and players who are away."""

import pytest

from bot.practice.evening import play
from tests.support import all_seen_by, refused


@pytest.fixture
async def chase(dream):
    await dream.do("gm", "/dragonfly contest opponent:Hound wins:5")
    return dream


async def test_a_wait_lasts_until_whoever_is_called_rolls(chase):
    await play(
        chase,
        """
        wait 3 hours
        bob: /dragonfly roll opponent:Hound dice:10 10
        gm: /dragonfly contest wins:4
        ann: /session waiting
            shows as Ash: their roll in a contest, for 3 hours
        rolls 10 10
        ann: choose Swordplay +4
        """,
    )
    assert "as Bea: their roll in a contest, since just now" in await chase.do("ann", "/session waiting")


async def test_a_reminder_comes_once_and_names_nobody_hidden(dream):
    await play(
        dream,
        """
        gm: /campaign set setting:remind value:24h
        gm: /mission entity name:qqLurker hidden:True
        gm: /dragonfly contest opponent:qqLurker
        restart
        wait 25 hours
            shows as Ash
        wait 25 hours
            hides as Ash
        """,
    )
    assert "qq" not in await all_seen_by(dream, "ann")


async def test_a_loop_begins_the_wait_again(chase):
    await play(chase, "gm: /mission scene start:now\nwait 3 hours\nann: /dragonfly power")
    assert "since just now" in await chase.do("ann", "/session waiting")


async def test_the_absent_are_passed_over_and_with_nobody_left_the_gm_rolls(chase):
    await play(
        chase,
        """
        ann: /session away
            shows Bea’s roll
        rolls 10 10
        bob: choose Persuade +4
            shows Bea’s roll
        ann: /session back
        bob: /session waiting
            shows as Bea
        ann: /session away
        bob: /session away
            shows Hound’s roll
        gm: choose Roll against Ash
        rolls 10 10
        gm: choose Swordplay +4
            shows Hound against Ash: failure
        """,
    )
    assert "The GM, as Hound" in await chase.do("ann", "/session waiting")


async def test_a_delegate_plays_but_reads_no_secret(chase):
    await play(
        chase,
        """
        bob: /dragonfly nightmare text:qqsmoke
        gm: /mission entity name:Hound meaning:qqguilt
        bob: /dragonfly power targets:Hound
        gm: /mission object name:Locket holder:Bea
        bob: /session away delegate:@ann
        ann: /mission object name:Locket holder:Ash
        ann: click Other roll
        ann: choose Bea
        rolls 10 10
        ann: choose Flying +3
            shows Bea against Hound: tie
        ann: /dragonfly power character:Bea targets:Edith
        ann: click Details
            shows Edith: spirit
        ann: /sheet show character:Bea
            hides qq
        ann: /dossier show name:Edith
            hides spirit
        """,
    )
    await refused(chase, "ann", "/dragonfly nightmare character:Bea", "Only their player")
    assert await chase.suggestions("ann", "/dragonfly nightmare character:") == ["Ash"]
    assert "qq" not in await all_seen_by(chase, "ann")


async def test_a_delegate_is_asked_when_their_charge_is_opposed_and_leads_them_home(dream):
    await play(
        dream,
        """
        bob: /session away delegate:@ann
        gm: /dragonfly roll character:Hound opponent:Bea
        rolls 10 10
        ann: choose Persuade +4
            shows Hound against Bea: failure
        gm: /gm set character:Ash stats:Energy 2
        gm: /mission convince
        """,
    )
    assert "Bea makes a dragonfly" in await dream.do("ann", "click Make a dragonfly (1 Energy)")
