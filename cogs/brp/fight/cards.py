"""The lines of a shot, a burst or an area's fire."""

from collections.abc import Sequence

from bot.actions.view import CampaignView
from bot.cards import EVERYONE, GMS, Card
from cogs.brp.cards import add_die_of, rolled
from rules.brp.character import Character
from rules.brp.gunfire import Spent, Victim
from rules.brp.harm import Hit
from rules.brp.rolls import Grade, Level, face
from rules.brp.weapons import Weapon, carries
from rules.wording import counted, number, signed

_VERDICTS: dict[Grade, str] = {"success": "hit", "failure": "miss"}


def verdict_of(grade: Grade, hits: Sequence[Hit]) -> str:
    verdict = _VERDICTS.get(grade, grade)
    return f"{verdict}, no damage" if hits and not any(hit.taken for hit in hits) else verdict


def _damage(hit: Hit) -> str:
    if hit.twice:
        return f"{hit.blow.damage} twice = {hit.damage}"
    return str(hit.damage) if hit.blow.damage.isdecimal() else f"{hit.blow.damage} = {hit.damage}"


def _stopped_by(hit: Hit) -> str:
    piercing = hit.blow.piercing
    if hit.armour is not None:
        return f"armour {hit.armour}, AP {number(piercing)}" if piercing else f"armour {hit.armour}"
    return f"blow-through {signed(-piercing)}" if hit.blown_through else ""


def add_hits(
    campaign: CampaignView[Character], card: Card, target: Character, hits: Sequence[Hit], label: str = ""
) -> None:
    """Anyone may see the damage rolled, but not an NPC's armour, nor what gets past it."""
    audience = campaign.ranks_of(target)
    for at, hit in enumerate(hits, 1):
        damage = f"{label or (f'Hit {at}' if len(hits) > 1 else 'Damage')}: {_damage(hit)}"
        if hit.level is Level.TOP:
            damage += ", through any armour"
        stopped = _stopped_by(hit)
        line = f"{damage}, {stopped}, takes {hit.taken}" if stopped else damage
        if target.hidden:
            # The line need not name them, so the filter cannot tell whose it is.
            card.add(line, GMS, small=True)
        else:
            card.add(line, audience if stopped else EVERYONE, damage, small=True)
        if hit.armour is not None and audience is not EVERYONE:
            card.dice_to = GMS


def add_luck(campaign: CampaignView[Character], card: Card, victim: Victim) -> None:
    if not victim.luck:
        return
    actor, dice = victim.character, ", ".join(face(roll.die) for roll in victim.luck)
    audience = campaign.ranks_of(actor)
    result = counted(len(victim.hits), "hit") if victim.hits else "not hit"
    add_die_of(card, f"{actor.name}’s Luck", dice, victim.luck[0].chance.value, audience, result)
    card.record(*(rolled(roll, "Luck", actor, audience) for roll in victim.luck))
    add_hits(campaign, card, actor, victim.hits)


def flag_if_not_carried(campaign: CampaignView[Character], card: Card, actor: Character, gun: Weapon) -> None:
    if not carries(actor, gun, campaign.shelf):
        card.add(f"The {gun.name} is not on {actor.name}’s sheet.", campaign.ranks_of(actor), small=True)


def add_rounds(campaign: CampaignView[Character], card: Card, shooter: Character, gun: Weapon, spent: Spent) -> None:
    line, vague = f"{gun.name}: rounds {spent.before} → {spent.left}", f"With the {gun.name}"
    if spent.before - spent.left > 1:
        used = f"{spent.fired} fired, {spent.wasted} wasted" if spent.wasted else f"{spent.fired} fired"
        line, vague = f"{line} ({used})", f"{gun.name}: {used}"
    card.add(line if spent.left else f"{line}, empty", campaign.ranks_of(shooter), vague, small=True)
    flag_if_not_carried(campaign, card, shooter, gun)
    if spent.wasted:
        card.add("Ruling: waste is a fifth of the rounds fired, rounded up.", detail=True)
    if gun.placeholder:
        card.add(f"Placeholder, in the {gun.name}: {gun.placeholder}.", detail=True)
