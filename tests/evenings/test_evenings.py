from pathlib import Path

import pytest

from bot.practice import table
from bot.practice.evening import play

HERE = Path(__file__).parent
EVENINGS = sorted([*HERE.glob("*.txt"), *(Path(table.__file__).parent / "scenes").glob("*.txt")])


@pytest.mark.parametrize("path", EVENINGS, ids=lambda path: f"{path.parent.name}/{path.stem}")
async def test_the_evening_plays(stage, path):
    await play(stage, path.read_text(encoding="utf-8"))
    assert stage.history("gm")
