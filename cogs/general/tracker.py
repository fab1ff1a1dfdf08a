"""The live tracker, and passing the turn, for any game's fights."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from bot.actions.changes import Turn
from bot.actions.view import Table
from bot.cards import EVERYONE, Button, Card
from bot.posting.boards import Board
from rules.errors import Refusal
from rules.fight import Fight, Slot
from rules.records import A


def require_fight(table: Table[Any], start: str) -> Fight:
    if not table.fight:
        raise Refusal(f"There is no fight going on. A GM starts one with {start}.")
    return table.fight


def require_turn(turn: Turn[Any]) -> None:
    """A player passes only their own turn, so that nobody is skipped by an eager click."""
    up = turn.up
    if not turn.is_gm and not (up and up.owner == turn.user):
        whose = f"It is {up.name}’s turn" if up and not up.hidden else "It is not your turn"
        raise Refusal(f"{whose}. Only they, or a GM, can pass it on.")


def tracker(
    table: Table[A],
    fight: Fight,
    title: str,
    note: Callable[[A, Slot], str],
    *buttons: Button,
    rank: Callable[[Slot], str] = lambda slot: str(slot.rank),
) -> Board:
    """One line for each slot. The current one is marked, and is on the page that everyone sees.

    Someone with several slots has their status once: on the next to come, or else on their last.
    """
    card, focus = Card(title).offer(*buttons), 0
    status_at = {slot.actor: at for at, slot in enumerate(fight.order)}
    status_at |= {slot.actor: at for at, slot in reversed(list(enumerate(fight.order))) if at >= fight.turn}
    for at, slot in enumerate(fight.order):
        if actor := table.actor(slot.actor):
            current = at == fight.turn
            focus = sum(line.to is EVERYONE or bool(line.otherwise) for line in card.lines) if current else focus
            mark = "▶ " if current else "✓ " if at < fight.turn else ""
            line = table.status(actor, after=note(actor, slot), strong=current)
            if status_at[actor.id] != at:
                brief = actor.name + note(actor, slot)
                line = replace(line, text=brief, otherwise=line.otherwise and brief)
            # A place in the order is plain to see, but the number behind it would give a secret rank away.
            vague = line.otherwise and mark + line.otherwise
            card.lines.append(replace(line, text=f"{mark}{rank(slot)} · {line.text}", otherwise=vague))
    ordered = {slot.actor for slot in fight.order}
    card.lines += [table.status(actor) for key in fight.members if key not in ordered and (actor := table.actor(key))]
    return Board("fight", card, focus)


def announce_turn(turn: Turn[Any], card: Card) -> None:
    """Pings whoever acts next, since editing the tracker notifies nobody."""
    if up := turn.up:
        card.pings = [up.owner] if up.owner else [gm for gm in turn.campaign.gms if gm != turn.user]


def newcomers(ongoing: Fight, actors: list[A], family: str) -> list[A]:
    if not (joining := [actor for actor in actors if actor.id not in ongoing.members]):
        raise Refusal(f"They are in the fight already. See /{family} status.")
    return joining


def leavers(ongoing: Fight, actors: list[A], family: str) -> list[A]:
    if not (leaving := [actor for actor in actors if actor.id in ongoing.members]):
        raise Refusal(f"They are not in the fight. See /{family} status.")
    return leaving
