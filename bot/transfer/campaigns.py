"""A whole campaign as a file. It names no owners and no GMs, so importing one can grant nothing.

Each player has a mark in it instead, by which they can still have their part deleted.
"""

import secrets
from collections.abc import AsyncIterator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from bot.actions.view import CampaignView
from bot.cards import Upload
from bot.model.campaign import IDS_AN_ACTION, Campaign, Records, Setting, Settings, choices, mark_of, record_types
from bot.model.faults import fault_in
from bot.model.journal import Entry
from bot.model.pictures import HANDOUT, PORTRAIT, Frame, is_shrunk, key_of
from bot.model.ruleset import Ruleset
from bot.store import Store
from bot.transfer import documents
from bot.transfer.campaign_file import ENTRIES, RECORDS, Head, Logged, inert, parts_of
from rules import limits, names
from rules.errors import Refusal, quoted
from rules.records import Actor, Pictured, Record, picture_in

_AT_A_TIME = 200


class _Tagged(msgspec.Struct):
    type: Annotated[str, Meta(max_length=100)]


@dataclass(frozen=True)
class Imported:
    game: Ruleset[Any]
    seq: int
    records: Records
    log: Iterator[Logged]
    pictures: dict[str, bytes]


def _ownerless(record: Record) -> Record:
    return replace(record, owner=None, sheet=None, away=False, delegate=None) if isinstance(record, Actor) else record


def _marked(record: Record, salt: str) -> Record:
    if isinstance(record, Actor) and record.owner:
        return replace(record, former_owner=mark_of(record.owner, salt))
    return record


def _marks(entry: Entry, salt: str) -> tuple[str, ...]:
    if not (entry.user or entry.people):
        return entry.marks
    return tuple(mark_of(user, salt) if user else "" for user in (entry.user, *entry.people))


def _records(campaign: CampaignView[Any]) -> list[Record]:
    """A file has no sheets, so a seat carries its own portrait. One that has been left follows its sheet no more."""
    records = (record for kind in campaign.state.records if kind is not Campaign for record in campaign.all(kind))
    return [
        replace(each, picture=campaign.portrait_of(each)) if isinstance(each, Actor) and not each.left else each
        for each in records
    ]


def pictured(campaign: CampaignView[Any]) -> dict[str, list[str]]:
    """Each picture's key, with the names of those whose it is. Portraits come first, and players' before NPCs'."""
    owners: dict[str, list[str]] = {}
    for record in sorted(_records(campaign), key=lambda each: not each.seat if isinstance(each, Actor) else 2):
        if key := picture_in(record):
            owners.setdefault(key, []).append(getattr(record, "name", ""))
    return owners


class Written(NamedTuple):
    file: Upload
    # Whether it holds the whole log, and how many entries.
    whole: bool
    entries: int
    pictures: set[str]


