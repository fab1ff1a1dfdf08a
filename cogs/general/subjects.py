"""The character that a /sheet command is about: finding, changing and showing them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec.structs import replace

from bot.actions.changes import Turn, check_name
from bot.actions.prompts import Errand
from bot.actions.view import Table
from bot.cards import EVERYONE, GMS, Button, Card, Line, call
from bot.game import Game
from bot.model.campaign import Sheet, checked, sheet_stats
from bot.request import Interaction
from cogs.general.seats import new_sheet, take_seat
from cogs.options import Suggest, table_for
from rules import names
from rules.errors import Refusal
from rules.records import Actor
from rules.wording import listed


async def _sheet_names(interaction: Interaction) -> Iterable[str]:
    table = await table_for(interaction)
    sheets = await interaction.client.store.sheets.of_user(interaction.guild_id or 0, interaction.user.id)
    return [each.name for each in [*(table.mine if table else ()), *sheets, *(table.known if table else ())]]


Whose = Annotated[str, "Which character, if not your usual one", Suggest(_sheet_names)]


@dataclass(frozen=True)
class Subject:
    """A character that a /sheet command is about: seated here, or only a sheet, or an NPC with none."""

    game: Game[Any]
    actor: Actor
    sheet: Sheet | None
    turn: Turn[Any] | None = None

    @property
    def name(self) -> str:
        return self.actor.name


def _unseated(game: Game[Any], sheet: Sheet) -> Subject:
    stats = sheet_stats(game.stats_type, sheet.stats)
    return Subject(game, game.enter(game.actor(name=sheet.name, stats=stats, seat=True, owner=sheet.owner)), sheet)


async def find_subject(interaction: Interaction, errand: Errand, name: str, *, to_change: bool = True) -> Subject:
    games, sheets = interaction.client.games, await errand.store.sheets.of_user(errand.guild, errand.user)
    own = [_unseated(games[sheet.game], sheet) for sheet in sheets]
    here: list[Subject] = []
    if isinstance(errand, Turn):
        present = errand.known if name else errand.mine[:1]
        here = [Subject(errand.game, actor, errand.sheets.get(actor.sheet or 0), errand) for actor in present]
    if name:
        # One's own sheet comes before a namesake at the table, unless it is that one.
        seated = {subject.sheet.id for subject in here if subject.sheet}
        pool = [*here, *(subject for subject in own if subject.sheet and subject.sheet.id not in seated)]
        subject = names.find(name, {names.fold(each.name): each for each in pool}.values(), "sheet", "See /sheet list.")
    elif here or len(own) == 1:
        subject = (here or own)[0]
    elif own:
        raise Refusal(f"Say which, with the character option: {listed((sheet.name for sheet in sheets), 'or')}.")
    else:
        raise Refusal("You have no sheet on this server. Make one with /sheet create.")
    errand.pinned["character"] = subject.name
    if subject.turn:
        subject.turn.named[subject.actor.id] = subject.actor
    if to_change and subject.actor.owner != errand.user and (subject.actor.owner or not errand.is_gm):
        raise Refusal(f"{subject.name} is not your sheet. A GM changes current values with /gm set.")
    return subject


def sheet_lines(game: Game[Any], actor: Actor, errand: Errand, table: Table[Any] | None) -> list[Line]:
    lines = list(game.describe(actor, errand.shelf_for(game.key), table.now if table else 0))
    if not table or table.ranks_of(actor) is EVERYONE:
        return lines
    return [table.status(actor), *(replace(line, to=GMS, otherwise="") for line in lines)]


def sheet_card(title: str, subject: Subject, errand: Errand) -> Card:
    card = Card(title, lines=sheet_lines(subject.game, subject.actor, errand, subject.turn))
    if subject.actor.owner == errand.user:
        card.offer(Button("Edit", call("sheet edit", character=subject.name), only=errand.user, once=False))
    return card


def rewrite(errand: Errand, subject: Subject, *, name: str = "", stats: Any = None) -> Subject:
    old = subject.actor
    new = replace(old, name=name or old.name, stats=stats or old.stats)
    if subject.turn:
        subject.turn.admit(replace(new, approved=old.approved and new.stats == old.stats))
    elif subject.sheet:
        errand.save_sheet(subject.sheet, replace(subject.sheet, name=new.name, stats=checked(new.stats)))
        new = subject.game.enter(new)
    return Subject(subject.game, new, subject.sheet, subject.turn)


def answer(errand: Errand, subject: Subject, card: Card) -> None:
    """A sheet that is not at this table is none of its business, or its GM's."""
    if subject.turn:
        errand.typed_secret = any(line.to is not EVERYONE for line in card.lines)
        errand.show(card)
    else:
        errand.tell(card)


async def create_sheet(errand: Errand, game: Game[Any], name: str, stats: Any) -> None:
    check_name(name := names.clean_name(name))
    sheet = await new_sheet(errand, game.key, name, stats)
    subject = _unseated(game, sheet)
    if isinstance(errand, Turn) and errand.game is game:
        subject = Subject(game, take_seat(errand, sheet), sheet, errand)
    card = sheet_card(f"{name} {'joins the campaign' if subject.turn else 'is ready'}", subject, errand)
    if subject.turn:
        game.welcome(subject.turn, subject.actor, card)
    else:
        card.add("Take a seat in a campaign with /campaign join.")
    answer(errand, subject, card)
