"""/sheet: a user's characters on this server."""

from typing import Annotated, Any

from bot.actions.changes import Turn, check_name
from bot.actions.prompts import Errand
from bot.cards import Card
from bot.cog import Cog, Family
from bot.game import Game
from bot.request import Interaction
from cogs.general.seats import Joinable, join, new_sheet
from cogs.general.subjects import Whose, answer, create_sheet, find_subject, rewrite, sheet_card
from cogs.options import GameKey, NewName, StatLine, from_library
from rules import names
from rules.errors import Refusal
from rules.statline import require_no_subtraction
from rules.wording import listed

SHEET = Family("sheet", "Your character sheets on this server")


def choose_game(interaction: Interaction, errand: Errand, game: str) -> Game[Any]:
    games = interaction.client.games
    if game:
        return games[game]
    if isinstance(errand, Turn):
        return errand.game
    raise Refusal(f"There is no campaign here to take the game from. Add the game option: {listed(games, 'or')}.")


class Sheets(Cog):
    @SHEET.command("Make a character, and take a seat if there is a campaign here")
    async def create(
        self,
        interaction: Interaction,
        name: NewName,
        game: GameKey = "",
        outline: Annotated[str, "A kind of character to start from", from_library("outline")] = "",
        stats: StatLine = "",
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            rules = choose_game(interaction, errand, game)
            await create_sheet(
                errand, rules, name, rules.read_stats(stats, errand.shelf_for(rules.key), outline=outline)
            )

    @SHEET.command("Show a character")
    async def show(self, interaction: Interaction, character: Whose = "") -> None:
        async with self.bot.serve(interaction) as errand:
            subject = await find_subject(interaction, errand, character, to_change=False)
            errand.tell(sheet_card(subject.name, subject, errand))

    @SHEET.command("Change part of a sheet")
    async def set(self, interaction: Interaction, stats: StatLine, character: Whose = "") -> None:
        async with self.bot.serve(interaction) as errand:
            subject = await find_subject(interaction, errand, character)
            require_no_subtraction(stats)
            game, base = subject.game, subject.actor.stats
            new = game.read_stats(stats, errand.shelf_for(game.key), base=base, npc=not subject.actor.seat)
            subject = rewrite(errand, subject, stats=new)
            answer(errand, subject, sheet_card(f"{subject.name}: sheet changed", subject, errand))

    @SHEET.command("Edit a sheet in a form")
    async def edit(self, interaction: Interaction, character: Whose = "") -> None:
        async with self.bot.serve(interaction) as errand:
            subject = await find_subject(interaction, errand, character)
            game, base = subject.game, subject.actor.stats
            typed = errand.form("sheet", subject.name, game.form(base))
            subject = rewrite(errand, subject, stats=game.read_form(typed, errand.shelf_for(game.key), base))
            answer(errand, subject, sheet_card(f"{subject.name}: sheet changed", subject, errand))

    @SHEET.command("Make one of your characters the one that you play here")
    async def use(self, interaction: Interaction, character: Joinable) -> None:
        async with self.bot.act(interaction) as turn:
            turn.show(await join(turn, character))

    @SHEET.command("List your sheets")
    async def list(self, interaction: Interaction) -> None:
        async with self.bot.serve(interaction) as errand:
            seats = [seat.sheet for seat in errand.mine] if isinstance(errand, Turn) else []
            card = Card("Your sheets")
            for sheet in await errand.store.sheets.of_user(errand.guild, errand.user):
                mark = ", playing here" if sheet.id in seats[:1] else ", seated here" * (sheet.id in seats)
                card.add(f"{sheet.name} ({self.bot.games[sheet.game].title}{mark})")
            errand.tell(card if card.lines else card.add("None yet. Make one with /sheet create."))

    @SHEET.command("Rename a character")
    async def rename(
        self, interaction: Interaction, name: Annotated[str, "The new name"], character: Whose = ""
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            subject = await find_subject(interaction, errand, character)
            check_name(name := names.clean_name(name))
            others = await errand.store.sheets.of_user(errand.guild, errand.user) if subject.sheet else []
            if any(names.fold(other.name) == names.fold(name) and other != subject.sheet for other in others):
                raise Refusal(f"The name {name} is taken by another sheet of yours. Choose another.")
            answer(errand, rewrite(errand, subject, name=name), Card(f"{subject.name} is now {name}"))

    @SHEET.command("Copy one of your sheets under a new name")
    async def copy(
        self, interaction: Interaction, name: Annotated[str, "The copy’s name"], character: Whose = ""
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            subject = await find_subject(interaction, errand, character)
            if not subject.actor.seat:
                raise Refusal(f"{subject.name} is an NPC, with no sheet to copy. Make another with /npc add.")
            check_name(name := names.clean_name(name))
            await new_sheet(errand, subject.game.key, name, subject.actor.stats)
            errand.tell(Card(f"{subject.name} is copied as {name}").add("Take a seat with /campaign join."))

    @SHEET.command("Delete one of your sheets")
    async def delete(self, interaction: Interaction, character: Whose = "") -> None:
        async with self.bot.serve(interaction) as errand:
            subject = await find_subject(interaction, errand, character)
            if not subject.sheet:
                raise Refusal(f"{subject.name} has no sheet. Use /npc remove.")
            warning = Card(f"Delete {subject.name}?").add(
                "They leave every campaign. To keep a copy, use /sheet export."
            )
            errand.confirm("delete", warning, "Delete")
            if subject.turn:
                subject.turn.dismiss(subject.actor)
            errand.save_sheet(subject.sheet, None)
            answer(errand, subject, Card(f"Sheet deleted: {subject.name}"))
