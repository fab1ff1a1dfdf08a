"""/roll and /macro."""

from collections.abc import Iterable
from typing import Annotated

from bot.actions.changes import Turn
from bot.cards import Card, Tone
from bot.cog import Cog, Family, command
from bot.request import Interaction
from bot.store.servers import Macro
from bot.ui.render import clip
from cogs.options import Entered, NewName, Seen, Suggest
from rules import limits, names
from rules.dice import notation, rolling
from rules.dice.rolling import Result
from rules.dice.tree import Expression
from rules.errors import Refusal
from rules.wording import counted, listed, number

MACRO = Family("macro", "Your named rolls on this server")

_WORKING = 160


async def _macro_names(interaction: Interaction) -> Iterable[str]:
    macros = await interaction.client.store.servers.macros(interaction.guild_id or 0, interaction.user.id)
    return [macro.name for macro in macros]


DiceOrMacro = Annotated[str, "Dice, such as 2d6+3 or 4d6kh3, or a macro’s name", Suggest(_macro_names)]


async def read_expression(interaction: Interaction, typed: str) -> tuple[Expression, str]:
    """With its label. No macro is named like dice, so only what is not dice costs a look-up."""
    try:
        expression = notation.read(typed)
    except Refusal as refusal:
        macros = await interaction.client.store.servers.macros(interaction.guild_id or 0, interaction.user.id)
        if macro := names.exact(typed, macros):
            expression = notation.read(macro.expression)
            return expression, expression.label or macro.name
        if guesses := names.closest(typed, [macro.name for macro in macros]):
            raise Refusal(f"{refusal} Or did you mean your macro {listed(guesses, 'or')}?") from None
        raise
    return expression, expression.label


class Roll(Cog):
    @command("Roll any dice")
    async def roll(
        self,
        interaction: Interaction,
        expression: DiceOrMacro,
        label: Annotated[str, "What it is for"] = "",
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        read, own_label = await read_expression(interaction, expression)
        async with self.bot.serve(interaction) as errand:
            roller = errand.request.user_name
            if isinstance(errand, Turn) and not errand.is_gm and (mine := errand.mine):
                roller = mine[0].name
                errand.named[mine[0].id] = mine[0]
            card = roll_card(roller, read, names.clean_note(label) or own_label, rolling.roll(read, errand.dice))
            # Outside a campaign nothing is stored for a button to run.
            errand.show(card.offer(errand.again()) if isinstance(errand, Turn) else card)

    @MACRO.command("Name a roll, to use in /roll")
    async def save(
        self, interaction: Interaction, name: NewName, expression: Annotated[str, "Dice, such as 2d6+3"]
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            macro = Macro(names.clean_name(name), expression.strip())
            notation.read(macro.expression)
            if _is_dice(macro.name):
                raise Refusal(f"{macro.name} can be read as dice, so /roll would never reach the macro. Use a word.")
            macros = await errand.store.servers.macros(errand.guild, errand.user)
            old = names.exact(macro.name, macros)
            if not old and len(macros) >= limits.MACROS:
                raise Refusal(f"You can have {limits.MACROS} macros on a server. Make room with /macro delete.")
            errand.store.servers.save_macro(errand.write, errand.guild, errand.user, macro)
            card = Card(f"Macro saved: {macro.name}").add(
                f"{old.expression} → {macro.expression}" if old else macro.expression
            )
            errand.tell(card.add(f"Roll it with /roll expression:{macro.name}"))

    @MACRO.command("List your macros")
    async def list(self, interaction: Interaction) -> None:
        async with self.bot.serve(interaction) as errand:
            card = Card("Your macros")
            for macro in await errand.store.servers.macros(errand.guild, errand.user):
                card.add(f"{macro.name}: {macro.expression}")
            errand.tell(card if card.lines else card.add("None yet. Make one with /macro save."))

    @MACRO.command("Delete one of your macros")
    async def delete(
        self, interaction: Interaction, name: Annotated[str, "Which macro", Suggest(_macro_names)]
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            macros = await errand.store.servers.macros(errand.guild, errand.user)
            macro = names.find(name, macros, "macro", "Make one with /macro save.")
            errand.store.servers.delete_macro(errand.write, errand.guild, errand.user, macro)
            errand.tell(Card(f"Macro deleted: {macro.name}").add(f"It was {macro.expression}"))


def _is_dice(text: str) -> bool:
    try:
        notation.read(text)
    except Refusal:
        return False
    return True


def roll_card(roller: str, expression: Expression, label: str, results: list[Result]) -> Card:
    outcomes = [_outcome(expression, result) for result in results]
    brief = label if len(label) <= limits.NAME and "\n" not in label else ""
    tones: dict[bool | None, Tone] = {True: "good", False: "bad", None: "plain"}
    single = len(results) == 1
    verdict = outcomes[0] if single else ", ".join(number(result.total) for result in results)
    card = Card(
        f"{roller} rolls {brief or expression.text}: {verdict}", tones[results[0].passed] if single else "plain"
    )
    card.add("" if brief else label)
    for result, outcome in zip(results, outcomes, strict=True):
        card.add(
            f"{expression.text}: {clip(result.working, _WORKING)}{' →' if expression.comparison else ' ='} {outcome}"
        )
    for result in results:
        if len(result.working) > _WORKING:
            card.add(f"In full: {result.working}", detail=True)
    return card


def _outcome(expression: Expression, result: Result) -> str:
    if expression.counts_successes:
        return counted(result.total, "success", "successes")
    return number(result.total) + {None: "", True: ", success", False: ", failure"}[result.passed]
