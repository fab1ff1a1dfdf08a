"""Export and import: sheets, campaigns and the log."""

import asyncio
import time
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from bot.actions.contexts import ServerAction, ServerQuery
from bot.actions.finish import boards_of
from bot.actions.options import Secret
from bot.actions.view import CampaignView
from bot.cards import Card, Upload
from bot.cog import Cog
from bot.model.campaign import State, checked, new_key
from bot.model.journal import Entry, Erased, Session
from bot.model.secrecy import entry_sight
from bot.transfer import campaigns, documents, log
from bot.transfer.campaigns import Imported, Logged
from bot.transfer.characters import Foreign, foreign
from cogs.general.campaign import CAMPAIGN
from cogs.general.lifecycle import CampaignName, here_or_named, require_own_channel
from cogs.general.log import LOG, mark_on
from cogs.general.pasting import take_file
from cogs.general.sheet import SHEET
from cogs.general.subjects import Whose, create_sheet, find_subject
from cogs.options import File, GameKey
from rules import limits, names
from rules.errors import Refusal
from rules.records import Name
from rules.wording import counted, listed


class _SheetFile(msgspec.Struct):
    game: str
    name: Name
    stats: msgspec.Raw
    portrait: bytes | None = None


def _read_sheet_file(file: Upload) -> _SheetFile | Foreign:
    text = documents.text_of(file)
    if other := foreign(file.name, text):
        return other
    read = documents.opened(file.name, text, "sheet", _SheetFile)
    campaigns.require_pictures(file.name, filter(None, [read.portrait]))
    return read


class SheetTransfer(Cog):
    @SHEET.command("Download one of your sheets")
    async def export(self, query: ServerQuery, character: Whose = "") -> None:
        subject = await find_subject(query, character)
        body = {"game": subject.game.key, "name": subject.actor.called, "stats": subject.actor.stats}
        if portrait := await query.store.pictures.get(query.caller.guild, subject.portrait):
            body["portrait"] = portrait
        card = Card(f"{subject.name}, exported").add("Bring it to any server with /sheet import.")
        query.tell(card, documents.write(subject.actor.called, "sheet", body))

    @SHEET.command("Bring in a sheet from /sheet export, a Foundry VTT actor, or a stat block in a text file")
    async def import_(
        self,
        action: ServerAction,
        file: Secret[File],
        game: Annotated[GameKey, "For a stat block, if not this campaign’s"] = "",
        name: Annotated[str, "For a stat block that does not begin with one"] = "",
    ) -> None:
        read = await asyncio.to_thread(_read_sheet_file, file)
        if isinstance(read, _SheetFile):
            await _import_sheet(action, read, file)
        else:
            rules, found = take_file(action, read, game, npc=False)
            await create_sheet(action, rules, found.name(name), found.stats, taken=found)


async def _import_sheet(action: ServerAction, read: _SheetFile, file: Upload) -> None:
    game = campaigns.game_named(action.games, read.game)
    stats: Any = documents.parsed(file.name, bytes(read.stats).decode(), game.stats_type)
    game.check_stats(stats, npc=False)
    old = names.exact(read.name, await action.store.sheets.of_user(action.caller.guild, action.caller.user))
    picture = action.keep_picture(read.portrait) if read.portrait else ""
    if not old or old.game != game.key:
        await create_sheet(action, game, read.name, stats, picture)
        return
    if old != (new := replace(old, stats=checked(stats), picture=picture or old.picture)):
        action.ask.confirm("replace", Card(f"Replace your sheet {old.name} with this one?"), "Replace")
        action.save_sheet(old, new)
    action.tell(Card(f"{old.name} is imported").add("See it with /sheet show."))


