"""/npc: the GM's characters."""

from typing import Annotated

from discord.app_commands import Range

from bot.cards import GMS, Card
from bot.cog import Cog, Family
from bot.request import Interaction
from cogs.options import NewName, Someone, StatLine, Targets, from_library
from cogs.table.sheet import sheet_lines
from rules import limits, names
from rules.errors import Refusal
from rules.wording import listed

NPC = Family("npc", "The GM’s characters")


class Npcs(Cog):
    @NPC.command("GM: add an NPC, or numbered copies of one")
    async def add(
        self,
        interaction: Interaction,
        name: Annotated[NewName, "Its name. One from the library brings its stats", from_library("npc")],
        stats: StatLine = "",
        template: Annotated[str, "A library NPC to start from", from_library("npc")] = "",
        count: Annotated[int, "How many", Range[int, 1, limits.ACTORS]] = 1,
        hidden: Annotated[bool, "Keep them from the players until revealed"] = False,
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("add NPCs")
            game, shelf, name = turn.game, turn.shelf, names.clean_name(name)
            entry = shelf.find("npc", template) if template else None if stats else shelf.get("npc", name)
            base = game.read_stats(entry.stats, shelf, npc=True) if entry else None
            read = game.read_stats(stats, shelf, base=base, npc=True)
            called = names.numbered(name, count, (actor.name for actor in turn.actors))
            added = [game.actor(id=turn.new_id(), name=each, stats=read, hidden=hidden) for each in called]
            turn.admit(*added)
            who = called[0] if count == 1 else f"{called[0]} to {called[-1]}"
            card = Card(f"{'Hidden' if hidden else 'Enter'}: {who}")
            card.lines += [line for line in sheet_lines(game, turn.fresh(added[0]), turn, turn) if not line.otherwise]
            if entry:
                made_up = f" Placeholder: {entry.placeholder}." if entry.placeholder else ""
                card.add(f"From the library’s {entry.name}.{made_up}", GMS)
            if hidden:
                turn.tell(card.add("Bring them in with /npc reveal."))
            else:
                turn.show(card)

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
            up = turn.up
            turn.dismiss(*npcs)
            turn.named = {actor.id: actor for actor in npcs if not actor.hidden} or turn.named
            card = Card(f"Removed: {listed((actor.name for actor in turn.named.values()), most=6)}")
            if hidden := [actor.name for actor in npcs if actor.id not in turn.named]:
                card.add(f"Also removed, while hidden: {listed(hidden)}", GMS)
            if turn.up and turn.up != up:
                card.add(f"It is now {turn.up.name}’s turn.")
            turn.show(card)
