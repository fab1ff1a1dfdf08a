"""Export and import: sheets, campaigns and the log."""

import asyncio
import time
from typing import Any

import msgspec
from msgspec.structs import replace

from bot.actions.changes import Turn
from bot.actions.prompts import Errand
from bot.actions.view import Table
from bot.cards import Card
from bot.cog import Cog
from bot.model.campaign import State, checked, new_key
from bot.model.journal import Entry
from bot.request import Interaction
from bot.transfer import campaigns, documents, log
from bot.transfer.campaigns import Imported, Logged
from cogs.general.campaign import CAMPAIGN, require_gm_role, require_own_channel
from cogs.general.log import LOG, visible_log
from cogs.general.sheet import SHEET
from cogs.general.subjects import Whose, create_sheet, find_subject
from cogs.options import File
from rules import names
from rules.errors import Refusal
from rules.records import Name
from rules.wording import counted, listed


class _SheetFile(msgspec.Struct):
    game: str
    name: Name
    stats: msgspec.Raw


class Transfer(Cog):
    @SHEET.command("Download one of your sheets")
    async def export(self, interaction: Interaction, character: Whose = "") -> None:
        async with self.bot.serve(interaction) as errand:
            subject = await find_subject(interaction, errand, character)
            body = {"game": subject.game.key, "name": subject.name, "stats": subject.actor.stats}
            card = Card(f"{subject.name}, exported").add("Bring it to any server with /sheet import.")
            errand.tell(card, documents.write(subject.name, "sheet", body))

    @SHEET.command("Bring in a sheet from /sheet export")
    async def import_(self, interaction: Interaction, file: File) -> None:
        read = await asyncio.to_thread(
            lambda: documents.opened(file.name, documents.text_of(file), "sheet", _SheetFile)
        )
        game = campaigns.game_named(self.bot.games, read.game)
        stats: Any = documents.parsed(file.name, bytes(read.stats).decode(), game.stats_type)
        game.check_stats(stats, npc=False)
        async with self.bot.serve(interaction) as errand:
            sheets = await errand.store.sheets.of_user(errand.guild, errand.user)
            old = names.exact(read.name, sheets)
            if not old or old.game != game.key:
                await create_sheet(errand, game, read.name, stats)
                return
            if old.stats != checked(stats):
                errand.confirm("replace", Card(f"Replace your sheet {old.name} with this one?"), "Replace")
                errand.save_sheet(old, replace(old, stats=checked(stats)))
            errand.tell(Card(f"{old.name} is imported").add("See it with /sheet show."))


class CampaignTransfer(Cog):
    @CAMPAIGN.command("GM: download the whole campaign, secrets and log included")
    async def export(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("export it, since the file holds its secrets")
            card = Card(f"{turn.campaign.name}, exported").add("Bring it to any channel with /campaign import.")
            turn.tell(card.add("It holds every secret. Your library travels by itself, with /library export."))
            turn.afterwards = lambda: _attach_campaign(turn, card)

    @CAMPAIGN.command("Start a campaign here from /campaign export, as its GM")
    async def import_(self, interaction: Interaction, file: File) -> None:
        await require_gm_role(interaction)
        await require_own_channel(interaction)
        read = await asyncio.to_thread(campaigns.read, file, self.bot.games, interaction.user.id)
        async with self.bot.serve(interaction) as errand:
            place = errand.request.place
            state = State(new_key(), read.game.key, place, seq=read.seq + 1, records=read.records)
            table = Table(read.game, state, {}, errand.server, errand.user)
            self._try_out(table, file.name)
            if isinstance(errand, Turn) and errand.state.home.channel == place.channel:
                errand.require_gm("replace it. Import into another channel or a thread")
                warning = Card(f"End {errand.campaign.name}, and play {table.campaign.name} here instead?")
                errand.confirm("replace", warning.add("The one that ends is kept, for /campaign resume."), "Replace")
                errand.store.campaigns.archive(errand.write, errand.state, int(time.time()))
                errand.redraw = True
            card = Card(f"Campaign imported: {table.campaign.name}", "good")
            if table.seats:
                card.add(
                    f"Players, claim your characters with /campaign join: {listed(seat.name for seat in table.seats)}."
                )
            await asyncio.to_thread(_store, errand, state, read, card)
            errand.write.then(lambda: self.bot.boards.refresh(state.id, place.channel))
            errand.typed_secret = True
            errand.show(card)

    def _try_out(self, table: Table[Any], name: str) -> None:
        """Each record is sound by itself. This finds those that do not fit together, before they are kept."""
        try:
            self.bot.boards.of(table)
            for actor in table.actors:
                list(table.game.describe(actor, table.shelf, table.now))
                table.status(actor)
        except (LookupError, ValueError, ArithmeticError, AttributeError, TypeError):
            raise Refusal(f"The records in {name} do not fit together. Export it again, and do not edit it.") from None


def _store(errand: Errand, state: State, read: Imported, card: Card) -> None:
    """Undo stops at an import, since a file's account of what came before cannot be trusted."""
    store, write, request = errand.store, errand.write, errand.request
    store.campaigns.create(write, state)
    store.campaigns.save(write, state, [(kind, key) for kind, records in state.records.items() for key in records])
    store.campaigns.set_members(write, state.id, [errand.user])
    for each in [*read.log, Logged(state.seq, int(time.time()), request.user_name, "campaign import", card)]:
        entry = Entry(
            id=new_key(),
            guild=errand.guild,
            channel=state.home.channel,
            # A file does not say whose they were, and they are not the importer's.
            user=errand.user if each.seq == state.seq else 0,
            user_name=each.by,
            at=each.at,
            command=each.command,
            card=each.card,
            state="undone" if each.undone else "sealed",
            campaign=state.id,
            seq=each.seq,
            dice=each.dice,
            about=each.about,
        )
        store.journal.add(write, entry)


class LogExport(Cog):
    @LOG.command("Download the record of play and a spreadsheet of rolls, as you may see them")
    async def export(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction) as turn:
            turn.tell(card := Card(f"Log of {turn.campaign.name}"))
            turn.afterwards = lambda: _attach_log(turn, card, interaction.filesize_limit)


async def _attach_campaign(turn: Turn[Any], card: Card) -> None:
    entries = []
    async for entry in turn.store.journal.backwards(turn.state.id, turn.seq):
        entries.append(entry)
        if len(entries) > campaigns.ENTRIES:
            break
    file, kept = await asyncio.to_thread(campaigns.write, turn, entries[: campaigns.ENTRIES][::-1])
    card.add(f"Only the latest {counted(kept, 'action')} of the log fit." * (kept < len(entries)))
    turn.files = (file,)


async def _attach_log(turn: Turn[Any], card: Card, most_bytes: int) -> None:
    seen: list[log.Seen] = []
    async for entry, sight, mark in visible_log(turn, turn.seq, details=True):
        seen += [(entry, sight, mark)] if sight else []
        if len(seen) == campaigns.ENTRIES:
            break
    while True:
        turn.files = await asyncio.to_thread(log.write, turn.campaign.name, seen[::-1])
        if max(len(file.data) for file in turn.files) <= most_bytes:
            break
        del seen[len(seen) // 2 :]
    card.add(f"The latest {counted(len(seen), 'action')}.")
