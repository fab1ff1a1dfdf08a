"""/gm: setting values, whispers, notes and the clock."""

from typing import Annotated, Any

from msgspec.structs import replace

from bot.actions.contexts import Action
from bot.actions.moments import any_time
from bot.actions.options import Secret
from bot.cards import GMS, Card, Field
from bot.cog import Cog, Family
from bot.game import game_of
from cogs.options import Entered, Someone
from rules.durations import duration, read_duration
from rules.errors import Refusal
from rules.names import clean_note
from rules.records import Actor
from rules.statline import require_no_subtraction

GM = Family("gm", "The GM’s tools", any_time)


def _text(typed: str) -> str:
    if not (text := clean_note(typed)):
        raise Refusal("That says nothing. Type some text.")
    return text


class Gm(Cog):
    @GM.command("Set a character’s current values and states", gm=True)
    async def set(
        self,
        action: Action[Any],
        character: Someone[Actor],
        stats: Annotated[str, "Current values and states, such as Str 2 or dead"],
        dice: Entered = "",
    ) -> None:
        require_no_subtraction(stats)
        adjusted = game_of(action.campaign).adjust(action, character, stats)
        # A sheet is its player's, and may be in play at another table.
        action.change.save(replace(adjusted, stats=character.stats) if character.sheet else adjusted)
        card = Card(f"The GM sets {character.name}")
        action.change.report(card)
        if not card.lines:
            card.lines.append(action.campaign.status(action.campaign.fresh(character)))
        action.show(card)

    @GM.command("Tell one player something that the others cannot read", gm=True)
    async def whisper(
        self,
        action: Action[Any],
        character: Annotated[Someone[Actor], "Whose player"],
        text: Annotated[Secret[str], "What to say. Leave it out to write it in a form"] = "",
    ) -> None:
        if not (player := character.owner):
            raise Refusal(f"Nobody plays {character.name}. Name a player’s character, or use /gm note.")
        title = f"A whisper for {character.name}"
        text = text or action.ask.form("text", title, [Field("Text", long=True)])[0]
        action.show(Card(title, to=player, stub=f"{title}: it is under Details", pings=[player]).add(_text(text)))

    @GM.command("Write a note in the log that only GMs can read", gm=True, logged=True)
    async def note(self, action: Action[Any], text: Annotated[Secret[str], "The note"]) -> None:
        action.tell(Card("GM’s note", to=GMS).add(_text(text)))

    @GM.command("Show the game clock and what is due, or move it on or back", gm=True)
    async def clock(
        self,
        action: Action[Any],
        advance: Annotated[str, "How long passes, such as 10s, 15 min or 2h30"] = "",
        back: Annotated[str, "How long to take back, if you overshot"] = "",
        dice: Entered = "",
    ) -> None:
        if advance and back:
            raise Refusal("The clock goes on or back, not both. Leave one out.")
        if back:
            seconds, start = read_duration(back), action.campaign.now
            action.change.put_clock_back(seconds)
            card = Card(f"The clock goes back: {duration(seconds)}")
            action.show(card.add(f"Game clock {duration(start)} → {duration(action.campaign.now)}"))
            return
        if advance:
            seconds, start = read_duration(advance), action.campaign.now
            card = Card(f"Time passes: {duration(seconds)}")
            action.change.pass_time(seconds, card)
            game_of(action.campaign).time_passed(action, start, card)
            action.show(card.add(f"Game clock {duration(start)} → {duration(action.campaign.now)}"))
            return
        card = Card(f"Game clock: {duration(action.campaign.now)}")
        for due, name, what in sorted(
            (t.due, actor.name, t.what) for actor in action.campaign.actors for t in actor.timers
        ):
            card.add(f"In {duration(max(due - action.campaign.now, 0))}: {name}, {what}")
        action.tell(card if card.lines else card.add("Nothing is due."))
