import pytest

from bot.practice.evening import play


@pytest.fixture
async def city(stage):
    """Ash (ann, a Looper) and Bea (bob, a Seer), between missions. Anyone may enter dice."""
    await play(
        stage,
        """
        gm: /campaign start game:otherworld
        gm: /campaign set setting:entered_dice value:everyone
        ann: /sheet create name:Ash outline:Knight
        bob: /sheet create name:Bea outline:Owl
        """,
    )
    return stage


@pytest.fixture
async def dream(city):
    """A mission in its first scene, in the InBetween, with the witness Edith and a hound at +3."""
    await city.do("gm", "/mission start name:The Case witness:Edith")
    await city.do("gm", "/mission entity name:Hound nature:tulpa")
    return city
