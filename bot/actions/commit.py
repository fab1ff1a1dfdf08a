"""Finishing an action: its card is completed, and everything is saved in one transaction."""

from __future__ import annotations

import sqlite3
import time
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.actions import locate
from bot.actions.changes import Turn
from bot.actions.prompts import Errand, Visibility
from bot.cards import EVERYONE, GMS, Card
from bot.model.campaign import Campaign, tag
from bot.model.journal import Before, Entry
from bot.model.secrecy import Viewer, sight
from bot.ui import render
from rules.errors import Refusal
from rules.records import Actor, Record

if TYPE_CHECKING:
    from bot.client import Tribunal


class Repeated(Exception):
    """Discord sent an interaction that has already been applied."""


class Done(Struct, frozen=True):
    errand: Errand
    entry: Entry
    stored: bool = False
    # Whether it changed or logged anything.
    counted: bool = False
    copy_to: int | None = None


async def commit(bot: Tribunal, errand: Errand, visibility: Visibility) -> Done:
    card, write = errand.card, errand.write
    assert card, "the command showed no card"
    turn = errand if isinstance(errand, Turn) else None
    changed = turn.changed if turn else {}
    _complete(errand, card, visibility)
    if visibility == "private":
        if changed:
            raise Refusal("A private roll is outside the game, and this one would change it. Use visibility:gm.")
        return Done(errand, _entry(errand, card))

    in_the_open = not errand.ephemeral and (errand.dice.rolled or card.question)
    logged = turn and (changed or turn.logged or in_the_open)
    counted = bool(logged or write.steps or errand.sheet_changes)
    entry = _entry(errand, card)
    if not (counted or errand.request.click or _has_controls(errand, card)):
        return Done(errand, entry)

    before, copy_to = None, None
    if turn and logged:
        entry = _logged(turn, entry, changed)
        before = _before(turn, changed) if entry.changed and not turn.final else None
    bot.store.journal.add(write, entry, before)
    for old, new in errand.sheet_changes.values():
        bot.store.sheets.save(write, old, new)
    if turn and logged:
        bot.store.campaigns.save(write, turn.outcome(), changed)
        if any(_member_of(old) != _member_of(turn.get(*key)) for key, old in changed.items()):
            owners = {actor.owner for actor in turn.all(turn.game.actor) if actor.owner}
            bot.store.campaigns.set_members(write, turn.state.id, owners | set(turn.campaign.gms))
        if copy_to := _copy_to(bot, turn, entry):
            bot.store.posts.queue(write, entry, copy_to)
            write.then(lambda: bot.mirror.expect(entry.id))
    _spend_click(errand, card)

    try:
        await bot.store.db.commit(write)
    except sqlite3.IntegrityError as error:
        if await bot.store.journal.get(entry.id):
            raise Repeated from error
        raise Refusal("Someone changed the same thing at the same moment, so this did not count. Try again.") from error
    return Done(errand, entry, True, counted, copy_to)


def _complete(errand: Errand, card: Card, visibility: Visibility) -> None:
    """Adds what every card ends with, and settles its audience."""
    name = errand.request.user_name
    if entered := [str(die.face) for die in errand.dice.rolled if die.entered]:
        card.add(f"Entered dice: {' '.join(entered)}", card.dice_to)
    if errand.dice.left_over and not card.question:
        card.add(f"Entered but left over: {' '.join(errand.dice.left_over)}", card.dice_to)
    if isinstance(errand, Turn):
        errand.report(card)
        if card.to is EVERYONE and any(errand.fresh(actor).hidden for actor in errand.named.values()):
            card.to = GMS
            errand.ephemeral = errand.ephemeral or (errand.is_gm and not card.question)
    if visibility == "blind":
        card.to, card.stub = GMS, f"{name} rolls blind, for the GM"
    elif visibility == "gm" and card.to is EVERYONE:
        card.to, card.stub = errand.user, f"{name} rolls, with the GM watching"
    errand.ephemeral = errand.ephemeral or visibility == "private"
    if errand.ephemeral and card.to is EVERYONE:
        card.to = GMS if errand.is_gm else errand.user
    elif not errand.ephemeral and card.to is not EVERYONE:
        card.stub = card.stub or "Something happens out of sight"


def _entry(errand: Errand, card: Card) -> Entry:
    request = errand.request
    return Entry(
        id=request.id,
        guild=errand.guild,
        channel=request.place.channel,
        user=request.user,
        user_name=request.user_name,
        at=int(time.time()),
        command=request.call.command,
        card=card,
        state="aside",
        campaign=errand.state.id if isinstance(errand, Turn) else None,
        private_thread=request.place.private_thread,
        dice=tuple(errand.dice.rolled),
        people=tuple({line.to for line in card.lines if line.to} | ({card.to} if card.to else set())),
    )


def _logged(turn: Turn[Any], entry: Entry, changed: dict[tuple[type[Record], int], Record | None]) -> Entry:
    touched = [*turn.named.values(), *changed.values(), *(turn.get(*key) for key in changed)]
    people = {user for record in touched for user in _member_of(record)} | turn.people
    return replace(
        entry,
        seq=turn.seq,
        state="final" if turn.final else "done",
        about=tuple({record.id for record in touched if isinstance(record, Actor)}),
        people=tuple(people.union(entry.people) - {entry.user}),
        changed=bool(changed or turn.sheet_changes),
    )


def _member_of(record: Record | None) -> tuple[int, ...]:
    if isinstance(record, Campaign):
        return record.gms
    return (record.owner,) if isinstance(record, Actor) and record.owner else ()


def _before(turn: Turn[Any], changed: dict[tuple[type[Record], int], Record | None]) -> Before:
    records = tuple((tag(kind), key, msgspec.Raw(msgspec.json.encode(old))) for (kind, key), old in changed.items())
    return Before(records, tuple(turn.sheet_changes.values()))


def _has_controls(errand: Errand, card: Card) -> bool:
    """A card that changes nothing is stored only if it will have something to click."""
    if card.buttons or card.question:
        return True
    seen = sight(card, errand.viewer if errand.ephemeral else Viewer())
    return bool(seen and (seen.more or len(render.pages(seen)) > 1))


def _copy_to(bot: Tribunal, turn: Turn[Any], entry: Entry) -> int | None:
    """Public rolls go to the dice channel, and whatever is typed there goes to the campaign's own."""
    dice_channel, home = turn.server.dice_channel, turn.state.home.channel
    if not dice_channel or dice_channel == home or entry.private_thread or turn.ephemeral or entry.card.question:
        return None
    if entry.channel == dice_channel:
        return home
    rolled = entry.card.to is EVERYONE and (entry.dice or turn.copied)
    return dice_channel if rolled and locate.copies(bot, turn) else None


def _spend_click(errand: Errand, card: Card) -> None:
    click, journal = errand.request.click, errand.store.journal
    # A form can be dismissed, so opening one spends nothing.
    if not click or (card.question and card.question.fields):
        return
    for prompt in click.closes:
        journal.close(errand.write, prompt)
    if click.entry and click.button is not None and not (card.question and errand.ephemeral):
        journal.use(errand.write, click.entry, click.button, errand.request.id)
