"""Export and import: sheets, campaigns and the log."""

import time
from collections.abc import Iterator
from itertools import islice
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from bot.actions.caller import Caller
from bot.actions.contexts import ServerAction, ServerQuery
from bot.actions.finish import boards_of
from bot.actions.options import Secret
from bot.actions.view import CampaignView
from bot.cards import Card, Upload
from bot.cog import Cog
from bot.model.campaign import State, checked, new_key
from bot.model.heavy import off_the_loop
from bot.model.journal import Entry, Erased, Session
from bot.model.secrecy import entry_sight
from bot.store.database import Write
from bot.transfer import campaigns, documents, log
from bot.transfer.campaign_file import ENTRIES, Logged
from bot.transfer.campaigns import Imported
from bot.transfer.characters import Foreign, foreign
from cogs.general.campaign import CAMPAIGN
from cogs.general.lifecycle import CampaignName, here_or_named, require_own_channel
from cogs.general.log import LOG, mark_on
from cogs.general.pasting import take_file
from cogs.general.sheet import SHEET
from cogs.general.subjects import Whose, create_sheet, find_subject
from cogs.options import File, GameKey
from rules import names
from rules.errors import Refusal
from rules.records import Name
from rules.wording import counted, listed

# Entries of a log, in one commit.
_AT_A_TIME = 200


class _SheetFile(msgspec.Struct):
    game: str
    name: Name
    stats: msgspec.Raw
    portrait: bytes | None = None


def _read_sheet_file(file: Upload) -> _SheetFile | Foreign:
    data = documents.utf8_of(file)
    if other := foreign(file.name, data):
        return other
    read = documents.opened(file.name, data, "sheet", _SheetFile)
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

    @SHEET.command(
        "Bring in a sheet from /sheet export, a Foundry VTT actor, or a stat block in a text file", heavy=True
    )
    async def import_(
        self,
        action: ServerAction,
        file: Secret[File],
        game: Annotated[GameKey, "For a stat block, if not this campaign’s"] = "",
        name: Annotated[str, "For a stat block that does not begin with one"] = "",
    ) -> None:
        read = await off_the_loop(_read_sheet_file, file)
        if isinstance(read, _SheetFile):
            await _import_sheet(action, read, file)
        else:
            rules, found = take_file(action, read, game, npc=False)
            await create_sheet(action, rules, found.name(name), found.stats, taken=found)


async def _import_sheet(action: ServerAction, read: _SheetFile, file: Upload) -> None:
    game = campaigns.game_named(action.games, read.game)
    stats: Any = documents.parsed(file.name, bytes(read.stats), game.stats_type)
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
    @CAMPAIGN.command(
        "Download the whole campaign, secrets and log included", gm=True, locate=here_or_named, heavy=True
    )
    async def export(self, query: ServerQuery, name: CampaignName = "") -> None:
        campaign = query.require_campaign()
        written = await campaigns.Writer(campaign, query.store).write()
        card = Card(f"{campaign.name}, exported").add("Bring it to any channel with /campaign import.")
        card.add("It holds every secret. Your library travels by itself, with /library export.")
        if not written.whole:
            card.add(f"Only the latest {counted(written.entries, 'action')} of the log fit.")
        pictured = campaigns.pictured(campaign)
        if left_out := [name for key, owners in pictured.items() if key not in written.pictures for name in owners]:
            card.add(f"There was no room for the pictures of {', '.join(left_out)}.")
        query.tell(card, written.file)

    @CAMPAIGN.command("Start a campaign here from /campaign export, as its GM", gm_role=True, redraw=True, heavy=True)
    async def import_(self, action: ServerAction, file: Secret[File]) -> None:
        require_own_channel(action)
        caller, old = action.caller, action.campaign
        read = await off_the_loop(campaigns.read, file, action.games, caller.user)
        state = State(new_key(), read.game.key, caller.location.as_home, seq=read.seq + 1, records=read.records)
        new = CampaignView(read.game, state, {}, action.server, caller.user)
        await off_the_loop(_try_out, action, new, file.name)
        if old and old.state.home.channel == caller.location.channel:
            if not caller.is_gm:
                raise Refusal("Only a GM of this campaign can replace it. Import into another channel or a thread.")
            warning = Card(f"End {old.name}, and play {new.name} here instead?")
            action.ask.confirm("replace", warning.add("The one that ends is kept, for /campaign resume."), "Replace")
            action.store.campaigns.archive(action.write, old.state, int(time.time()))
        card = Card(f"Campaign imported: {new.name}", "good")
        if new.seats:
            card.add(f"Players, claim your characters with /campaign join: {listed(seat.name for seat in new.seats)}.")
        await _store_the_log(action, state, read.log)
        await off_the_loop(_store, action, state, read, card)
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


def _entry(caller: Caller, state: State, each: Logged) -> Entry:
    """Undo stops at an import, since a file's account of what came before cannot be trusted."""
    return Entry(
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


async def _store_the_log(action: ServerAction, state: State, entries: Iterator[Logged]) -> None:
    """Ahead of the campaign itself, a part at a time. Until that is committed, the log is loose."""
    store = action.store

    def next_write() -> Write:
        write = Write()
        for each in islice(entries, _AT_A_TIME):
            store.journal.add(write, _entry(action.caller, state, each))
        return write

    store.campaigns.loosen_log(write := Write(), state)
    while write.steps:
        await store.db.commit(write)
        write = await off_the_loop(next_write)


def _store(action: ServerAction, state: State, read: Imported, card: Card) -> None:
    store, write, caller = action.store, action.write, action.caller
    store.campaigns.create(write, state)
    store.campaigns.save(write, state, [(kind, key) for kind, records in state.records.items() for key in records])
    store.campaigns.set_members(write, state.id, [caller.user])
    for key, data in read.pictures.items():
        store.pictures.add(write, caller.guild, key, data)
    own = Logged(state.seq, int(action.services.now()), caller.name, "campaign import", card)
    store.journal.add(write, _entry(caller, state, own))


class LogExport(Cog):
    @LOG.command("Download the record of play and a spreadsheet of rolls, as you may see them", heavy=True)
    async def export(self, query: ServerQuery) -> None:
        campaign, viewer, most = query.require_campaign(), query.caller.viewer, ENTRIES
        erased, last = campaign.all(Erased), campaign.state.seq
        while True:
            writer = log.Writer(campaign.name, campaign.all(Session), query.caller.upload_limit)
            try:
                async for entries in query.store.journal.forwards(campaign.state.id, last - most, last):
                    sights = ((entry, entry_sight(entry, viewer, details=True)) for entry in entries)
                    await off_the_loop(
                        writer.add, ((entry, seen, mark_on(entry, erased)) for entry, seen in sights if seen)
                    )
                break
            except documents.TooLarge:
                most = min(writer.count, most) * 3 // 4
        query.tell(
            Card(f"Log of {campaign.name}").add(f"The latest {counted(writer.count, 'action')}."), *writer.files()
        )
