import pytest

from rules.otherworld.character import Character, Condition, Stats


@pytest.fixture
def dragonfly():
    def make(energy=5, most=5, key=1, abilities=None, **condition):
        condition = Condition(energy_lost=most - energy, trapped=not energy, **condition)
        stats = Stats(energy=most, abilities=abilities or {"Swordplay": 4, "Riding": 3})
        return Character(id=key, called=f"Ash {key}", seat=True, stats=stats, condition=condition)

    return make


@pytest.fixture
def entity():
    def make(nature=None, key=9, hidden=False, **condition):
        stats = Stats(bonus=3, nature=nature)
        return Character(id=key, called="Hound", stats=stats, hidden=hidden, condition=Condition(**condition))

    return make
