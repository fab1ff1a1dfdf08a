import json
import re
from pathlib import Path

import pytest

from bot.practice import table
from bot.practice.evening import play
from tests.support import all_seen_by

HERE = Path(__file__).parent
EVENINGS = sorted([*HERE.glob("*.txt"), *(Path(table.__file__).parent / "scenes").glob("*.txt")])
EXAMPLE = re.compile(r"^```evening\n(.*?)^```", re.DOTALL | re.MULTILINE)
MANUAL = [HERE.parent.parent / "README.md", *sorted((HERE.parent.parent / "docs").glob("*.md"))]
PAGES = [page for page in MANUAL if EXAMPLE.search(page.read_text(encoding="utf-8"))]


@pytest.mark.parametrize("path", EVENINGS, ids=lambda path: f"{path.parent.name}/{path.stem}")
async def test_the_evening_plays(stage, path):
    await play(stage, path.read_text(encoding="utf-8"))
    assert stage.history("gm")


@pytest.mark.parametrize("game", ["drokk", "otherworld", "brp"])
async def test_no_recap_reminder_or_export_of_a_campaign_tells_a_player_a_secret(stage, game):
    """A secret starts with qq, and with a player's name next if it is theirs."""
    await play(stage, (HERE / f"{game}-campaign.txt").read_text(encoding="utf-8"))
    for who in ("gm", "ann", "bob"):
        texts = [await all_seen_by(stage, who)]
        for number in (1, 2, 3):
            recap = await stage.do(who, f"/session recap number:{number}")
            download, data = await stage.do(who, "click Download", on=recap), await stage.do(who, "/privacy export")
            texts += [recap.text, *[(await file.read()).decode() for file in (*download.files, *data.files)]]
        for entry in await stage.suggestions(who, '/dossier show name:""'):
            texts.append((await stage.do(who, f"/dossier show name:{json.dumps(entry)}")).text)
        seen = "\n".join(texts)
        assert "The table is waiting for" in seen and "Session 3" in seen
        others = set(re.findall(rf"(?i)qq(?!{who})\w+", seen))
        assert len(others) > 3 if who == "gm" else not others, who


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
async def test_the_manuals_examples_play(stage, page):
    """A page's `evening` blocks are one evening, in order."""
    await play(stage, "\n".join(EXAMPLE.findall(page.read_text(encoding="utf-8"))))
    assert stage.history("gm")


async def test_an_evening_imports_what_it_exported(street):
    await play(
        street,
        """
        gm: /campaign export
        gm in annex: /campaign import file:sector-54.campaign.json
            shows Campaign imported
        """,
    )
