"""Taking and leaving a seat, and the GM's approval of one."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from bot.actions.bindings import Stale
from bot.actions.contexts import Action, ServerAction, ServerQuery
from bot.actions.options import Suggest, TypedSoFar
from bot.cards import GMS, Card, user_mention
from bot.cog import Cog
from bot.game import game_of
from bot.model.campaign import Sheet, checked, new_key, sheet_stats
from cogs.general.campaign import CAMPAIGN
from cogs.general.gm import GM
from cogs.options import Someone, Who
from rules import limits, names
from rules.errors import Refusal
from rules.records import A, Actor


async def _joinable(query: ServerQuery, _: TypedSoFar) -> Iterable[str]:
    campaign = query.require_campaign()
    sheets = await query.store.sheets.of_user(query.caller.guild, query.caller.user)
    unclaimed = [seat.name for seat in campaign.seats if not seat.owner]
    return [sheet.name for sheet in sheets if sheet.game == campaign.game.key] + unclaimed


# A seat that is being claimed may have been left, so it is not bound as someone present would be.
_CLAIMED = "claimed seat"

Joinable = Annotated[str, "One of your sheets", Suggest(_joinable)]


async def new_sheet(action: ServerAction, game: str, name: str, stats: object) -> Sheet:
    sheets = await action.store.sheets.of_user(action.caller.guild, action.caller.user)
    if len(sheets) >= limits.SHEETS:
        raise Refusal(f"You can have {limits.SHEETS} sheets on a server. Make room with /sheet delete.")
    if names.exact(name, sheets):
        raise Refusal(f"You already have a sheet called {name}. Use /campaign join for it, or choose another name.")
    sheet = Sheet(new_key(), action.caller.guild, action.caller.user, game, name, checked(stats))
    action.save_sheet(None, sheet)
    return sheet


def take_seat(action: Action[A], sheet: Sheet) -> A:
    """Makes the sheet its owner's character here. An earlier seat comes back as it was left."""
    campaign, game = action.campaign, action.campaign.game
    campaign.sheets[sheet.id] = sheet
    seat = next((actor for actor in campaign.all(game.actor) if actor.sheet == sheet.id), None)
    if not seat:
        stats, key = sheet_stats(game.stats_type, sheet.stats), action.change.new_id()
        seat = game.actor(id=key, called=sheet.name, stats=stats, seat=True, owner=sheet.owner, sheet=sheet.id)
    action.change.admit(replace(seat, left=False, chosen=action.change.seq))
    return campaign.fresh(seat)


async def join(action: ServerAction, name: str) -> None:
    here, campaign, caller = action.in_campaign(), action.require_campaign(), action.caller
    sheets = await action.store.sheets.of_user(caller.guild, caller.user)
    # Those that had been left too, so that an export and an import do not heal.
    unclaimed = [seat for seat in campaign.all(campaign.game.actor) if seat.seat and not seat.owner]
    unclaimed.sort(key=lambda seat: not seat.left)
    if keys := action.bindings.recall(_CLAIMED, name):
        if not (found := next((seat for seat in unclaimed if seat.id in keys), None)):
            raise Stale("that character has been claimed already")
    else:
        pool = {names.fold(each.name): each for each in [*sheets, *unclaimed]}
        found = names.find(name, pool.values(), "sheet of yours", "Make one with /sheet create.")
    if isinstance(found, Actor):
        action.bindings.keep(_CLAIMED, name, [found.id])
        here.show(await _claim(action, found, sheets))
        return
    if found.game != campaign.game.key:
        raise Refusal(
            f"{found.name} is for another game, and this is {campaign.game.title}. Make one with /sheet create."
        )
    seat = take_seat(here, found)
    card = Card(f"{caller.name} plays {seat.name}", "good", [campaign.status(seat)])
    if (usual := campaign.mine[0]).id != seat.id:
        card.add(f"Commands still act for {usual.name}. For {seat.name}, use the character option.")
    game_of(campaign).welcome(campaign, seat, card)
    here.show(card)


async def _claim(action: ServerAction, seat: Actor, sheets: list[Sheet]) -> Card:
    """An imported character may hold secrets, so a GM says whose it is."""
    campaign, change, caller = action.require_campaign(), action.in_campaign().change, action.caller
    if not caller.is_gm:
        asking = Card(f"Is {seat.name} theirs?").add(f"{user_mention(caller.user)} claims {seat.name}.")
        action.ask.confirm("claim", asking, "Yes, it is theirs", who=GMS)
    # On the server that it came from, the player still has the very sheet.
    same = (sheet for sheet in sheets if (sheet.game, sheet.name) == (campaign.game.key, seat.called))
    sheet = next((sheet for sheet in same if sheet_stats(campaign.game.stats_type, sheet.stats) == seat.stats), None)
    if not sheet and names.exact(seat.name, sheets):
        raise Refusal(
            f"There is a different sheet called {seat.name} in the way. Give it another name with /sheet rename."
        )
    sheet = sheet or await new_sheet(action, campaign.game.key, seat.called, seat.stats)
    campaign.sheets[sheet.id] = sheet
    change.admit(replace(seat, owner=caller.user, former_owner="", sheet=sheet.id, chosen=change.seq, left=False))
    return Card(f"{caller.name} claims {seat.name}", "good")


class Seats(Cog):
    @CAMPAIGN.command("Take a seat with one of your sheets, or claim an imported character")
    async def join(self, action: ServerAction, character: Joinable) -> None:
        await join(action, character)

    @CAMPAIGN.command("Give up a seat. Its wounds are kept, should you return")
    async def leave(self, action: Action[Any], character: Annotated[Who, "Who leaves"] = None) -> None:
        seat = action.character if character or not action.campaign.mine else action.campaign.mine[0]
        if not seat.seat:
            raise Refusal(f"{seat.name} is an NPC. Use /npc remove.")
        action.change.dismiss(seat)
        action.show(Card(f"{seat.name} leaves the campaign").add("Come back with /campaign join."))

    @GM.command("Approve a player’s sheet, or veto it", gm=True)
    async def approve(
        self,
        action: Action[Any],
        character: Annotated[Someone[Actor], "Whose sheet"],
        veto: Annotated[bool, "Refuse it instead, which takes its seat away"] = False,
    ) -> None:
        if not character.seat:
            raise Refusal(f"{character.name} is an NPC, and needs no approval. Name a player’s character.")
        action.change.save(seat := replace(character, approved=not veto))
        card = Card(f"{seat.name}: {'vetoed' if veto else 'approved'}", "bad" if veto else "good")
        if veto:
            action.change.dismiss(seat)
            card.add(f"Change the sheet with /sheet edit character:{seat.name}, then use /campaign join.")
            card.pings = [seat.owner] if seat.owner else []
        action.show(card)
