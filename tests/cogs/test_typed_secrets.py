"""Anyone can open a command's public reply and read its options, so a card made from a secret is a follow-up."""

import pytest

from bot.practice.evening import play

SET_UP = {
    "drokk": "ann: /sheet create name:Kade\ngm: /npc add name:Perp",
    "otherworld": "ann: /sheet create name:Ash\nbob: /sheet create name:Bea",
    "brp": "gm: /project create name:Old value:300 skill:60 milestones:100 Keel secret:True",
}


@pytest.mark.parametrize(
    ("game", "who", "command", "options", "covered"),
    [
        ("drokk", "gm", "gm whisper", {"character": "Kade", "text": "SECRET"}, True),
        ("drokk", "gm", "npc add", {"name": "Boss", "stats": "Gun 8"}, True),
        ("drokk", "gm", "npc add", {"name": "Perp"}, False),
        ("drokk", "gm", "gm set", {"character": "Perp", "stats": "Str 1"}, True),
        ("drokk", "gm", "gm set", {"character": "Kade", "stats": "Str 1"}, False),
        ("drokk", "gm", "sheet set", {"character": "Perp", "stats": "Gun 8"}, True),
        ("drokk", "ann", "sheet set", {"stats": "Gun 8"}, False),
        ("drokk", "gm", "vehicle add", {"name": "Van", "stats": "Spd 9, BA 2, Mass 9"}, True),
        ("otherworld", "cy", "sheet create", {"name": "Cy", "stats": "Nightmare: SECRET"}, True),
        ("otherworld", "ann", "sheet set", {"stats": "Nightmare: SECRET"}, True),
        ("otherworld", "gm", "mission start", {"name": "Case", "secret": "SECRET"}, True),
        ("otherworld", "gm", "mission start", {"name": "Case"}, False),
        ("otherworld", "ann", "dragonfly roll", {"opponent": "Bea", "energy": 2}, True),
        ("otherworld", "ann", "dragonfly roll", {"difficulty": "10", "energy": 2}, False),
        ("brp", "gm", "project create", {"name": "Ship", "value": 500, "skill": "60", "secret": True}, True),
        ("brp", "gm", "project create", {"name": "Ship", "value": 500, "skill": "60"}, False),
        ("brp", "gm", "project set", {"setting": "value", "value": "400"}, True),
        ("brp", "gm", "project meet", {"milestone": "100"}, True),
    ],
)
async def test_the_reply_that_carries_a_typed_secret_is_private(stage, game, who, command, options, covered):
    await play(stage, f"gm: /campaign start game:{game}\n{SET_UP[game]}")
    result = await stage.person(who).slash(stage.channel(), command, **options)
    *covers, card = [each.message for each in (result.response, *result.followups)]
    assert [cover.flags.ephemeral for cover in covers] == [True] * covered
    assert not card.flags.ephemeral and "SECRET" not in str(card.embeds[0].to_dict())
