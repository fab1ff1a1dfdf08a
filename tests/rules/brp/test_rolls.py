from fractions import Fraction

import icepool
import pytest

from rules.brp import rolls
from rules.brp.rolls import GRADES, Chance, Ladder
from rules.errors import Refusal


@pytest.mark.parametrize(
    ("chance", "die", "fumble", "grade"),
    [
        (60, 1, "00", "impale"),
        (60, 2, "00", "critical"),
        (60, 12, "00", "critical"),
        (60, 13, "00", "success"),
        (61, 13, "00", "critical"),
        (60, 60, "00", "success"),
        (60, 61, "00", "failure"),
        (60, 99, "00", "failure"),
        (60, 100, "00", "fumble"),
        (122, 99, "00", "success"),
        (122, 100, "00", "fumble"),
        (1, 1, "00", "impale"),
        (0, 1, "00", "failure"),
        (98, 98, "99-00", "success"),
        (98, 99, "99-00", "fumble"),
        (99, 99, "99-00", "success"),
    ],
)
def test_grades(chance, die, fumble, grade):
    assert Ladder(fumble=fumble).graded(Chance("Skill", chance), die).grade == grade


@pytest.mark.parametrize(
    ("skill", "difficulty", "chance"),
    [
        (61, "", 61),
        (61, "Hard", 31),
        (61, "very  hard", 16),
        (61, "easy", 122),
        (61, "very easy", 244),
        (61, "3 harder", 8),
        (10, "3 steps easier", 80),
    ],
)
def test_difficulty(skill, difficulty, chance):
    assert rolls.with_difficulty(Chance("Skill", skill), difficulty).value == chance


@pytest.mark.parametrize("typed", ["2", "-10", "impossible", "hard easy"])
def test_an_unclear_difficulty_is_refused(typed):
    with pytest.raises(Refusal, match="not a difficulty"):
        rolls.with_difficulty(Chance("Skill", 50), typed)


def test_steps_are_netted_before_rounding_and_a_modifier_comes_last():
    assert Chance("Skill", 45).harder("a").easier("b").value == 45
    assert Chance("Skill", 45).plus("GM", 10).harder("a").value == 33
    assert Chance("Skill", 5).plus("GM", -10).value == 0


@pytest.mark.parametrize(("active", "passive", "chance"), [(10, 10, 50), (13, 20, 15), (14, 12, 60), (1, 30, 0)])
def test_resistance(active, passive, chance):
    assert rolls.resistance(("", active), ("", passive)).value == chance


@pytest.mark.parametrize("chance", [1, 4, 15, 60, 98, 99, 100, 200, 600])
@pytest.mark.parametrize("fumble", ["00", "99-00"])
def test_odds_agree_with_icepool(chance, fumble):
    die, lowest_fumble = icepool.d100, 99 if fumble == "99-00" and chance < 99 else 100
    odds = {
        GRADES["stormbringer"][level]: each
        for level, each in Ladder(fumble=fumble).odds(Chance("Skill", chance)).items()
    }
    assert odds["impale"] == Fraction(1, 100)
    assert odds["impale"] + odds["critical"] == die.probability("<=", min((chance + 4) // 5, 99))
    assert odds["failure"] + odds["fumble"] == die.probability(">", min(chance, lowest_fumble - 1))
    assert odds["fumble"] == die.probability(">=", lowest_fumble)
    assert sum(odds.values()) == 1