class CampaignTransfer(Cog):
    @CAMPAIGN.command("Download the whole campaign, secrets and log included", gm=True, locate=here_or_named)
    async def export(self, query: ServerQuery, name: CampaignName = "") -> None:
        campaign, entries = query.require_campaign(), []
        async for entry in query.store.journal.backwards(campaign.state.id, campaign.state.seq + 1):
            entries.append(entry)
            if len(entries) > campaigns.ENTRIES:
                break
        pictured, pictures, size = campaigns.pictured(campaign), dict[str, bytes](), 0
        for key in pictured:
            if size <= limits.UPLOAD and (data := await query.store.pictures.get(query.caller.guild, key)):
                pictures[key], size = data, size + len(data)
        file, kept, shown = await asyncio.to_thread(
            campaigns.write, campaign, entries[: campaigns.ENTRIES][::-1], pictures
        )
        card = Card(f"{campaign.name}, exported").add("Bring it to any channel with /campaign import.")
        card.add("It holds every secret. Your library travels by itself, with /library export.")
        if kept < len(entries):
            card.add(f"Only the latest {counted(kept, 'action')} of the log fit.")
        if left_out := [name for key, owners in pictured.items() if key not in shown for name in owners]:
            card.add(f"There was no room for the pictures of {', '.join(left_out)}.")
        query.tell(card, file)

    @CAMPAIGN.command("Start a campaign here from /campaign export, as its GM", gm_role=True, redraw=True)
    async def import_(self, action: ServerAction, file: Secret[File]) -> None:
        require_own_channel(action)
        caller, old = action.caller, action.campaign
        read = await asyncio.to_thread(campaigns.read, file, action.games, caller.user)
        state = State(new_key(), read.game.key, caller.location.as_home, seq=read.seq + 1, records=read.records)
        new = CampaignView(read.game, state, {}, action.server, caller.user)
        _try_out(action, new, file.name)
        if old and old.state.home.channel == caller.location.channel:
            if not caller.is_gm:
                raise Refusal("Only a GM of this campaign can replace it. Import into another channel or a thread.")
            warning = Card(f"End {old.name}, and play {new.name} here instead?")
            action.ask.confirm("replace", warning.add("The one that ends is kept, for /campaign resume."), "Replace")
            action.store.campaigns.archive(action.write, old.state, int(time.time()))
        card = Card(f"Campaign imported: {new.name}", "good")
        if new.seats:
            card.add(f"Players, claim your characters with /campaign join: {listed(seat.name for seat in new.seats)}.")
        await asyncio.to_thread(_store, action, state, read, card)
        action.redraw(state.id)
        action.show(card)


def _try_out(query: ServerQuery, campaign: CampaignView[Any], name: str) -> None:
    """Each record is sound by itself. This finds those that do not fit together, before they are kept."""
    try:
        boards_of(query.services.registry, campaign)
        for actor in campaign.actors:
            list(campaign.game.describe(actor, campaign.shelf, campaign.now))
            campaign.status(actor)
    except (LookupError, ValueError, ArithmeticError, AttributeError, TypeError):
        raise Refusal(f"The records in {name} do not fit together. Export it again, and do not edit it.") from None


def _store(action: ServerAction, state: State, read: Imported, card: Card) -> None:
    """Undo stops at an import, since a file's account of what came before cannot be trusted."""
    store, write, caller = action.store, action.write, action.caller
    store.campaigns.create(write, state)
    store.campaigns.save(write, state, [(kind, key) for kind, records in state.records.items() for key in records])
    store.campaigns.set_members(write, state.id, [caller.user])
    for key, data in read.pictures.items():
        store.pictures.add(write, caller.guild, key, data)
    for each in [*read.log, Logged(state.seq, int(time.time()), caller.name, "campaign import", card)]:
        entry = Entry(
            id=new_key(),
            guild=caller.guild,
            channel=state.home.channel,
            # A file gives only marks for whose they were, and they are not the importer's.
            user=caller.user if each.seq == state.seq else 0,
            user_name=each.by,
            at=each.at,
            command=each.command,
            card=each.card,
            state="undone" if each.undone else "sealed",
            campaign=state.id,
            seq=each.seq,
            dice=each.dice,
            about=each.about,
            marks=each.marks,
        )
        store.journal.add(write, entry)


class LogExport(Cog):
    @LOG.command("Download the record of play and a spreadsheet of rolls, as you may see them")
    async def export(self, query: ServerQuery) -> None:
        campaign, most = query.require_campaign(), campaigns.ENTRIES
        while not (written := await _written_log(query, campaign.state.seq - most)):
            most = min(most, campaign.state.seq) // 2
        files, count = written
        query.tell(Card(f"Log of {campaign.name}").add(f"The latest {counted(count, 'action')}."), *files)


async def _written_log(query: ServerQuery, after: int) -> tuple[Sequence[Upload], int] | None:
    """None if it is too large to send."""
    campaign, viewer, limit = query.require_campaign(), query.caller.viewer, query.caller.upload_limit
    writer, erased = log.Writer(campaign.name, campaign.all(Session)), campaign.all(Erased)
    async for entries in query.store.journal.forwards(campaign.state.id, after, campaign.state.seq):
        sights = ((entry, entry_sight(entry, viewer, details=True)) for entry in entries)
        writer.add((entry, seen, mark_on(entry, erased)) for entry, seen in sights if seen)
        if writer.size > limit:
            return None
    files = writer.files()
    return (files, writer.count) if max(len(file.data) for file in files) <= limit or not writer.count else None
