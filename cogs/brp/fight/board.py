"""Showing the countdown: its board, and whose rank it is."""

from bot.actions.contexts import Action
from bot.actions.view import CampaignView
from bot.cards import Board, Button, Card, call
from cogs.general import fights
from rules.brp import weapons
from rules.brp.character import Character
from rules.brp.intent import AREA, SHOT, STATEMENTS
from rules.fight import Fight, Slot
from rules.wording import listed


def _doing(actor: Character, slot: Slot) -> str:
    plan = actor.condition.intent
    if slot.what != SHOT:
        return slot.what
    return f"{plan.fire} {'shot' if plan.burst == 'single' else plan.burst + ' burst'}"


def _buttons(campaign: CampaignView[Character], ongoing: Fight) -> list[Button]:
    slot, up = ongoing.current, campaign.up
    if slot == STATEMENTS:
        modes = ("controlled", "snap", "area")
        declare = [Button(mode.title(), call("gunfight declare", fire=mode), once=False) for mode in modes]
        return [*declare, Button("Begin", call("gunfight next"))]
    if not slot:
        return [Button("Next round", call("gunfight next")), Button("End the gunfight", call("gunfight end"))]
    onward = Button("Next", call("gunfight next"))
    if up and up.hidden:
        # Their turn looks the same whatever they are about to do.
        return [Button("Fire", call("gunfight fire")), onward]
    if not up or slot.what not in (SHOT, AREA):
        return [onward]
    # An NPC's ammunition is secret, so theirs always reads Fire.
    gun = weapons.in_hand(up, campaign.shelf) if up.seat else None
    if gun and not weapons.loaded(up, gun):
        return [Button("Reload", call("gunfight reload", character=up)), onward]
    return [Button("Fire", call("gunfight fire", character=up)), onward]


def board(campaign: CampaignView[Character], ongoing: Fight) -> Board:
    title, buttons = f"Gunfight: round {ongoing.round}", _buttons(campaign, ongoing)
    drawn = fights.tracker(
        campaign, ongoing, title, lambda actor, slot: f" ({_doing(actor, slot)})", *buttons, family="gunfight"
    )
    if ongoing.current == STATEMENTS:
        drawn.card.title += ", statements of intent"
        seats = [actor for actor in campaign.present(ongoing.members) if actor.seat and actor.in_play]
        if waiting := [seat.name for seat in seats if not seat.condition.declared]:
            drawn.card.add(f"Yet to declare: {listed(waiting)}")
    return drawn


def whose_turn(campaign: CampaignView[Character], ongoing: Fight) -> str:
    """Holds no rank, which would give an NPC's DEX away."""
    if ongoing.current == STATEMENTS:
        return "statements of intent"
    return fights.whose_turn(campaign.up) if campaign.up else "the countdown is over"


def add_turn(action: Action[Character], ongoing: Fight, card: Card) -> None:
    """Says what comes next, calls whoever must act, and offers their buttons. A card with no title gets one."""
    campaign = action.campaign
    slot, up, titled = ongoing.current, campaign.up, bool(card.title)
    card.title = card.title or f"Round {ongoing.round}: {whose_turn(campaign, ongoing)}"
    if slot == STATEMENTS:
        card.add("Everyone uses controlled fire, unless they declare otherwise: click, or use /gunfight declare.")
        card.add("Then the GM begins the countdown.")
        card.pings += [actor.owner for actor in campaign.present(ongoing.members) if actor.owner and actor.in_play]
    elif slot and up:
        if titled:
            doing, if_hidden = f"Next: {up.name}, {_doing(up, slot)}", "Next: the GM"
        else:
            doing, if_hidden = _doing(up, slot).capitalize(), ""
        vague = if_hidden if up.hidden else doing
        card.add(f"{doing}, at rank {slot.rank}", campaign.ranks_of(up), vague, strong=titled)
        fights.ping_whoever_is_up(action, card)
    else:
        card.add("The countdown is over.", strong=True)
        card.pings += [gm for gm in campaign.gms if gm != action.caller.user]
    card.offer(*_buttons(campaign, ongoing))
