"""The lines of a shot, a burst or an area's fire."""

from collections.abc import Sequence

from bot.actions.view import CampaignView
from bot.cards import EVERYONE, GMS, Card
from rules.brp.character import Character
from rules.brp.gunfire import Spent, Victim
from rules.brp.harm import Hit
from rules.brp.rolls import face
from rules.brp.weapons import Weapon
from rules.wording import counted, number, signed


def add_hits(
    campaign: CampaignView[Character], card: Card, target: Character, hits: Sequence[Hit], before: str = ""
) -> None:
    """Anyone may see the damage rolled, but not an NPC's armour, nor what gets past it."""
    audience = campaign.ranks_of(target)
    for at, hit in enumerate(hits, 1):
        label = before or (f"Hit {at}" if len(hits) > 1 else "Damage")
        twice = " twice" * (hit.grade in ("critical", "impale"))
        dice = "" if hit.blow.damage.isdecimal() and not twice else f"{hit.blow.damage}{twice} = "
        rolled = f"{label}: {dice}{hit.damage}{', through any armour' * (hit.grade == 'impale' and not before)}"
        met = ""
        if hit.armour is not None:
            met = f", armour {hit.armour}" + f", AP {number(hit.blow.piercing)}" * bool(hit.blow.piercing)
            card.dice_to = card.dice_to if audience is EVERYONE else GMS
        elif hit.blown_through:
            met = f", blow-through {signed(-hit.blow.piercing)}"
        card.add(f"{rolled}{met}, takes {hit.taken}" if met else rolled, audience if met else EVERYONE, rolled)


def add_luck(campaign: CampaignView[Character], card: Card, victim: Victim) -> None:
    if not victim.luck:
        return
    actor, dice = victim.character, ", ".join(face(roll.die) for roll in victim.luck)
    result = f"rolled {dice}: {counted(len(victim.hits), 'hit') if victim.hits else 'not hit'}"
    card.add(
        f"{actor.name}: {victim.luck[0].chance}, {result}", campaign.ranks_of(actor), f"{actor.name}: Luck, {result}"
    )
    add_hits(campaign, card, actor, victim.hits)


def add_rounds(campaign: CampaignView[Character], card: Card, shooter: Character, gun: Weapon, spent: Spent) -> None:
    used = f"{spent.fired} fired{f', {spent.wasted} wasted' * bool(spent.wasted)}"
    many = spent.before - spent.left > 1
    line = f"{gun.name}: rounds {spent.before} → {spent.left}{f' ({used})' * many}{', empty' * (not spent.left)}"
    card.add(line, campaign.ranks_of(shooter), f"{gun.name}: {used}" * many)
    card.add("Ruling: waste is a fifth of the rounds fired, rounded up." * bool(spent.wasted), detail=True)
    card.add(f"Placeholder, in the {gun.name}: {gun.placeholder}." * bool(gun.placeholder), detail=True)
