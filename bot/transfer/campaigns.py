"""A whole campaign as a file. It names no owners and no GMs, so importing one can grant nothing.

Each player has a mark in it instead, by which they can still have their part deleted.
"""

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from bot.actions.view import CampaignView
from bot.cards import EVERYONE, GMS, Audience, Card, Upload
from bot.model.campaign import IDS_AN_ACTION, Campaign, Records, Setting, Settings, choices, mark_of, record_types
from bot.model.faults import fault_in
from bot.model.journal import Entry
from bot.model.pictures import HANDOUT, PORTRAIT, Frame, is_shrunk, key_of
from bot.model.ruleset import Ruleset
from bot.transfer import documents
from rules import limits, names
from rules.dice.source import Die
from rules.errors import Refusal, quoted
from rules.records import Actor, Id, Mark, Name, Pictured, Record, Value, picture_in

RECORDS, ENTRIES = 20_000, 100_000
Seq = Annotated[int, Meta(ge=1, le=10**9)]


class Logged(Value, frozen=True):
    seq: Seq
    at: Annotated[int, Meta(ge=0, le=2**37)]
    by: Annotated[str, Meta(max_length=limits.NAME)]
    command: Annotated[str, Meta(max_length=100)]
    card: Card
    dice: tuple[Die, ...] = ()
    about: tuple[Id, ...] = ()
    undone: bool = False
    # Whose it was, and then whose characters or secrets it holds.
    marks: tuple[Mark, ...] = ()


class _Document(msgspec.Struct):
    game: str
    name: Name
    settings: dict[str, str]
    seq: Seq
    records: Annotated[list[msgspec.Raw], Meta(max_length=RECORDS)]
    log: Annotated[list[Logged], Meta(max_length=ENTRIES)]
    salt: Mark = ""
    pictures: Annotated[list[bytes], Meta(max_length=RECORDS)] = []


class _Tagged(msgspec.Struct):
    type: Annotated[str, Meta(max_length=100)]


@dataclass(frozen=True)
class Imported:
    game: Ruleset[Any]
    seq: int
    records: Records
    log: list[Logged]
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


def _for_gms(audience: Audience) -> Audience:
    return EVERYONE if audience is EVERYONE else GMS


def _inert(card: Card, *, private: bool = False) -> Card:
    """Nothing to click, nobody to ping, and whatever was one player's secret is now the GMs'."""
    lines = [replace(line, to=_for_gms(line.to)) for line in card.lines]
    to, stub = (GMS, "") if private else (_for_gms(card.to), card.stub)
    return Card(
        card.title,
        card.tone,
        lines,
        to=to,
        stub=stub,
        dice_to=_for_gms(card.dice_to),
        outcome=card.outcome,
        title_for_gms=card.title_for_gms,
    )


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


def write(
    campaign: CampaignView[Any], entries: Iterable[Entry], pictures: Mapping[str, bytes]
) -> tuple[Upload, int, list[str]]:
    """The file, how many log entries it holds, and which pictures.

    If it could not be imported otherwise, the last pictures are left out, and then the oldest entries.
    """
    # An imported campaign keeps its salt, so that the marks which it came with still hold.
    salt, state = campaign.header.salt or secrets.token_hex(16), campaign.state
    records, shown = [_ownerless(_marked(record, salt)) for record in _records(campaign)], list(pictures)
    log = [
        Logged(
            entry.seq or 1,
            entry.at,
            entry.user_name,
            entry.command,
            _inert(entry.card, private=entry.private_thread and entry.channel != state.home.channel),
            entry.dice,
            entry.about,
            entry.state == "undone",
            _marks(entry, salt),
        )
        for entry in entries
    ]
    body = {"game": state.game, "name": campaign.name, "settings": campaign.header.settings, "seq": state.seq}
    while len(records) <= RECORDS:
        parts = {"salt": salt, "records": records, "log": log, "pictures": [pictures[key] for key in shown]}
        data = documents.encoded("campaign", body | parts)
        file = documents.packed(documents.file_name(campaign.name, ".campaign.json"), data)
        over = len(file.data) - limits.UPLOAD
        if len(data) <= limits.UNPACKED and over <= 0:
            return file, len(log), shown
        if shown and over > 0:
            while shown and over > 0:
                over -= len(pictures[shown.pop()])
        elif log:
            log = log[len(log) // 4 + 1 :]
        else:
            break
    raise Refusal("This campaign is too large for a file, even without its log. Remove what it no longer needs.")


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
    document = documents.opened(file.name, documents.text_of(file), "campaign", _Document)
    game = game_named(games, document.game)
    known = {setting.name: setting for setting in choices(Settings, game.house_rules)}
    for setting, value in document.settings.items():
        if not _is_a_value(known.get(setting), value):
            raise Refusal(f"{file.name} sets {quoted(setting)} to {quoted(value)}, which I do not know. Remove that.")
    # Whether a channel's rolls may be copied is for its new server to decide.
    settings = {name: value for name, value in document.settings.items() if (name, value) != ("mirror", "on")}
    records: Records = {Campaign: {0: Campaign(names.clean_name(document.name), (gm,), settings, document.salt)}}
    require_pictures(file.name, document.pictures, HANDOUT)
    pictures, used = {key_of(data): data for data in document.pictures}, set()
    for number, raw in enumerate(document.records, 1):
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
        except msgspec.DecodeError as error:
            raise Refusal(f"{file.name}, record {number}: {fault_in(error)}. Export it again.") from None
    _check_actors([actor for actor in records.get(game.actor, {}).values() if isinstance(actor, Actor)])
    order = [each.seq for each in document.log]
    if order != sorted(set(order)) or max(order, default=0) > document.seq:
        raise Refusal(f"The log in {file.name} is out of order. Export it again.")
    log = [replace(each, card=_inert(each.card)) for each in document.log]
    return Imported(game, document.seq, records, log, {key: data for key, data in pictures.items() if key in used})


def _record(raw: msgspec.Raw, game: Ruleset[Any], seq: int) -> Record:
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
