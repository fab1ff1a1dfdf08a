"""Pictures on the path. A record or a sheet holds only a key, so undo moves no bytes."""

from collections.abc import Mapping

from bot.actions.work import Work
from bot.model.journal import Entry
from bot.model.records import Key
from rules import limits
from rules.errors import Refusal
from rules.records import Record, picture_in


def _dropped(work: Work, made: Mapping[Key, Record | None]) -> set[str]:
    """Those that this action has taken from a record or a sheet."""
    campaign = work.campaign
    pairs = [(picture_in(old), picture_in(campaign.get(*key))) for key, old in made.items() if campaign]
    pairs += [(old.picture, new.picture if new else "") for old, new in work.sheets.values() if old]
    return {was for was, now in pairs if was and was != now}


async def to_show(work: Work, key: str) -> bytes | None:
    location = work.request.location
    if not location.may_attach:
        return None
    return work.pictures.get(key) or await work.services.store.pictures.get(location.guild, key)


async def save(work: Work, made: Mapping[Key, Record | None], entry: Entry) -> None:
    store, campaign, guild = work.services.store.pictures, work.campaign, work.request.location.guild
    if campaign and made and work.pictures:
        held = set(map(picture_in, campaign.records.every()))
        size = await store.size(guild, held - work.pictures.keys()) + sum(map(len, work.pictures.values()))
        if size > limits.PICTURES:
            raise Refusal(f"A campaign holds {limits.PICTURES // 10**6} MB of pictures. Remove some to make room.")
    for key, data in work.pictures.items():
        store.add(work.write, guild, key, data)
    dropped = _dropped(work, made)
    if entry.changed:
        store.keep_for_undo(work.write, entry.id, dropped)
    if work.pictures or dropped:
        store.sweep(work.write, guild)
