"""Hits: damage, armour and its piercing, hit points, and acid."""

from dataclasses import dataclass

from rules import clock
from rules.brp.amounts import require_plain_dice, roll_amount
from rules.brp.character import Character
from rules.brp.rolls import Grade
from rules.brp.stats import ArmourType
from rules.brp.weapons import Weapon
from rules.dice.source import Dice
from rules.records import Timer, changed

# Made up: the article gives a round no length.
ROUND_SECONDS = 12
ACID = "acid"
_MOST_BURNS = 50


@dataclass(frozen=True)
class Blow:
    """What strikes, before the dice."""

    damage: str
    piercing: int = 0
    type: ArmourType = "other"
    acid: bool = False
    meets_armour: bool = True

    def __post_init__(self) -> None:
        if self.acid:
            require_plain_dice(self.damage)


@dataclass(frozen=True)
class Hit:
    blow: Blow
    grade: Grade
    # As rolled, twice over for a critical or an impale.
    damage: int
    # As rolled. None if they wear none, or it was ignored.
    armour: int | None
    blown_through: bool
    taken: int


def blow_of(gun: Weapon, damage: str = "") -> Blow:
    return Blow(damage or gun.damage, gun.piercing, gun.type, gun.acid)


def armour_against(character: Character, kind: ArmourType) -> str | None:
    """Their armour of that very type, or else against any firearm, or else their ordinary armour."""
    worn = character.stats.armour
    amount = worn.get(kind) or (worn.get("firearm") if kind != "other" else None) or worn.get("other")
    return None if amount == "0" else amount


def strike(
    target: Character, blow: Blow, grade: Grade, now: int, dice: Dice, *, blow_through: bool = False
) -> tuple[Character, Hit]:
    """The damage dice are rolled first, then the armour's."""
    damage = sum(roll_amount(blow.damage, dice) for _ in range(2 if grade in ("critical", "impale") else 1))
    worn = armour_against(target, blow.type) if blow.meets_armour else None
    armour = roll_amount(worn, dice) if worn and grade != "impale" else None
    blown = blow_through and not worn and blow.piercing != 0
    # Ruling: armour and damage stop at 0, and negative piercing adds only to real armour.
    stopped = blow.piercing if blown else 0 if armour is None else max(armour - blow.piercing, 0)
    hit = Hit(blow, grade, damage, armour, blown, max(damage - stopped, 0))
    target = wounded(target, hit.taken)
    return _burning(target, blow.damage, now) if blow.acid else target, hit


def wounded(character: Character, damage: int) -> Character:
    return with_hit_points(character, character.hit_points - damage) if damage else character


def healed(character: Character, amount: int) -> Character:
    return with_hit_points(character, character.hit_points + amount)


def with_hit_points(character: Character, hit_points: int) -> Character:
    left = min(max(hit_points, 0), character.healthy)
    character = changed(character, wounds=character.healthy - left, dead=not left)
    return character if left else washed(changed(character, pinned=False, cover="none"))


def washed(character: Character) -> Character:
    return clock.without_timers(character, ACID)


def _burning(target: Character, damage: str, now: int) -> Character:
    count, sides = map(int, damage.split("d"))
    if count == 1 or not target.in_play or len(target.timers) >= _MOST_BURNS:
        return target
    return clock.with_timer(target, now + ROUND_SECONDS, ACID, count - 1, sides)


def burn(target: Character, timer: Timer, dice: Dice) -> Character:
    """Acid does a die less each round. Ruling: armour is rolled against it each time."""
    match timer.numbers:
        case (count, sides) if timer.what == ACID and 1 <= count <= 20 and 1 <= sides <= 100:
            return strike(target, Blow(f"{count}d{sides}", acid=True), "success", timer.due, dice)[0]
    return target


def health(character: Character) -> str:
    """What anyone can see. Badly hurt is half their hit points or fewer."""
    left, healthy = character.hit_points, character.healthy
    return "dead" if not left else "unhurt" if left == healthy else "hurt" if 2 * left > healthy else "badly hurt"
