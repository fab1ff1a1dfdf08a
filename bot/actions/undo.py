"""Walking actions back."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.actions.changes import Turn
from bot.cards import EVERYONE, GMS, Audience, Card, user_mention
from bot.model.campaign import Sheet, record_type
from bot.model.journal import Entry
from rules.errors import Refusal
from rules.names import fold
from rules.records import Actor
from rules.wording import counted, listed


async def undo(turn: Turn[Any], count: int) -> Card:
    steps = await turn.store.journal.undoable(turn.state.id, count)
    _check(turn, [entry for entry, _ in steps], count)
    turn.logged = turn.final = True
    gms = turn.campaign.gms
    card = Card(f"Undone: {counted(len(steps), 'action')}")
    for entry, before in steps:
        audience = _audience(turn, entry)
        if len(steps) == 1:
            card = Card(f"Undone: {entry.card.title}", to=audience, stub="Undone: something out of sight")
        else:
            card.add(entry.card.title, audience, "Something out of sight", strong=True)
        if entry.dice:
            faces = " ".join(str(die.face) for die in entry.dice)
            secret = entry.card.dice_to is not EVERYONE
            card.add(f"Its dice, to enter again: {faces}", GMS if secret else audience)
        for name, key, old in before.records:
            kind = record_type(name)
            turn.restore(kind, key, msgspec.json.decode(old, type=kind | None))
        for was, became in before.sheets:
            await _undo_sheet(turn, card, was, became)
        turn.store.journal.undo(turn.write, entry.id)
        turn.people |= {entry.user, *entry.people}
        turn.copied |= bool(entry.dice) and audience is EVERYONE
        if audience is not EVERYONE and len(steps) > 1:
            # The lines that say what changed would give a secret action away.
            card.to, card.stub = GMS, card.title
    turn.follow_sheets()
    if turn.campaign.gms != gms:
        _check_gms(turn, card)
    return card


def _check_gms(turn: Turn[Any], card: Card) -> None:
    if not turn.campaign.gms:
        raise Refusal("That would leave the campaign with no GM. Name another with /campaign gm instead.")
    if card.to is not EVERYONE:
        raise Refusal("GMs change in the open, and that would also undo a secret. Undo one action at a time.")
    turn.require_open()
    card.add(f"The GMs are now {listed(map(user_mention, turn.campaign.gms), most=25)}.")


def _check(turn: Turn[Any], entries: list[Entry], count: int) -> None:
    reachable = next((at for at, entry in enumerate(entries) if entry.state == "sealed"), len(entries))
    if not reachable:
        why = "Undo stops at an import, and where a user’s data was deleted" if entries else "There is nothing to undo"
        raise Refusal(f"{why}. A GM can change any value with /gm set.")
    last, click = entries[0], turn.request.click
    if click and click.entry != last.id:
        raise Refusal("That button is stale: more has happened since. A GM can walk back to it with /undo.")
    if not turn.is_gm and (count > 1 or last.user != turn.user or last.dice):
        raise Refusal("A player can undo only their own action, with no dice rolled and nothing done since. Ask a GM.")
    if reachable < count:
        raise Refusal(f"Undo can go back {counted(reachable, 'action')}, not {count}. Give a smaller count.")


def _audience(turn: Turn[Any], entry: Entry) -> Audience:
    if entry.card.to is EVERYONE and entry.private_thread and entry.channel != turn.request.place.channel:
        return entry.user
    return entry.card.to


async def _undo_sheet(turn: Turn[Any], card: Card, was: Sheet | None, became: Sheet | None) -> None:
    sheet = was or became
    assert sheet
    theirs = {other.id: other for other in await turn.store.sheets.of_user(sheet.guild, sheet.owner)}
    theirs |= {key: new for key, (_, new) in turn.sheet_changes.items() if new}
    now = theirs.pop(sheet.id, None)
    changed = (now and (now.name, now.stats)) != (became and (became.name, became.stats))
    name_taken = was and any(fold(other.name) == fold(was.name) for other in theirs.values())
    if changed or name_taken:
        card.add(f"The sheet {sheet.name} has changed since, so it is left as it is.")
    elif not was and await _seated_elsewhere(turn, sheet):
        card.add(f"The sheet {sheet.name} is in use in another campaign, so it is kept.")
    else:
        turn.save_sheet(now, was and replace(was, version=now.version if now else was.version))
        return
    if now:
        turn.sheets[now.id] = now


async def _seated_elsewhere(turn: Turn[Any], sheet: Sheet) -> bool:
    return any(
        isinstance(record, Actor) and record.sheet == sheet.id
        for state in await turn.store.campaigns.of_user(sheet.guild, sheet.owner)
        if state.id != turn.state.id
        for records in state.records.values()
        for record in records.values()
    )
