"""/log export."""

from bot.actions.contexts import ServerQuery
from bot.cards import Card
from bot.cog import Cog
from bot.model.heavy import off_the_loop
from bot.model.journal import Erased, Session
from bot.model.secrecy import entry_sight
from bot.transfer import documents, log
from bot.transfer.campaign_file import ENTRIES
from cogs.general.log import LOG, mark_on
from rules.wording import counted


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
