"""/undo and /log show: the journal."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from discord.app_commands import Range

from bot.actions.changes import Turn
from bot.actions.undo import undo
from bot.cards import Button, Card, call
from bot.cog import Cog, Family, command
from bot.model.journal import Entry, Erased
from bot.model.secrecy import Sight, Viewer, entry_sight
from bot.request import Interaction
from bot.ui.render import clip
from cogs.options import Someone
from rules.names import fold

LOG = Family("log", "The record of play")

_SHOWN, _SEARCHED = 20, 1_000
# For one entry. The longest note fits.
_LINES, _WIDTH = 30, 4_000


async def visible_log(
    turn: Turn[Any], before: int, *, details: bool = False
) -> AsyncIterator[tuple[Entry, Sight | None, str]]:
    """Latest first: each entry, what the typist may see of it, and any mark that it bears."""
    erased, viewer = turn.all(Erased), turn.viewer
    async for entry in turn.store.journal.backwards(turn.state.id, before):
        looped = any(stretch.first <= (entry.seq or 0) <= stretch.last for stretch in erased)
        yield (
            entry,
            entry_sight(entry, viewer, details=details),
            "undone" if entry.state == "undone" else "erased" * looped,
        )


class Log(Cog):
    @command("Take back the last action")
    async def undo(
        self, interaction: Interaction, count: Annotated[int, "GM: how many actions", Range[int, 1, 100]] = 1
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.show(await undo(turn, count))

    @LOG.command("Show what has happened, latest first")
    async def show(
        self,
        interaction: Interaction,
        character: Annotated[Someone, "Only what touched this character"] = "",
        search: Annotated[str, "Only what has these words"] = "",
        before: Annotated[int, "Start from just before this number", Range[int, 1, 10**9]] = 0,
    ) -> None:
        async with self.bot.act(interaction) as turn:
            actor = turn.find(character).id if character else None
            card, start, shown = Card(f"Log of {turn.campaign.name}"), min(before or turn.seq, turn.seq), 0
            async for entry, seen, mark in visible_log(turn, start):
                if seen and _matches(entry, seen, turn.viewer, actor, search):
                    shown += 1
                    card.add(f"{entry.seq}. {clip(seen.title, _WIDTH)}{f' ({mark})' if mark else ''}", strong=True)
                    for line in seen.lines[:_LINES]:
                        card.add(clip(line.text, _WIDTH))
                    card.add("The rest is in /log export." * (len(seen.lines) > _LINES))
                if entry.seq and entry.seq > 1 and (shown == _SHOWN or start - entry.seq >= _SEARCHED):
                    earlier = call("log show", character=character or None, search=search or None, before=entry.seq)
                    card.offer(Button("Earlier", earlier, once=False))
                    break
            if not shown:
                card.add("Nothing in this stretch matches." if card.buttons else "Nothing matches.")
            turn.tell(card)


def _matches(entry: Entry, seen: Sight, viewer: Viewer, actor: int | None, search: str) -> bool:
    """Only on what the viewer can see, or a search would tell them what a secret holds."""
    text = fold_text(" ".join([seen.title, *(line.text for line in seen.lines)])) if search else ""
    return (actor is None or (actor in entry.about and viewer.hears(entry.card.to))) and fold_text(search) in text


# Whole cards would only crowd names out of `fold`'s cache.
fold_text = fold.__wrapped__
