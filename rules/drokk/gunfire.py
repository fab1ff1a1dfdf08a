"""Shooting."""

from dataclasses import dataclass

from rules.dice.source import Dice
from rules.drokk import harm, rolls
from rules.drokk.character import Character
from rules.drokk.house import HouseRules
from rules.drokk.rolls import Effort, Roll
from rules.drokk.weapons import MODES, REACHES, Mode, Reach, Weapon
from rules.errors import Refusal
from rules.wording import listed


@dataclass(frozen=True)
class Shot:
    attack: Effort
    defence: Effort
    roll: Roll
    damage: int
    armour: int
    target: Character


def shoot(
    shooter: Character,
    target: Character,
    gun: Weapon,
    mode: Mode,
    reach: Reach,
    modifier: int,
    house: HouseRules,
    dice: Dice,
) -> Shot:
    harm.require_able(shooter)
    if target.condition.dead:
        raise Refusal(f"{target.name} is already dead. Choose another target.")
    if mode not in gun.modes:
        raise Refusal(f"The {gun.name} has no {mode} mode. Use {listed(gun.modes, 'or')}.")
    if REACHES.index(reach) > REACHES.index(gun.reach):
        raise Refusal(f"The {gun.name} reaches only {gun.reach} range. Get closer, or use another weapon.")
    attack = (
        rolls.effort(shooter, "Gun").plus("long range", -2 * (reach == "long" and not gun.scoped)).plus("GM", modifier)
    )
    defence = rolls.effort(target, "Dex")
    roll = rolls.opposed(attack.rank, defence.rank, dice)
    # Ruling: an uncalled hit meets the shoulder armour.
    damage, armour = gun.dam + MODES[mode], target.stats.armour.shoulders
    hurt = harm.wound(target, harm.through_armour(damage, armour, house)) if roll.success else target
    return Shot(attack, defence, roll, damage, armour, hurt)
