"""What every game's fights share: the tracker, joining, leaving, and passing the turn."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from bot.actions.contexts import Action
from bot.actions.view import CampaignView
from bot.cards import EVERYONE, Board, Button, Card
from rules import fight
from rules.errors import Refusal
from rules.fight import Fight, Slot
from rules.records import A


def require_fight(campaign: CampaignView[Any], family: str) -> Fight:
    if not campaign.fight:
        raise Refusal(f"There is no fight going on. A GM starts one with /{family} start.")
    return campaign.fight


def require_no_fight(campaign: CampaignView[Any], family: str) -> None:
    if campaign.fight:
        raise Refusal(f"A fight is already going on. Add to it with /{family} add, or stop it with /{family} end.")


def whose_turn(up: A) -> str:
    return "the GM’s turn" if up.hidden else f"{up.name}’s turn"


def pass_turn(action: Action[Any], family: str) -> None:
    """A player passes only their own turn, so that nobody is skipped by an eager click."""
    campaign, caller = action.campaign, action.caller
    ongoing, up = require_fight(campaign, family), campaign.up
    if not caller.is_gm and not (up and up.owner == caller.user):
        if not up or up.hidden:
            raise Refusal("It is not your turn. Only a GM can move the fight on now.")
        raise Refusal(f"It is {whose_turn(up)}. Only they, or a GM, can pass it on.")
    action.change.save(fight.next_turn(ongoing, campaign.has_turn))


def ping_whoever_is_up(action: Action[Any], card: Card) -> None:
    """Editing the tracker notifies nobody."""
    if up := action.campaign.up:
        card.pings += [up.owner] if up.owner else [gm for gm in action.campaign.gms if gm != action.caller.user]


def newcomers(campaign: CampaignView[A], actors: Sequence[A], family: str) -> list[A]:
    members = require_fight(campaign, family).members
    if not (joining := [actor for actor in actors if actor.id not in members]):
        raise Refusal(f"They are in the fight already. See /{family} status.")
    return joining


def withdraw(action: Action[A], actors: Sequence[A], family: str) -> list[A]:
    """Returns those of them who were in the fight."""
    members = require_fight(action.campaign, family).members
    if not (leaving := [actor for actor in actors if actor.id in members]):
        raise Refusal(f"They are not in the fight. See /{family} status.")
    action.change.withdraw(*leaving)
    return leaving


def end_fight(action: Action[A], family: str) -> list[A]:
    """Returns those who were in it."""
    campaign = action.campaign
    action.change.remove(ongoing := require_fight(campaign, family))
    members = [campaign.game.turn_order.stood_down(actor) for actor in campaign.present(ongoing.members)]
    action.change.save(*members)
    return members


def tracker(
    campaign: CampaignView[A],
    ongoing: Fight,
    title: str,
    note: Callable[[A, Slot], str],
    *buttons: Button,
    rank: Callable[[Slot], str] = lambda slot: str(slot.rank),
) -> Board:
    """One line for each slot. The current one is marked, and is on the page that everyone sees.

    Someone with several slots has their status once: on the next to come, or else on their last.
    """
    card, focus, order = Card(title).offer(*buttons), 0, list(enumerate(ongoing.order))
    status_at = {slot.actor: at for at, slot in order}
    status_at |= {slot.actor: at for at, slot in reversed(order) if at >= ongoing.turn}
    for at, slot in order:
        if actor := campaign.actor(slot.actor):
            current = at == ongoing.turn
            if current:
                focus = sum(line.to is EVERYONE or bool(line.otherwise) for line in card.lines)
            mark = "▶ " if current else "✓ " if at < ongoing.turn else ""
            line = campaign.status(actor, after=note(actor, slot), strong=current)
            if status_at[actor.id] != at:
                brief = actor.name + note(actor, slot)
                line = replace(line, text=brief, otherwise=line.otherwise and brief)
            # A place in the order is plain to see, but the number behind it would give a secret rank away.
            vague = line.otherwise and mark + line.otherwise
            card.lines.append(replace(line, text=f"{mark}{rank(slot)} · {line.text}", otherwise=vague))
    card.lines += [campaign.status(actor) for actor in campaign.present(ongoing.members) if actor.id not in status_at]
    return Board("fight", card, focus)
