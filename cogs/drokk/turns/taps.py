"""One tap a turn: what the Attack… menu, and the button for a row of NPCs, run."""

from dataclasses import replace
from functools import partial

from bot.actions.bindings import Stale
from bot.actions.contexts import Action
from bot.cards import Card
from bot.cog import Cog, button_only
from cogs.drokk.cards import scene_of
from cogs.drokk.combat import astral, means
from cogs.drokk.combat.attacking import AttackResolver, Result, choose_target
from cogs.drokk.combat.controls import carry_on
from cogs.drokk.combat.tracker import COMBAT
from cogs.drokk.game import DROKK
from cogs.drokk.psi import matter, minds
from cogs.general.fights import pass_turn, require_fight
from cogs.options import Targets, Who
from rules.drokk import gunfire, harm, initiative, readiness
from rules.drokk.blows import Blow
from rules.drokk.character import Character, Ready, Way, require_living
from rules.drokk.gunfire import Shot
from rules.drokk.weapons import Mode, Reach
from rules.names import who


def end_action(action: Action[Character], card: Card, actor: Character) -> None:
    """Passes the turn if that was their last action."""
    if initiative.has_turn(action.campaign.fresh(actor)):
        carry_on(action, card, [actor])
    elif not action.change.decided_the_fight:
        pass_turn(action, COMBAT.name)


def _use(
    resolver: AttackResolver,
    attacker: Character,
    victim: Character,
    using: Shot | Blow,
    reach: Reach | None = None,
    part: str = "",
) -> Result:
    part = harm.read_part(part, victim)
    if isinstance(using, Blow):
        return means.strike(resolver, attacker, victim, replace(using, part=part))
    shot = replace(using, reach=reach or "short", part=part)
    return means.shoot(resolver, attacker, victim, shot, arms=gunfire.heatseeker_arms(None, reach))


class Taps(Cog):
    game = DROKK

    @button_only("combat turn attack")
    async def attack(
        self,
        action: Action[Character],
        target: Targets[Character],
        character: Who,
        way: Way | None = None,
        weapon: str = "",
        ammo: str = "",
        mode: Mode = "single",
        range: Reach | None = None,
        called: str = "",
    ) -> None:
        """With no `way`, it uses what they have ready."""
        attacker = action.character
        ready = Ready(way, weapon or None, ammo or None, mode) if way else None
        using = readiness.means_of(attacker, scene_of(action), ready)
        (victim,) = target or choose_target(action, attacker)
        if isinstance(using, Shot | Blow):
            resolver, verbs = (
                AttackResolver(action),
                ("shoots", "shoot") if isinstance(using, Shot) else ("strikes", "strike"),
            )
            resolver.run([victim], verbs, partial(_use, resolver, using=using, reach=range, part=called))
            card = resolver.card
        elif using == "astral":
            card = astral.exchange(action, attacker, victim)
        elif using == "mind":
            card = minds.attack_minds(action, [victim])
        else:
            card = matter.set_alight(action, victim)
        action.change.save(readiness.keeping_on(action.campaign.fresh(attacker)))
        end_action(action, card, attacker)
        action.publish(card)

    @button_only("combat turn mob", gm=True)
    async def mob(self, action: Action[Character]) -> None:
        """Each takes their own turn, so that ties count as usual. Once the target falls, the rest keep theirs."""
        campaign, resolver = action.campaign, AttackResolver(action)
        row = readiness.in_a_row(require_fight(campaign, COMBAT.name), resolver.scene)
        if row[:1] != [campaign.up]:
            raise Stale("play has moved on")
        (victim,) = choose_target(action, *row)
        require_living(victim)
        resolver.mob, acted = True, {}
        while (up := campaign.up) and up.id in {each.id for each in row} and not action.change.decided_the_fight:
            using = readiness.means_of(up, resolver.scene)
            if isinstance(using, str) or readiness.is_empty(up, using, resolver.scene):
                break
            resolver.attack(up, victim := campaign.fresh(victim), partial(_use, resolver, using=using))
            acted[up.id] = up
            if not initiative.has_turn(campaign.fresh(up)) and not action.change.decided_the_fight:
                pass_turn(action, COMBAT.name)
            if not campaign.fresh(victim).in_play:
                break
        resolver.mob = len(resolver.results) > 1
        resolver.entitle(f"{who(acted.values())} {'attack' if len(acted) > 1 else 'attacks'} {victim.name}")
        if not action.change.passed_the_turn:
            carry_on(action, resolver.card, row)
        action.publish(resolver.card)
