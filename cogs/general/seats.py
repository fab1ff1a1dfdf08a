"""Taking and leaving a seat, and the GM's approval of one."""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec.structs import replace

from bot.actions.changes import Turn
from bot.actions.prompts import Errand
from bot.cards import GMS, Card, user_mention
from bot.cog import Cog
from bot.model.campaign import Sheet, checked, new_key, sheet_stats
from bot.request import Interaction
from cogs.general.campaign import CAMPAIGN
from cogs.general.gm import GM
from cogs.options import Someone, Suggest, Who, table_for
from rules import limits, names
from rules.errors import Refusal
from rules.records import Actor


async def _joinable(interaction: Interaction) -> Iterable[str]:
    if not (table := await table_for(interaction)):
        return ()
    sheets = await interaction.client.store.sheets.of_user(interaction.guild_id or 0, interaction.user.id)
    return [sheet.name for sheet in sheets if sheet.game == table.game.key] + [
        seat.name for seat in table.seats if not seat.owner
    ]


Joinable = Annotated[str, "One of your sheets", Suggest(_joinable)]


async def new_sheet(errand: Errand, game: str, name: str, stats: object) -> Sheet:
    sheets = await errand.store.sheets.of_user(errand.guild, errand.user)
    if len(sheets) >= limits.SHEETS:
        raise Refusal(f"You can have {limits.SHEETS} sheets on a server. Make room with /sheet delete.")
    if names.exact(name, sheets):
        raise Refusal(f"You already have a sheet called {name}. Use /campaign join for it, or choose another name.")
    sheet = Sheet(new_key(), errand.guild, errand.user, game, name, checked(stats))
    errand.save_sheet(None, sheet)
    return sheet


def take_seat(turn: Turn[Any], sheet: Sheet) -> Actor:
    """Makes the sheet its owner's character here. An earlier seat comes back as it was left."""
    stats = sheet_stats(turn.game.stats_type, sheet.stats)
    turn.sheets[sheet.id] = sheet
    seat = next((actor for actor in turn.all(turn.game.actor) if actor.sheet == sheet.id), None)
    if not seat:
        seat = turn.game.actor(
            id=turn.new_id(), name=sheet.name, stats=stats, seat=True, owner=sheet.owner, sheet=sheet.id
        )
    turn.admit(replace(seat, left=False, chosen=turn.seq))
    seated: Actor = turn.fresh(seat)
    return seated


async def join(turn: Turn[Any], name: str) -> Card:
    sheets = await turn.store.sheets.of_user(turn.guild, turn.user)
    # Those that had been left too, so that an export and an import do not heal.
    unclaimed = [seat for seat in turn.all(turn.game.actor) if seat.seat and not seat.owner]
    unclaimed.sort(key=lambda seat: not seat.left)
    pool = {names.fold(each.name): each for each in [*sheets, *unclaimed]}
    found = names.find(name, pool.values(), "sheet of yours", "Make one with /sheet create.")
    if isinstance(found, Actor):
        return await _claim(turn, found, sheets)
    if found.game != turn.game.key:
        raise Refusal(f"{found.name} is for another game, and this is {turn.game.title}. Make one with /sheet create.")
    seat = take_seat(turn, found)
    card = Card(f"{turn.request.user_name} plays {seat.name}", "good")
    card.lines.append(turn.status(seat))
    if (usual := turn.mine[0]).id != seat.id:
        card.add(f"Commands still act for {usual.name}. For {seat.name}, use the character option.")
    turn.game.welcome(turn, seat, card)
    return card


async def _claim(turn: Turn[Any], seat: Actor, sheets: list[Sheet]) -> Card:
    """An imported character may hold secrets, so a GM says whose it is."""
    if not turn.is_gm:
        asking = Card(f"Is {seat.name} theirs?").add(f"{user_mention(turn.user)} claims {seat.name}.")
        turn.confirm("claim", asking, "Yes, it is theirs", who=GMS)
    # On the server that it came from, the player still has the very sheet.
    same = (sheet for sheet in sheets if (sheet.game, sheet.name) == (turn.game.key, seat.name))
    sheet = next((sheet for sheet in same if sheet_stats(turn.game.stats_type, sheet.stats) == seat.stats), None)
    if not sheet and names.exact(seat.name, sheets):
        raise Refusal(
            f"There is a different sheet called {seat.name} in the way. Give it another name with /sheet rename."
        )
    sheet = sheet or await new_sheet(turn, turn.game.key, seat.name, seat.stats)
    turn.sheets[sheet.id] = sheet
    turn.admit(replace(seat, owner=turn.user, sheet=sheet.id, chosen=turn.seq, left=False))
    return Card(f"{turn.request.user_name} claims {seat.name}", "good")


class Seats(Cog):
    @CAMPAIGN.command("Take a seat with one of your sheets, or claim an imported character")
    async def join(self, interaction: Interaction, character: Joinable) -> None:
        async with self.bot.act(interaction) as turn:
            turn.show(await join(turn, character))

    @CAMPAIGN.command("Give up a seat. Its wounds are kept, should you return")
    async def leave(self, interaction: Interaction, character: Annotated[Who, "Who leaves"] = "") -> None:
        async with self.bot.act(interaction) as turn:
            seat = turn.character if character or not turn.mine else turn.mine[0]
            if not seat.seat:
                raise Refusal(f"{seat.name} is an NPC. Use /npc remove.")
            turn.dismiss(seat)
            turn.show(Card(f"{seat.name} leaves the campaign").add("Come back with /campaign join."))

    @GM.command("GM: approve a player’s sheet, or veto it")
    async def approve(
        self,
        interaction: Interaction,
        character: Annotated[Someone, "Whose sheet"],
        veto: Annotated[bool, "Refuse it instead, which takes its seat away"] = False,
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("approve sheets")
            seat = turn.find(character)
            if not seat.seat:
                raise Refusal(f"{seat.name} is an NPC, and needs no approval. Name a player’s character.")
            turn.save(seat := replace(seat, approved=not veto))
            card = Card(f"{seat.name}: {'vetoed' if veto else 'approved'}", "bad" if veto else "good")
            if veto:
                turn.dismiss(seat)
                card.add(f"Change the sheet with /sheet edit character:{seat.name}, then use /campaign join.")
                card.pings = [seat.owner] if seat.owner else []
            turn.show(card)
