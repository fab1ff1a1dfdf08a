"""One user's data: gathering it, and deleting it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from bot.actions.view import table_of
from bot.model.campaign import Campaign, Records
from bot.model.secrecy import Viewer, entry_sight
from bot.store.database import Write
from bot.ui.render import unmarked
from rules import fight
from rules.fight import Fight
from rules.records import Record

if TYPE_CHECKING:
    from bot.client import Tribunal


async def gather(bot: Tribunal, guild: int, user: int) -> dict[str, Any]:
    """A blind roll stays blind: actions are given as this user may see them."""
    store, campaigns = bot.store, []
    for key in await store.erasure.campaigns(guild):
        entries = [entry for entry in await store.erasure.holding(key, user, set()) if entry.user == user]
        if not (state := await store.campaigns.states.get(key)):
            continue
        table = await table_of(bot, state, user)
        seats = [actor.name for actor in table.all(table.game.actor) if actor.owner == user]
        sights = [(entry, entry_sight(entry, Viewer(user, table.is_gm), details=True)) for entry in entries]
        actions = [
            {
                "at": entry.at,
                "command": entry.command,
                "card": [seen.title, *(unmarked(line.text) for line in seen.lines)],
            }
            for entry, seen in sights
            if seen
        ]
        if table.is_gm or seats or actions:
            campaigns.append({"name": table.campaign.name, "gm": table.is_gm, "seats": seats, "actions": actions})
    sheets = await store.sheets.of_user(guild, user)
    return {
        "user": str(user),
        "sheets": [{"game": each.game, "name": each.name, "stats": msgspec.json.decode(each.stats)} for each in sheets],
        "macros": await store.servers.macros(guild, user),
        "library": [
            replace(entry, owner=None)
            for entry in (await store.servers.by_id.get(guild)).library
            if entry.owner == user
        ],
        "campaigns": campaigns,
    }


async def forget(bot: Tribunal, user: int, guild: int | None) -> None:
    """On one server, or on all. It takes each campaign's lock in turn, so the caller must hold none.

    If it is cut short, running it again finishes the job.
    """
    store = bot.store
    for each in [guild] if guild else [key for key, _ in await store.erasure.guilds()]:
        for campaign in await store.erasure.campaigns(each):
            async with bot.lock(campaign):
                await _leave(bot, campaign, user)
        write = Write()
        store.erasure.belongings(write, each, user)
        await store.db.commit(write)
        store.servers.by_id.drop(each)
    write = Write()
    store.erasure.asides_of(write, user, guild)
    write.then(store.sheets.by_id.clear)
    await store.db.commit(write)
    await store.erasure.flush()


async def _leave(bot: Tribunal, campaign: int, user: int) -> None:
    store, write = bot.store, Write()
    if not (state := await store.campaigns.states.get(campaign)):
        return
    table = await table_of(bot, state, user)
    kind = table.game.actor
    theirs = {actor.id for actor in table.all(kind) if actor.owner == user}
    entries = await store.erasure.holding(campaign, user, theirs)
    if not (theirs or entries or table.is_gm):
        return
    records: Records = state.records | {
        kind: {key: actor for key, actor in state.records.get(kind, {}).items() if key not in theirs},
        Campaign: {0: replace(table.campaign, gms=tuple(gm for gm in table.campaign.gms if gm != user))},
    }
    changed: list[tuple[type[Record], int]] = [(Campaign, 0), *((kind, key) for key in theirs)]
    if table.fight and theirs:
        able = {actor.id for actor in table.actors if actor.in_play}
        records[Fight] = {0: replace(fight.without(table.fight, theirs, able.__contains__), moment=table.moment + 1)}
        changed.append((Fight, 0))
    store.campaigns.save(write, replace(state, records=records), changed)
    store.campaigns.drop_member(write, campaign, user)
    # Taking out a seat or a GM is a change that no earlier action knows of. A passer-by's rolls are not.
    through = state.seq if theirs or table.is_gm else max(entry.seq or 0 for entry in entries)
    store.erasure.blank(write, campaign, entries, through)
    await store.db.commit(write)
    if bot.host.serves(state.home.guild):
        bot.boards.refresh(campaign, state.home.channel)
