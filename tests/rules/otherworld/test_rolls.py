from fractions import Fraction

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.otherworld import energy, odds, powers, rolls
from rules.otherworld.character import Character, Condition, Stats
from rules.otherworld.rolls import Effort
from tests.support import scripted


def effort(bonus=0, spent=0):
    return Effort(energy=spent).plus("Ability", bonus)


@pytest.mark.parametrize(
    ("had", "bonus", "spent", "target", "faces", "margin", "verdict", "left"),
    [
        (5, 7, 0, 5, [9], 11, "success", 5),
        (4, 7, 0, 5, [9], 11, "success", 5),
        (4, 7, 0, 5, [8], 10, "success", 4),
        (5, 0, 0, None, [4, 14], -10, "failure", 4),
        (5, 0, 0, None, [5, 14], -9, "failure", 5),
        (4, 4, 1, effort(3), [8, 12], 0, "tie", 3),
        (5, 0, 0, 10, [11], 1, "success", 5),
        (5, 0, 0, 10, [10], 0, "success", 5),
        (5, 0, 0, 10, [9], -1, "failure", 5),
        (5, 0, 0, None, [7, 7], 0, "success", 5),
        (5, 0, 2, 5, [10], 11, "success", 4),
        (2, 7, 2, 15, [13], 11, "success", 0),
        (2, 0, 1, 20, [7], -10, "failure", 0),
        (1, 0, 1, 20, [1], -16, "failure", 0),
        (1, 0, 0, 20, [10], -10, "failure", 0),
        (0, 7, 0, 5, [20], 22, "success", 0),
    ],
)
def test_a_roll_and_its_energy(dragonfly, had, bonus, spent, target, faces, margin, verdict, left):
    with scripted(*((20, face) for face in faces)) as dice:
        roll = rolls.roll(effort(bonus, spent), target, "succeed", dice)
    after = energy.settle(dragonfly(had), spent, roll.energy_change)
    assert (roll.margin, roll.verdict, after.energy, after.trapped) == (margin, verdict, left, left == 0)
    assert (roll.narrates, roll.complication) == (margin >= 11, margin <= -10)


@pytest.mark.parametrize(("target", "faces", "verdict"), [(10, [10], "failure"), (effort(), [4, 4], "tie")])
def test_ties_can_fail_by_house_rule_but_not_when_opposed(target, faces, verdict):
    with scripted(*faces) as dice:
        assert rolls.roll(effort(), target, "fail", dice).verdict == verdict


def test_an_opponent_has_the_opposite_margin():
    with scripted(2, 15) as dice:
        theirs = rolls.roll(effort(4), effort(2), "succeed", dice).reversed
    assert (theirs.margin, theirs.verdict, theirs.narrates) == (11, "success", True)


@pytest.mark.parametrize(("had", "cost", "words"), [(2, 3, "has 2"), (0, 1, "trapped")])
def test_energy_that_is_not_there(dragonfly, had, cost, words):
    with pytest.raises(Refusal, match=words):
        energy.settle(dragonfly(had), cost)


def test_an_npc_has_no_energy(entity):
    assert energy.settle(entity(), 0, -1) == entity()
    with pytest.raises(Refusal, match="NPC"):
        energy.settle(entity(), 1)


def test_a_lowered_maximum_does_not_trap():
    worn = Character(called="Ash", seat=True, stats=Stats(energy=2), condition=Condition(energy_lost=4))
    assert (worn.energy, worn.trapped) == (1, False)


def test_rescue(dragonfly):
    assert energy.rescue(dragonfly(0)) == dragonfly(1)
    assert energy.rescue(dragonfly(0), 5) == dragonfly(5)
    for character, amount in ((dragonfly(1), 1), (dragonfly(0), 6)):
        with pytest.raises(Refusal):
            energy.rescue(character, amount)


@pytest.mark.parametrize(
    ("face", "words"),
    [
        (1, "far"),
        (4, "far"),
        (5, "loosely"),
        (9, "loosely"),
        (10, "near"),
        (14, "near"),
        (15, "very"),
        (19, "very"),
        (20, "just"),
    ],
)
def test_an_own_power_always_works_for_one_point(dragonfly, face, words):
    with scripted((20, face)) as dice:
        use = powers.use_own(dragonfly(4), effort(), dice)
    assert (use.works, use.after.energy, use.nearness.split()[0]) == (True, 3, words)


@pytest.mark.parametrize(
    ("face", "spent", "works", "left"),
    [(5, 0, False, 2), (6, 0, False, 3), (14, 0, False, 3), (15, 0, True, 3), (19, 2, True, 1), (20, 2, True, 2)],
)
def test_borrowing_a_power(dragonfly, face, spent, works, left):
    with scripted(face) as dice:
        use = powers.borrow(dragonfly(4), effort(spent=spent), "succeed", dice)
    assert (use.works, use.after.energy) == (works, left)


def test_a_guide_costs_one(dragonfly):
    assert powers.make_guide(dragonfly(4)).energy == 3


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("Somewhat", 5),
        ("moderate", 10),
        ("VERY difficult", 15),
        ("impossible", 20),
        (" 1 ", 1),
        ("999", 999),
        ("", None),
        ("Blind luck", None),
    ],
)
def test_difficulties(typed, target):
    assert rolls.read_difficulty(typed) == target


@pytest.mark.parametrize("typed", ["difficult", "0", "-5", "1000", "modrate", "9" * 5000, "10.5"])
def test_unclear_difficulties(typed):
    with pytest.raises(Refusal):
        rolls.read_difficulty(typed)


@pytest.mark.parametrize(
    ("typed", "bonus"),
    [
        ("riding", 3),
        ("Riding, hide and seek", 5),
        ("Riding+Swordplay", 4),
        ("riding and swordplay", 4),
        ("Riding, riding", 3),
        ("Riding +3", 3),
        ("Riding +3, Swordplay 1", 4),
        ("+6", 6),
        ("−2", -2),
        ("99", 99),
        ("none", 0),
        ("", 0),
    ],
)
def test_abilities_stack_however_they_are_typed(dragonfly, typed, bonus):
    character = dragonfly(abilities={"Riding": 3, "Hide and seek": 2, "Swordplay": 1})
    assert rolls.read_effort(character, typed).bonus == bonus


@pytest.mark.parametrize("typed", ["Ridnig", "Riding +5", "100", ","])
def test_unclear_abilities(dragonfly, typed):
    with pytest.raises(Refusal):
        rolls.read_effort(dragonfly(), typed)


@given(st.integers(-5, 12), st.integers(0, 4), st.sampled_from([5, 15, 27, None, effort(3)]), st.booleans())
def test_odds_match_icepool(bonus, spent, target, ties_succeed):
    opposed = isinstance(target, Effort)
    margin = icepool.d20 + bonus + 3 * spent - (icepool.d20 + 3 if opposed else target or icepool.d20)
    character = Character(called="Ash", seat=True, stats=Stats(energy=4))
    assert odds.chances(effort(bonus, spent), target, "succeed" if ties_succeed else "fail", character) == odds.Chances(
        success=margin.probability(">=" if ties_succeed and not opposed else ">", 0),
        tie=margin.probability("==", 0) * opposed,
        narrates=margin.probability(">", 10),
        complication=margin.probability("<=", -10),
        nightmare={4: Fraction(1), 3: margin.probability("<=", -10)}.get(spent, 0),
    )
