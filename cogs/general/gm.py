"""/gm: setting values, whispers, notes and the clock."""

from typing import Annotated

from msgspec.structs import replace

from bot.cards import GMS, Card, Field
from bot.cog import Cog, Family
from bot.request import Interaction
from cogs.options import Entered, Someone
from rules.durations import duration, read_duration
from rules.errors import Refusal
from rules.names import clean_note
from rules.statline import require_no_subtraction

GM = Family("gm", "The GM’s tools")


def _text(typed: str) -> str:
    if not (text := clean_note(typed)):
        raise Refusal("That says nothing. Type some text.")
    return text


class Gm(Cog):
    @GM.command("Set a character’s current values and states")
    async def set(
        self,
        interaction: Interaction,
        character: Someone,
        stats: Annotated[str, "Current values and states, such as Str 2 or dead"],
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("set values")
            require_no_subtraction(stats)
            actor = turn.find(character)
            adjusted = turn.game.adjust(turn, actor, stats)
            # A sheet is its player's, and may be in play at another table.
            turn.save(replace(adjusted, stats=actor.stats) if actor.sheet else adjusted)
            turn.typed_secret = not actor.seat
            card = Card(f"The GM sets {actor.name}")
            turn.report(card)
            if not card.lines:
                card.lines.append(turn.status(turn.fresh(actor)))
            turn.show(card)

    @GM.command("Tell one player something that the others cannot read")
    async def whisper(
        self,
        interaction: Interaction,
        character: Annotated[Someone, "Whose player"],
        text: Annotated[str, "What to say. Leave it out to write it in a form"] = "",
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("whisper")
            seat = turn.find(character)
            if not seat.owner:
                raise Refusal(f"Nobody plays {seat.name}. Name a player’s character, or use /gm note.")
            title = f"A whisper for {seat.name}"
            text = text or turn.form("text", title, [Field("Text", long=True)])[0]
            turn.logged = turn.typed_secret = True
            turn.show(
                Card(title, to=seat.owner, stub=f"{title}: it is under Details", pings=[seat.owner]).add(_text(text))
            )

    @GM.command("Write a note in the log that only GMs can read")
    async def note(self, interaction: Interaction, text: Annotated[str, "The note"]) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("keep notes")
            turn.logged = True
            turn.tell(Card("GM’s note", to=GMS).add(_text(text)))

    @GM.command("Show the game clock and what is due, or move it on")
    async def clock(
        self,
        interaction: Interaction,
        advance: Annotated[str, "How long passes, such as 10s, 15 min or 2h30"] = "",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("use the clock")
            if advance:
                seconds, start = read_duration(advance), turn.now
                card = Card(f"Time passes: {duration(seconds)}")
                turn.pass_time(seconds, card)
                turn.show(card.add(f"Game clock {duration(start)} → {duration(turn.now)}"))
                return
            card = Card(f"Game clock: {duration(turn.now)}")
            for due, name, what in sorted((t.due, actor.name, t.what) for actor in turn.actors for t in actor.timers):
                card.add(f"In {duration(max(due - turn.now, 0))}: {name}, {what}")
            turn.tell(card if card.lines else card.add("Nothing is due."))
