"""/npc: the GM's characters."""

from collections.abc import Sequence
from typing import Annotated

from discord.app_commands import Range

from bot.actions.changes import Turn
from bot.cards import GMS, Card
from bot.cog import Cog, Family
from bot.request import Interaction
from cogs.general.subjects import sheet_lines
from cogs.general.tracker import announce_turn
from cogs.options import NewName, Someone, StatLine, Targets, from_library
from rules import limits, names
from rules.errors import Refusal
from rules.library import Entry
from rules.records import A
from rules.wording import listed

NPC = Family("npc", "The GM’s characters")


def name_the_seen(turn: Turn[A], actors: Sequence[A]) -> list[A]:
    """Those whom a card's title may name. The hidden stay out of it, so that it is the GM's alone only if all are."""
    seen = [actor for actor in actors if not actor.hidden] or list(actors)
    turn.named = {actor.id: actor for actor in seen}
    return seen


def enter_card(turn: Turn[A], added: Sequence[A], entry: Entry | None) -> Card:
    first = turn.fresh(added[0])
    who = first.name if len(added) == 1 else f"{first.name} to {added[-1].name}"
    card = Card(f"{'Hidden' if first.hidden else 'Enter'}: {who}")
    card.lines += [line for line in sheet_lines(turn.game, first, turn, turn) if not line.otherwise]
    if entry:
        made_up = f" Placeholder: {entry.placeholder}." if entry.placeholder else ""
        card.add(f"From the library’s {entry.name}.{made_up}", GMS)
    return card.add("Bring them in with /npc reveal." * first.hidden)


def remove_npcs(turn: Turn[A], npcs: Sequence[A]) -> Card:
    up = turn.up
    turn.dismiss(*npcs)
    seen = name_the_seen(turn, npcs)
    card = Card(f"Removed: {listed((actor.name for actor in seen), most=6)}")
    if hidden := [actor.name for actor in npcs if actor not in seen]:
        card.add(f"Also removed, while hidden: {listed(hidden)}", GMS)
    if turn.up and turn.up != up:
        announce_turn(turn, card.add(f"It is now {turn.up.name}’s turn.", GMS if turn.up.hidden else None))
    elif up and not turn.up:
        card.add("Theirs was the last turn. The GM moves the fight on with Next.")
    return card


class Npcs(Cog):
    @NPC.command("GM: add an NPC, or numbered copies of one")
    async def add(
        self,
        interaction: Interaction,
        name: Annotated[NewName, "Its name. With no stats, a library name brings its own", from_library("npc")],
        stats: StatLine = "",
        template: Annotated[str, "A library NPC to start from", from_library("npc")] = "",
        count: Annotated[int, "How many", Range[int, 1, limits.ACTORS]] = 1,
        hidden: Annotated[bool, "Keep them from the players until revealed"] = False,
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("add NPCs")
            game, shelf, name = turn.game, turn.shelf, names.clean_name(name)
            entry = shelf.find("npc", template) if template else None if stats else shelf.get("npc", name)
            if not (entry or stats) and shelf.get("vehicle", name):
                raise Refusal(f"The library’s {name} is a vehicle. Use /vehicle add, or give this NPC stats.")
            base = game.read_stats(entry.stats, shelf, npc=True) if entry else None
            read = game.read_stats(stats, shelf, base=base, npc=True)
            called = names.numbered(name, count, (actor.name for actor in turn.actors))
            added = [game.actor(id=turn.new_id(), name=each, stats=read, hidden=hidden) for each in called]
            turn.admit(*added)
            turn.typed_secret = bool(stats or template)
            (turn.tell if hidden else turn.show)(enter_card(turn, added, entry))

    @NPC.command("Show an NPC")
    async def show(self, interaction: Interaction, name: Someone) -> None:
        async with self.bot.act(interaction) as turn:
            actor = turn.find(name)
            turn.tell(Card(actor.name, lines=sheet_lines(turn.game, actor, turn, turn)))

    @NPC.command("List the NPCs")
    async def list(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction) as turn:
            card = Card("NPCs", lines=[turn.status(actor) for actor in turn.known if not actor.seat])
            turn.tell(card if card.lines else card.add("None yet. A GM adds them with /npc add."))

    @NPC.command("GM: bring hidden NPCs into view")
    async def reveal(self, interaction: Interaction, targets: Targets) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("reveal NPCs")
            hidden = [actor for actor in turn.find_all(targets) if actor.hidden]
            if not hidden:
                raise Refusal("None of those is hidden. /npc list marks those who are.")
            turn.reveal(*hidden)
            turn.show(Card(f"Enter: {listed((actor.name for actor in hidden), most=6)}"))

    @NPC.command("GM: remove NPCs from the campaign")
    async def remove(self, interaction: Interaction, targets: Targets) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("remove NPCs")
            npcs = [actor for actor in turn.find_all(targets) if not actor.seat]
            if not npcs:
                raise Refusal("Those are players’ characters. To take a seat away, use /campaign leave.")
            turn.show(remove_npcs(turn, npcs))
