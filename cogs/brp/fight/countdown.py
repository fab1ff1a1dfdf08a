"""Keeping the countdown in step with what happens, and saying whose rank it is."""

from bot.actions.contexts import Action
from bot.actions.view import CampaignView
from bot.cards import Board, Button, Card, call
from bot.cog import Family
from cogs.general.fights import ping_whoever_is_up, tracker
from rules import fight
from rules.brp import intent, weapons
from rules.brp.character import Character, Intent, require_alive
from rules.brp.intent import AREA, SHOT, STATEMENTS
from rules.brp.weapons import Weapon
from rules.errors import Refusal
from rules.fight import Fight, Slot
from rules.records import changed
from rules.wording import listed

GUNFIGHT = Family("gunfight", "BRP: firearms, cover and wounds")


def fight_of(campaign: CampaignView[Character], actor: Character) -> Fight | None:
    return campaign.fight if campaign.fight and actor.id in campaign.fight.members else None


def _doing(actor: Character, slot: Slot) -> str:
    plan = actor.condition.intent
    if slot.what != SHOT:
        return slot.what
    return f"{plan.fire} {'shot' if plan.burst == 'single' else plan.burst + ' burst'}"


def turn_buttons(campaign: CampaignView[Character]) -> list[Button]:
    slot, up = campaign.fight and campaign.fight.current, campaign.up
    if slot == STATEMENTS:
        modes = ("controlled", "snap", "area")
        declare = [Button(mode.title(), call("gunfight declare", fire=mode), once=False) for mode in modes]
        return [*declare, Button("Begin", call("gunfight next"))]
    fire = Button("Fire", call("gunfight fire", character=up if up and not up.hidden else None))
    # A hidden actor's turn looks the same whatever they are about to do.
    firing = bool(slot and up and (up.hidden or slot.what in (SHOT, AREA)))
    gun = up and not up.hidden and up.seat and weapons.in_hand(up, campaign.shelf)
    if up and gun and not weapons.loaded(up, gun):
        fire = Button("Reload", call("gunfight reload", character=up))
    return [*[fire] * firing, Button("Next" if slot else "Next round", call("gunfight next"))]


def board(campaign: CampaignView[Character], ongoing: Fight) -> Board:
    stating = ongoing.current == STATEMENTS
    title = f"Gunfight: round {ongoing.round}{', statements of intent' * stating}"
    drawn = tracker(campaign, ongoing, title, lambda *slot: f" ({_doing(*slot)})", *turn_buttons(campaign))
    waiting = [a.name for a in campaign.present(ongoing.members) if a.seat and a.in_play and not a.condition.declared]
    if stating and waiting:
        drawn.card.add(f"Yet to declare: {listed(waiting)}")
    return drawn


def whose_turn(campaign: CampaignView[Character]) -> str:
    """Holds no rank, which would give an NPC's DEX away."""
    if campaign.fight and campaign.fight.current == STATEMENTS:
        return "statements of intent"
    up = campaign.up
    return "the countdown is over" if not up else "the GM’s turn" if up.hidden else f"{up.name}’s turn"


def add_turn(action: Action[Character], card: Card, before: str = "") -> Card:
    """Says what the one whose turn it is has declared, calls them, and offers their buttons."""
    slot, up = action.campaign.fight and action.campaign.fight.current, action.campaign.up
    if slot and up:
        doing = f"{before}{up.name}, {_doing(up, slot)}" if before else _doing(up, slot).capitalize()
        vague = f"{before}the GM" * bool(before) if up.hidden else doing
        card.add(f"{doing}, at rank {slot.rank}", action.campaign.ranks_of(up), vague, strong=bool(before))
    elif before:
        card.add("The countdown is over.", strong=True)
    ping_whoever_is_up(action, card)
    return card.offer(*turn_buttons(action.campaign))


def _reschedule(action: Action[Character], ongoing: Fight, actor: Character, slots: list[Slot]) -> None:
    action.change.save(fight.rescheduled(ongoing, actor.id, slots, action.campaign.has_turn))


def keep(action: Action[Character], *actors: Character) -> None:
    """Outside a fight there is no round to lose."""
    for actor in actors:
        in_a_fight = fight_of(action.campaign, actor)
        action.change.save(actor if in_a_fight else changed(actor, pinned=False, ranks_lost=0, shots=0))


def enlist(action: Action[Character], actor: Character, gun: Weapon | None) -> None:
    """Puts them in any fight, with the turns that their intent still gives them."""
    if ongoing := action.campaign.fight:
        slots = intent.still_open(intent.slots(actor, gun), ongoing.current, fight.taken(ongoing, actor.id))
        _reschedule(action, ongoing if actor.id in ongoing.members else fight.joined(ongoing, [actor.id]), actor, slots)


def require_free(actor: Character) -> None:
    require_alive(actor)
    if actor.condition.pinned:
        raise Refusal(
            f"{actor.name} is pinned down until the round ends. "
            "A GM can free them with /gm set stats:unpinned, and then /gunfight declare."
        )


def declare(action: Action[Character], actor: Character, plan: Intent, gun: Weapon | None) -> Character:
    require_free(actor)
    if (
        action.campaign.fight
        and not action.caller.is_gm
        and (actor.condition.shots or fight.taken(action.campaign.fight, actor.id))
    ):
        raise Refusal(f"{actor.name} has acted in this round, so their intent stands. Wait for the next, or ask a GM.")
    action.change.save(actor := intent.declared(actor, plan, gun))
    enlist(action, actor, gun)
    return actor


def use_shot(action: Action[Character], actor: Character, card: Card) -> None:
    """Spends their next shot. It must be the current turn, unless a GM acts for them."""
    if not (ongoing := action.campaign.fight):
        return
    if action.caller.is_gm and ongoing.current == STATEMENTS and actor.id in ongoing.members:
        ongoing = fight.next_turn(ongoing, action.campaign.has_turn)
    slots = fight.pending(ongoing, actor.id)
    shot = next((slot for slot in slots if slot.what != intent.MOVE), None)
    if shot and shot == ongoing.current:
        action.change.save(fight.next_turn(ongoing, action.campaign.has_turn))
    elif action.caller.is_gm:
        card.add("Out of turn, on the GM’s word.")
        _reschedule(action, ongoing, actor, [slot for slot in slots if slot is not shot])
    else:
        raise Refusal(_not_now(action, ongoing, actor, shot))


def _not_now(action: Action[Character], ongoing: Fight, actor: Character, shot: Slot | None) -> str:
    if actor.id not in ongoing.members:
        return f"{actor.name} is not in the gunfight. Join it with /gunfight declare."
    if ongoing.current == STATEMENTS:
        return "The countdown has not begun. Use /gunfight declare, and a GM will begin it with /gunfight next."
    if not shot:
        return f"{actor.name} has no shot left in this round. Wait for the next, or a GM can act for them."
    if ongoing.current and ongoing.current.actor == actor.id:
        return f"{actor.name} moves at this rank, and fires at {shot.rank}. Pass on with /gunfight next."
    now = whose_turn(action.campaign)
    return f"It is {now}, and {actor.name} acts at rank {shot.rank}. Wait, or a GM can act for them."
