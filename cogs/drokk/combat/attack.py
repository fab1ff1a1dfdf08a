"""/combat attack, strike and blast."""

from typing import Annotated, Literal

from bot.actions.contexts import Action
from bot.actions.options import Between, GmOnly
from bot.actions.prompts import CANCEL
from bot.cog import Cog
from cogs.drokk.combat import astral, bursts
from cogs.drokk.combat.attacking import Exchange, Result
from cogs.drokk.combat.tracker import COMBAT
from cogs.drokk.game import DROKK
from cogs.drokk.options import Ammo, AtRange, Called, FireMode, Gun, HandWeapon, Unaware
from cogs.options import Entered, Modifier, Targets, WhoAll
from rules.drokk import blows, gunfire, harm, weapons
from rules.drokk.blows import Blow
from rules.drokk.character import Character
from rules.drokk.gunfire import Shot
from rules.drokk.weapons import Weapon
from rules.errors import Refusal

Attackers = Annotated[WhoAll, "Who acts: one, or a mob such as Perp 1-6. The hidden come into view"]
_INDIRECT = {"hs": bursts.heatseeker, "r": bursts.ricochet, "he": bursts.high_explosive, "n": bursts.nuclear}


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


class Attacks(Cog):
    game = DROKK

    @COMBAT.command("Shoot at someone")
    async def attack(
        self,
        action: Action[Character],
        target: Annotated[Targets[Character], "Who it is aimed at"],
        weapon: Gun = "",
        ammo: Ammo = "",
        mode: FireMode = "single",
        range: AtRange | None = None,
        distance: Annotated[float, "In metres, for a heatseeker", Between(0, 1_000_000)] | None = None,
        called: Called = "",
        difficulty: Unaware = "",
        enclosed: Annotated[bool, "For a ricochet"] | None = None,
        armour: Annotated[int, "The BA that this shot meets", Between(0, 99), GmOnly("rule on armour")] | None = None,
        character: Attackers = None,
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        if not target and action.character.condition.astral:
            astral.fight_on(action)
            return
        play, fire = Exchange(action, modifier, difficulty), weapons.read_fire(ammo) if ammo else None

        def shoot(shooter: Character, victim: Character) -> Result:
            gun = weapons.gun_for(shooter, weapon, fire, play.scene)
            part = harm.read_part(called, victim)
            shot = Shot(gun, fire or next(iter(gun.dams)), mode, range or "short", part, armour)
            if shot.fire == "hs" and not bursts.is_armed(play, gunfire.heatseeker_arms(distance, range)):
                shot = gunfire.unarmed_heatseeker(shot)
                play.card.add("Too close for the heatseeker to arm.")
            elif distance is not None and shot.fire != "hs" and not range and not play.count:
                play.card.add("Distance matters only to a heatseeker. For a long shot, add range:long.")
            gunfire.require_possible(shot)
            play.spend(shooter, shot)
            if shot.fire == "r":
                bursts.require_enclosed(play, enclosed)
            if shot.fire in _INDIRECT:
                result = _INDIRECT[shot.fire](play, shooter, victim, shot)
            elif (result := play.roll(shooter, victim, shot)) is Result.HIT:
                play.shoot(shooter, victim, shot)
            play.note_weapon(shooter, gun)
            return result

        play.run(target, ("shoots", "shoot"), shoot)

    @COMBAT.command("Hit someone, hand to hand")
    async def strike(
        self,
        action: Action[Character],
        target: Annotated[Targets[Character], "Who it is aimed at"],
        weapon: HandWeapon = "",
        damage: Annotated[int, "1 to Str − 1. Left out, enough to knock out", Between(1, 99)] | None = None,
        called: Called = "",
        difficulty: Unaware = "",
        character: Attackers = None,
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        if not target and action.character.condition.astral:
            astral.fight_on(action)
            return
        play = Exchange(action, modifier, difficulty)

        def strike(attacker: Character, victim: Character) -> Result:
            blow = Blow(blows.weapon_for(attacker, weapon, play.scene), damage, harm.read_part(called, victim))
            blows.require_possible(attacker, blow)
            if (result := play.roll(attacker, victim, blow)) is Result.HIT:
                victim = action.campaign.fresh(victim)
                hit = blows.land(victim, blow, _force(play, attacker, victim, blow), play.scene)
                notes = [] if blow.weapon is weapons.UNARMED else [blow.weapon.name]
                if blow.part:
                    notes.append(f"to the {blow.part}")
                play.land(attacker, hit, "Blow", note=", ".join(notes), secret=True)
            play.note_weapon(attacker, blow.weapon)
            return result

        play.run(target, ("strikes", "strike"), strike)

    @COMBAT.command("Set off an explosion", gm=True, conspicuous=True)
    async def blast(
        self,
        action: Action[Character],
        damage: Annotated[int, "Its Dam, and its radius in metres", Between(1, 99)] = 4,
        inner: Annotated[Targets[Character], "Who takes it all. Left out, I ask"] = (),
        outer: Annotated[Targets[Character], "Who takes half"] = (),
        kind: Annotated[Literal["explosive", "nuclear", "tad"], "Nuclear has no Dam or rings"] = "explosive",
        dice: Entered = "",
    ) -> None:
        play = Exchange(action)
        near, far = list(inner), list(outer)
        if twice := [actor for actor in far if actor in near]:
            raise Refusal(f"{twice[0].name} is in both rings. Name them in one.")
        if kind == "explosive":
            shot = Shot(Weapon("blast", {"he": damage}), "he")
            caught = bursts.explode(play, None, shot, [], (near, far) if near or far else None)
        else:
            caught = bursts.irradiate(play, None, near + far, tad=kind == "tad", ask=not near + far)
        card = play.card
        # It reads the same whether the blast caught nobody or only the hidden.
        if all(each.hidden for each in caught):
            card.add("Nobody is caught in the open.")
        card.title, card.tone = "An explosion" if kind == "explosive" else "A nuclear burst", "dire"
        action.publish(card)
