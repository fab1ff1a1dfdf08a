"""/campaign export and import."""

from typing import Any

from bot.actions.contexts import ServerAction, ServerQuery
from bot.actions.finish import boards_of
from bot.actions.options import Secret
from bot.actions.view import CampaignView
from bot.cards import Card
from bot.cog import Cog
from bot.model.campaign import State, new_key
from bot.model.heavy import off_the_loop
from bot.transfer import campaigns, importing
from cogs.general.campaign import CAMPAIGN
from cogs.general.lifecycle import CampaignName, here_or_named, require_own_channel
from cogs.options import File
from rules.errors import Refusal
from rules.wording import counted, listed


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
        old = old if old and old.state.home.channel == caller.location.channel else None
        if old and not caller.is_gm:
            raise Refusal("Only a GM of this campaign can replace it. Import into another channel or a thread.")
        read = await off_the_loop(campaigns.read, file, action.games, caller.user)
        state = State(new_key(), read.game.key, caller.location.as_home, seq=read.seq + 1, records=read.records)
        new = CampaignView(read.game, state, {}, action.server, caller.user)
        await off_the_loop(_try_out, action, new, file.name)
        if old:
            warning = Card(f"End {old.name}, and play {new.name} here instead?")
            action.ask.confirm("replace", warning.add("The one that ends is kept, for /campaign resume."), "Replace")
            action.store.campaigns.archive(action.write, old.state, int(action.services.now()))
        card = Card(f"Campaign imported: {new.name}", "good")
        if new.seats:
            card.add(f"Players, claim your characters with /campaign join: {listed(seat.name for seat in new.seats)}.")
        await importing.store_the_log(action, state, read.log)
        await off_the_loop(importing.store, action, state, read, card)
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
