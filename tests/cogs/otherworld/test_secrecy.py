import pytest

from bot.practice.evening import play
from tests.support import all_seen_by

NIGHTMARES = ["NIGHT-one", "NIGHT-two", "NIGHT-three"]
GMS_ONLY = ["HALF-one", "HALF-two", "MEANS-place", "Attic", "Lurker"]
SEERS = ["incidental", "MEANS-clerk"]
LOOKS = [
    "/mission status",
    "/mission history",
    "/sheet show character:Cy",
    "/sheet export character:Cy",
    "/sheet edit character:Cy",
    "/sheet copy character:Cy name:Twin",
    "/dragonfly nightmare character:Cy",
    "/npc show name:Clerk",
    "/sheet show character:Clerk",
    "/odds check opponent:Clerk",
    "/dragonfly power power:Teleporter place:Nowhere",
    "/log show search:NIGHT",
    "/campaign export",
    "/privacy export",
    "/library list",
]


async def everything(stage, who):
    texts = [await all_seen_by(stage, who)]
    for command in LOOKS:
        shown = await stage.do(who, command)
        texts += [shown.text, *[(await file.read()).decode(errors="replace") for file in shown.files]]
    for typed in ("/dragonfly power place:", "/dragonfly power targets:", "/mission convince name:"):
        texts += await stage.suggestions(who, typed)
    return "\n".join(texts)


@pytest.mark.parametrize("npc_stats", ["secret", "open"])
async def test_no_secret_reaches_another_player_by_any_route(city, npc_stats):
    await play(
        city,
        f"""
        gm: /campaign set setting:npc_stats value:{npc_stats}
        cy: /sheet create name:Cy stats:Nightmare: NIGHT-one
        cy: /sheet edit
        cy: form Nightmare:NIGHT-two
        cy: /dragonfly nightmare text:NIGHT-three
        gm: /undo
        gm: /mission start name:Old secret:HALF-one
        gm: /mission end outcome:failure
        gm: /mission start name:New
        gm: /mission brief secret:HALF-two
        gm: /mission place name:Attic meaning:MEANS-place
        gm: /mission entity name:Lurker hidden:True witness:True
        gm: /npc add name:Clerk stats:+2, Nature: incidental, Meaning: MEANS-clerk
        gm: /gm set character:Clerk stats:Nature: incidental, Bonus +3
        bob: /dragonfly power targets:Clerk
        gm: /gm set character:Cy stats:Energy 1
        cy: /dragonfly roll opponent:Clerk dice:1 20
            shows vanishes
        ann: /dragonfly guide
        """,
    )
    secrets = {*NIGHTMARES, *GMS_ONLY, *SEERS}
    for who, may_read in (("ann", ()), ("bob", SEERS), ("cy", NIGHTMARES)):
        seen = await everything(city, who)
        assert {secret for secret in secrets if secret in seen} == set(may_read), who
    kept = await city.bot.store.db.rows("SELECT tag FROM records WHERE body GLOB '*NIGHT*'")
    assert [tag for (tag,) in kept] == ["otherworld.character"]


async def test_no_number_gives_an_npcs_bonus_away(dream):
    await play(
        dream,
        """
        gm: /mission entity name:Hound bonus:+6
        rolls 9 7
        ann: /dragonfly roll ability:Swordplay opponent:Hound
            shows tie
        rolls 2 11
        ann: /dragonfly roll opponent:Hound
            shows Hound 🎲 11
        gm: /undo
        """,
    )
    seen = await all_seen_by(dream, "ann")
    for number in ("+6", "🎲 7", ",20,7,", "Total 17", "15 under"):
        assert number not in seen
    seen = await all_seen_by(dream, "gm")
    assert "Hound 🎲 7" in seen and "Hound: Bonus +6. Total 13" in seen


async def test_a_nightmare_is_its_players_to_write(city):
    await play(
        city,
        """
        gm: /dragonfly nightmare character:Ash
            shows Not written yet
        gm: /dragonfly nightmare character:Ash text:Mine.
            refused their player’s to write
        ann: /dragonfly nightmare text:Falling.
        gm: /gm approve character:Ash
        ann: click Rewrite
            shows Falling.
        ann: form nightmare:Drowning.
        gm: /sheet show character:Ash
            shows Nightmare: Drowning.
            shows Not yet approved
        """,
    )
