"""One shot or one blow, from the roll to the wound."""

from bot.actions.prompts import CANCEL
from cogs.drokk.combat import bursts
from cogs.drokk.combat.attacking import Exchange, Result
from rules.drokk import blows, gunfire, weapons
from rules.drokk.blows import Blow
from rules.drokk.character import Character
from rules.drokk.gunfire import Shot

_INDIRECT = {"hs": bursts.heatseeker, "r": bursts.ricochet, "he": bursts.high_explosive, "n": bursts.nuclear}


def shoot(
    play: Exchange,
    shooter: Character,
    victim: Character,
    shot: Shot,
    *,
    arms: bool | None = None,
    enclosed: bool | None = None,
) -> Result:
    """Whether a heatseeker `arms`, or a ricochet is `enclosed`, is asked if it is not known."""
    weapons.require_in_hand(shooter, shot.gun, play.scene)
    play.remember(shooter, shot, victim)
    if shot.fire == "hs" and not bursts.is_armed(play, arms):
        shot = gunfire.unarmed_heatseeker(shot)
        play.card.add("Too close for the heatseeker to arm.", small=True)
    gunfire.require_possible(shot)
    play.spend(shooter, shot)
    if shot.fire == "r":
        bursts.require_enclosed(play, enclosed)
    if shot.fire in _INDIRECT:
        result = _INDIRECT[shot.fire](play, shooter, victim, shot)
    elif (result := play.roll(shooter, victim, shot)) is Result.HIT:
        play.shoot(shooter, victim, shot)
    play.note_weapon(shooter, shot.gun)
    return result


def _force(play: Exchange, attacker: Character, target: Character, blow: Blow) -> int:
    """Asked only once the blow has landed, so that the question is no way to sound out an NPC's Hed."""
    force = blow.force or blows.usual_force(attacker, target, blow, play.scene)
    if not blows.kills(target, blow, force, play.scene):
        return force
    pulled = blows.pulled(target, blow, force, play.scene)
    choices = {"kill": "Strike to kill", "pull": "Pull the blow", CANCEL: "Cancel"}
    answer = play.action.ask.choose(
        f"lethal {play.count}", play.question(f"That blow would kill {target.name}"), choices
    )
    return force if answer == "kill" else pulled


def strike(play: Exchange, attacker: Character, victim: Character, blow: Blow) -> Result:
    weapons.require_in_hand(attacker, blow.weapon, play.scene)
    blows.require_possible(attacker, blow)
    play.remember(attacker, blow, victim)
    if (result := play.roll(attacker, victim, blow)) is Result.HIT:
        victim = play.campaign.fresh(victim)
        hit = blows.land(victim, blow, _force(play, attacker, victim, blow), play.scene)
        play.land(attacker, hit, "Blow", secret=True)
    play.note_weapon(attacker, blow.weapon)
    return result
