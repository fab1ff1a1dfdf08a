import pytest

from tests.process.fake import ANN, Fake
from tests.process.host import Host


@pytest.fixture
async def fake():
    async with Fake() as started:
        yield started


@pytest.fixture
async def host(fake, tmp_path):
    async with Host(fake, tmp_path / "host") as ready:
        yield ready
    assert " ERROR " not in ready.log and "Traceback" not in ready.log, ready.log


@pytest.fixture
async def playing(host, fake):
    """The process is running, with ann as Kade and a perp."""
    await host.start()
    await fake.do("/campaign start game:drokk")
    await fake.do("/sheet create name:Kade outline:street judge stats:Gun 6", ANN)
    await fake.do("/npc add name:Perp stats:Dex 3, Str 9")
    return host
