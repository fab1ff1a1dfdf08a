"""/combat attack, strike and blast."""

from collections.abc import Sequence
from typing import Annotated, Literal

from bot.actions.contexts import Action
from bot.actions.options import Between, GmOnly
from bot.cards import Card
from bot.cog import Cog
from cogs.drokk.combat import astral, bursts, means
from cogs.drokk.combat.attacking import AttackResolver, Result
from cogs.drokk.combat.controls import carry_on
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


def _publish(action: Action[Character], card: Card, targets: Sequence[Character]) -> None:
    carry_on(action, card, action.characters)
    if not (card.menus or action.change.decided_the_fight):
        card.offer(action.again(target=targets))
    action.publish(card)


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
        resolver, fire = AttackResolver(action, modifier, difficulty), weapons.read_fire(ammo) if ammo else None

        def shoot(shooter: Character, victim: Character) -> Result:
            gun = weapons.gun_for(shooter, weapon, fire, resolver.scene)
            part = harm.read_part(called, victim)
            shot = Shot(gun, fire or next(iter(gun.dams)), mode, range or "short", part, armour)
            if distance is not None and shot.fire != "hs" and not range and not resolver.count:
                resolver.card.add("Distance matters only to a heatseeker. For a long shot, add range:long.", small=True)
            arms = gunfire.heatseeker_arms(distance, range)
            return means.shoot(resolver, shooter, victim, shot, arms=arms, enclosed=enclosed)

        _publish(action, resolver.card, resolver.run(target, ("shoots", "shoot"), shoot))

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
        resolver = AttackResolver(action, modifier, difficulty)

        def strike(attacker: Character, victim: Character) -> Result:
            blow = Blow(blows.weapon_for(attacker, weapon, resolver.scene), damage, harm.read_part(called, victim))
            return means.strike(resolver, attacker, victim, blow)

        _publish(action, resolver.card, resolver.run(target, ("strikes", "strike"), strike))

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
        resolver = AttackResolver(action)
        near, far = list(inner), list(outer)
        if twice := [actor for actor in far if actor in near]:
            raise Refusal(f"{twice[0].name} is in both rings. Name them in one.")
        if kind == "explosive":
            shot = Shot(Weapon("blast", {"he": damage}), "he")
            caught = bursts.explode(resolver, None, shot, [], (near, far) if near or far else None)
        else:
            caught = bursts.irradiate(resolver, None, near + far, tad=kind == "tad", ask=not near + far)
        card = resolver.card
        # It reads the same whether the blast caught nobody or only the hidden.
        what = {"explosive": "An explosion", "nuclear": "A nuclear burst", "tad": "A TAD’s nuclear burst"}[kind]
        seen = sum(not each.hidden for each in caught)
        card.title, card.tone = f"{what}: {seen or 'nobody'} caught in the open", "dire"
        action.publish(card)
