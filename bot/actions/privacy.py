"""One user's data: gathering it, and deleting it."""

from typing import Any

import msgspec
from msgspec.structs import replace

from bot.actions.changes import Changes, SheetChanges
from bot.actions.services import Services
from bot.actions.view import CampaignView
from bot.model.campaign import Home, mark_of
from bot.model.pages import unmarked
from bot.model.secrecy import Viewer, entry_sight
from bot.store.database import Write
from rules.dice.source import RecordedDice
from rules.records import Actor


def _seats_of(campaign: CampaignView[Any], user: int) -> list[Actor]:
    """With those that came in a file, and that nobody has claimed."""
    mark = mark_of(user, campaign.header.salt)
    return [seat for seat in campaign.all(campaign.game.actor) if seat.owner == user or seat.former_owner == mark]


async def _campaigns(services: Services, guild: int, user: int) -> list[CampaignView[Any]]:
    states = [await services.store.campaigns.states.get(key) for key in await services.store.erasure.campaigns(guild)]
    return [await services.view(state, user) for state in states if state]


async def gather(services: Services, guild: int, user: int) -> dict[str, Any]:
    """A blind roll stays blind: actions are given as this user may see them."""
    store, campaigns = services.store, []
    for campaign in await _campaigns(services, guild, user):
        mark, actions = mark_of(user, campaign.header.salt), []
        for entry in await store.erasure.holding(campaign.state.id, user, mark, set()):
            theirs = entry.user == user or entry.marks[:1] == (mark,)
            if theirs and (seen := entry_sight(entry, Viewer(user, campaign.is_gm), details=True)):
                card = [seen.title, *(unmarked(line.text) for line in seen.lines)]
                actions.append({"at": entry.at, "command": entry.command, "card": card})
        seats = {seat.id: seat.called for seat in _seats_of(campaign, user)}
        wrote = [text for record in campaign.records.every() for text in record.written_by(seats)]
        if campaign.is_gm or seats or actions:
            part = {"gm": campaign.is_gm, "seats": list(seats.values()), "actions": actions, "wrote": wrote}
            campaigns.append({"name": campaign.name, **part})
    sheets, library = await store.sheets.of_user(guild, user), (await store.servers.by_id.get(guild)).library
    return {
        "user": str(user),
        "sheets": [
            {"game": each.game, "name": each.name, "stats": msgspec.json.decode(each.stats)}
            | {"portrait": await store.pictures.get(guild, each.picture)}
            for each in sheets
        ],
        "macros": await store.servers.macros(guild, user),
        "library": [replace(entry, owner=None) for entry in library if entry.owner == user],
        "campaigns": campaigns,
    }


async def untraceable(services: Services, user: int, here: int, *, everywhere: bool) -> list[Home]:
    """Where there are campaigns from files that did not say whose their characters and actions were."""
    store = services.store
    guilds = {here, *(await store.erasure.guilds_of(user) if everywhere else ())}
    states = [await store.campaigns.states.get(key) for guild in guilds for key in await store.erasure.untraced(guild)]
    return [state.home for state in states if state]


async def forget(services: Services, user: int, guild: int | None) -> set[int]:
    """On one server, or on all. It takes each campaign's lock in turn, so the caller must hold none.

    Returns the campaigns that it changed. If it is cut short, running it again finishes the job.
    """
    store, changed = services.store, set()
    for each in [guild] if guild else [key for key, _ in await store.erasure.guilds()]:
        for campaign in await store.erasure.campaigns(each):
            async with services.lock(campaign):
                if await _leave(services, campaign, user):
                    changed.add(campaign)
        write = Write()
        store.erasure.belongings(write, each, user)
        store.pictures.sweep(write, each)
        await store.db.commit(write)
        store.servers.by_id.drop(each)
        store.people.names.drop((each, user))
    write = Write()
    store.erasure.asides_of(write, user, guild)
    write.then(store.sheets.by_id.clear)
    await store.db.commit(write)
    await store.erasure.flush()
    return changed


async def _leave(services: Services, key: int, user: int) -> bool:
    store, write = services.store, Write()
    if not (state := await store.campaigns.states.get(key)):
        return False
    campaign = await services.view(state, user)
    seats, was_gm = _seats_of(campaign, user), campaign.is_gm
    entries = await store.erasure.holding(key, user, mark_of(user, campaign.header.salt), {seat.id for seat in seats})
    minded = [seat for seat in campaign.all(campaign.game.actor) if seat.delegate == user]
    if not (seats or entries or was_gm or minded):
        return False
    changes = Changes(campaign, RecordedDice(services.die), SheetChanges())
    changes.save(*(replace(seat, delegate=None) for seat in minded))
    changes.withdraw(*seats)
    changes.remove(*seats)
    authors = {seat.id for seat in seats}
    for record in campaign.records.every():
        changes.restore(type(record), record.id, record.without(authors))
    changes.save(replace(campaign.header, gms=tuple(gm for gm in campaign.gms if gm != user)))
    store.campaigns.save(write, replace(changes.new_state(), seq=state.seq), changes.made)
    store.campaigns.drop_member(write, key, user)
    # Taking out a seat or a GM is a change that no earlier action knows of. A passer-by's rolls are not.
    through = state.seq if seats or was_gm or minded else max(entry.seq or 0 for entry in entries)
    await store.erasure.redact(write, state, [seat.called for seat in seats])
    store.erasure.blank(write, key, entries, through)
    await store.db.commit(write)
    return True
