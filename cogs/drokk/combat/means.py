"""One shot or one blow, from the roll to the wound."""

from bot.actions.prompts import CANCEL
from cogs.drokk.combat import bursts
from cogs.drokk.combat.attacking import AttackResolver, Result
from rules.drokk import blows, gunfire, weapons
from rules.drokk.blows import Blow
from rules.drokk.character import Character
from rules.drokk.gunfire import Shot

_INDIRECT = {"hs": bursts.heatseeker, "r": bursts.ricochet, "he": bursts.high_explosive, "n": bursts.nuclear}


def shoot(
    resolver: AttackResolver,
    shooter: Character,
    victim: Character,
    shot: Shot,
    *,
    arms: bool | None = None,
    enclosed: bool | None = None,
) -> Result:
    """Whether a heatseeker `arms`, or a ricochet is `enclosed`, is asked if it is not known."""
    weapons.require_in_hand(shooter, shot.gun, resolver.scene)
    resolver.remember(shooter, shot, victim)
    if shot.fire == "hs" and not bursts.is_armed(resolver, arms):
        shot = gunfire.unarmed_heatseeker(shot)
        resolver.card.add("Too close for the heatseeker to arm.", small=True)
    gunfire.require_possible(shot)
    resolver.spend(shooter, shot)
    if shot.fire == "r":
        bursts.require_enclosed(resolver, enclosed)
    if shot.fire in _INDIRECT:
        result = _INDIRECT[shot.fire](resolver, shooter, victim, shot)
    elif (result := resolver.roll(shooter, victim, shot)) is Result.HIT:
        resolver.shoot(shooter, victim, shot)
    resolver.note_weapon(shooter, shot.gun)
    return result


def _force(resolver: AttackResolver, attacker: Character, target: Character, blow: Blow) -> int:
    """Asked only once the blow has landed, so that the question is no way to sound out an NPC's Hed."""
    force = blow.force or blows.usual_force(attacker, target, blow, resolver.scene)
    if not blows.kills(target, blow, force, resolver.scene):
        return force
    pulled = blows.pulled(target, blow, force, resolver.scene)
    choices = {"kill": "Strike to kill", "pull": "Pull the blow", CANCEL: "Cancel"}
    answer = resolver.action.ask.choose(
        f"lethal {resolver.count}", resolver.question(f"That blow would kill {target.name}"), choices
    )
    return force if answer == "kill" else pulled


def strike(resolver: AttackResolver, attacker: Character, victim: Character, blow: Blow) -> Result:
    weapons.require_in_hand(attacker, blow.weapon, resolver.scene)
    blows.require_possible(attacker, blow)
    resolver.remember(attacker, blow, victim)
    if (result := resolver.roll(attacker, victim, blow)) is Result.HIT:
        victim = resolver.campaign.fresh(victim)
        hit = blows.land(victim, blow, _force(resolver, attacker, victim, blow), resolver.scene)
        resolver.land(attacker, hit, "Blow", secret=True)
    resolver.note_weapon(attacker, blow.weapon)
    return result