class Writer:
    """If the file could not be imported otherwise, the last pictures are left out, and then the oldest of the log."""

    def __init__(self, campaign: CampaignView[Any], store: Store) -> None:
        # An imported campaign keeps its salt, so that the marks which it came with still hold.
        self._campaign, self._store, self._salt = campaign, store, campaign.header.salt or secrets.token_hex(16)
        self._entries, self._shown = 0, set[str]()

    async def write(self) -> Written:
        campaign, state, most = self._campaign, self._campaign.state, ENTRIES
        head = {"game": state.game, "name": campaign.name, "settings": campaign.header.settings, "seq": state.seq}
        while sum(map(len, state.records.values())) <= RECORDS + 1:
            packer = documents.Packer(
                documents.file_name(campaign.name, ".campaign.json"), limits.UPLOAD, limits.UNPACKED
            )
            parts = {"records": self._records(), "log": self._log(most), "pictures": self._pictures(packer)}
            self._entries = 0
            try:
                file = await documents.stream(packer, "campaign", head | {"salt": self._salt} | parts)
            except documents.TooLarge:
                if not self._entries:
                    break
                most = min(self._entries, most) * 7 // 8
            else:
                return Written(file, most >= state.seq, self._entries, self._shown)
        raise Refusal("This campaign is too large for a file, even without its log. Remove what it no longer needs.")

    async def _records(self) -> AsyncIterator[list[Record]]:
        records = _records(self._campaign)
        for at in range(0, len(records), _AT_A_TIME):
            yield [_ownerless(_marked(record, self._salt)) for record in records[at : at + _AT_A_TIME]]

    async def _log(self, most: int) -> AsyncIterator[list[Logged]]:
        state = self._campaign.state
        async for entries in self._store.journal.forwards(state.id, state.seq - most, state.seq):
            self._entries += len(entries)
            yield [
                Logged(
                    entry.seq or 1,
                    entry.at,
                    entry.user_name,
                    entry.command,
                    inert(entry.card, private=entry.private_thread and entry.channel != state.home.channel),
                    entry.dice,
                    entry.about,
                    entry.state == "undone",
                    _marks(entry, self._salt),
                )
                for entry in entries
            ]

    async def _pictures(self, packer: documents.Packer) -> AsyncIterator[list[bytes]]:
        for key in pictured(self._campaign):
            if data := await self._store.pictures.get(self._campaign.state.home.guild, key):
                # In Base64, with its quotes and what closes the file.
                if not packer.has_room(len(data) * 4 // 3 + 32):
                    return
                self._shown.add(key)
                yield [data]


def game_named(games: Mapping[str, Ruleset[Any]], key: str) -> Ruleset[Any]:
    if key not in games:
        raise Refusal(f"That file is for the game {quoted(key)}, which I do not have. Ask whoever hosts me to upgrade.")
    return games[key]


def require_pictures(name: str, pictures: Iterable[bytes], frame: Frame = PORTRAIT) -> None:
    if not all(is_shrunk(data, frame) for data in pictures):
        raise Refusal(f"{name} holds a picture that I did not make. Export it again, and do not edit it.")


def _is_a_value(setting: Setting | None, value: str) -> bool:
    try:
        return bool(setting and setting.read(value) == value)
    except Refusal:
        return False


def read(file: Upload, games: Mapping[str, Ruleset[Any]], gm: int) -> Imported:
    parts = parts_of(file)
    document, picture_count, record_count = msgspec.json.decode(next(parts), type=tuple[Head, int, int])
    given = [msgspec.json.decode(each, type=bytes) for each in islice(parts, picture_count)]
    game = game_named(games, document.game)
    known = {setting.name: setting for setting in choices(Settings, game.house_rules)}
    for setting, value in document.settings.items():
        if not _is_a_value(known.get(setting), value):
            raise Refusal(f"{file.name} sets {quoted(setting)} to {quoted(value)}, which I do not know. Remove that.")
    # Whether a channel's rolls may be copied is for its new server to decide.
    settings = {name: value for name, value in document.settings.items() if (name, value) != ("mirror", "on")}
    records: Records = {Campaign: {0: Campaign(names.clean_name(document.name), (gm,), settings, document.salt)}}
    require_pictures(file.name, given, HANDOUT)
    pictures, used = {key_of(data): data for data in given}, set()
    for number, raw in enumerate(islice(parts, record_count), 1):
        try:
            record = _record(raw, game, document.seq)
            if isinstance(record, Pictured) and record.picture not in pictures:
                record = replace(record, picture="")
            if isinstance(record, Actor) and record.picture:
                require_pictures("It", [pictures[record.picture]])
            used.add(picture_in(record))
            if records.setdefault(type(record), {}).setdefault(record.id, record) is not record:
                raise Refusal("Its id is used twice.")
        except Refusal as refusal:
            raise Refusal(f"{file.name}, record {number}: {refusal} Export it again.") from None
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Refusal(f"{file.name}, record {number}: {fault_in(error)}. Export it again.") from None
    _check_actors([actor for actor in records.get(game.actor, {}).values() if isinstance(actor, Actor)])
    return Imported(
        game,
        document.seq,
        records,
        (msgspec.json.decode(each, type=Logged) for each in parts),
        {key: data for key, data in pictures.items() if key in used},
    )


def _record(raw: bytes, game: Ruleset[Any], seq: int) -> Record:
    tag = msgspec.json.decode(raw, type=_Tagged).type
    if not (kind := record_types().get(tag)):
        raise Refusal(f"I know no record of the type {quoted(tag)}.")
    record = msgspec.json.decode(raw, type=kind)
    if kind is Campaign or (isinstance(record, Actor) and kind is not game.actor):
        raise Refusal("It does not belong in this campaign.")
    if record.id >= (seq + 1) * IDS_AN_ACTION:
        raise Refusal("Its id is from later than the log.")
    if isinstance(record, Actor):
        names.require_no_bare_number(record.called)
        game.check_stats(record.stats, npc=not record.seat)
        record = replace(record, called=names.clean_name(record.called))
    return _ownerless(record)


def _check_actors(actors: list[Actor]) -> None:
    present = [names.fold(actor.name) for actor in actors if not actor.left]
    if len(present) > limits.ACTORS:
        raise Refusal(f"A campaign holds {limits.ACTORS} characters, and that file has {len(present)}. Remove some.")
    if len(set(present)) < len(present):
        raise Refusal("Two characters in that file have the same name. Rename one.")
