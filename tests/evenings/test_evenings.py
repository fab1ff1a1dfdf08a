import re
from pathlib import Path

import pytest

from bot.practice import table
from bot.practice.evening import play

HERE = Path(__file__).parent
EVENINGS = sorted([*HERE.glob("*.txt"), *(Path(table.__file__).parent / "scenes").glob("*.txt")])
EXAMPLE = re.compile(r"^```evening\n(.*?)^```", re.DOTALL | re.MULTILINE)
MANUAL = [HERE.parent.parent / "README.md", *sorted((HERE.parent.parent / "docs").glob("*.md"))]
PAGES = [page for page in MANUAL if EXAMPLE.search(page.read_text(encoding="utf-8"))]


@pytest.mark.parametrize("path", EVENINGS, ids=lambda path: f"{path.parent.name}/{path.stem}")
async def test_the_evening_plays(stage, path):
    await play(stage, path.read_text(encoding="utf-8"))
    assert stage.history("gm")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
async def test_the_manuals_examples_play(stage, page):
    """A page's `evening` blocks are one evening, in order."""
    await play(stage, "\n".join(EXAMPLE.findall(page.read_text(encoding="utf-8"))))
    assert stage.history("gm")
