"""/npc: the GM's characters."""

from collections.abc import Sequence
from typing import Annotated, Any

from bot.actions.contexts import Action, Query
from bot.actions.moments import any_time
from bot.actions.options import Between, Secret
from bot.actions.view import CampaignView
from bot.cards import GMS, Card
from bot.cog import Cog, Family, button_only
from cogs.general.guidance import WHAT_NEXT, next_button
from cogs.general.subjects import sheet_lines
from cogs.options import NewName, Someone, StatLine, Targets, from_library
from rules import limits, names
from rules.errors import Refusal
from rules.library import Entry
from rules.records import A, Actor
from rules.wording import listed

NPC = Family("npc", "The GM’s characters", any_time)


def enter_card(campaign: CampaignView[A], added: Sequence[A], entry: Entry | None) -> Card:
    first = campaign.fresh(added[0])
    who = first.name if len(added) == 1 else f"{first.name} to {added[-1].name}"
    card = Card(f"{'Hidden' if first.hidden else 'Enter'}: {who}")
    card.lines += [line for line in sheet_lines(campaign, first) if not line.otherwise]
    if entry:
        made_up = f" Placeholder: {entry.placeholder}." if entry.placeholder else ""
        card.add(f"From the library’s {entry.name}.{made_up}", GMS, small=True)
    if first.hidden:
        card.add("Bring them in with /npc reveal.")
    return card


def add_npcs(action: Action[Any], name: str, stats: str, template: str, count: int, *, hidden: bool = False) -> Card:
    game, shelf, name = action.campaign.game, action.campaign.shelf, names.clean_name(name)
    entry = shelf.find("npc", template) if template else None if stats else shelf.get("npc", name)
    if not (entry or stats) and shelf.get("vehicle", name):
        raise Refusal(f"The library’s {name} is a vehicle. Use /vehicle add, or give this NPC stats.")
    base = game.read_stats(entry.stats, shelf, npc=True) if entry else None
    read = game.read_stats(stats, shelf, base=base, npc=True)
    called = action.change.free_names(name, count, hidden=hidden)
    added = [game.actor(id=action.change.new_id(), called=each, stats=read, hidden=hidden) for each in called]
    action.change.admit(*added)
    return enter_card(action.campaign, added, entry)


def remove_npcs(action: Action[A], npcs: Sequence[A]) -> Card:
    action.change.dismiss(*npcs)
    return Card(f"Removed: {listed((actor.name for actor in npcs), most=6)}")


class Npcs(Cog):
    @NPC.command("Add an NPC, or numbered copies of one", gm=True)
    async def add(
        self,
        action: Action[Any],
        name: Annotated[NewName, "Its name. With no stats, a library name brings its own", from_library("npc")],
        stats: Secret[StatLine] = "",
        template: Annotated[Secret[str], "A library NPC to start from", from_library("npc")] = "",
        count: Annotated[int, "How many", Between(1, limits.ACTORS)] = 1,
        hidden: Annotated[bool, "Keep them from the players until revealed"] = False,
    ) -> None:
        action.show(add_npcs(action, name, stats, template, count, hidden=hidden))

    @button_only("npc choose", gm=True, moment=any_time)
    async def choose(self, action: Action[Any], name: str) -> None:
        count = action.ask.choose("count", Card(f"{name}: how many?"), {each: each for each in "12346"})
        card = add_npcs(action, name, "", name, int(count))
        action.show(card.offer(next_button(action.campaign) or WHAT_NEXT))

    @NPC.command("Show an NPC")
    async def show(self, query: Query[Any], name: Someone[Actor]) -> None:
        query.tell(Card(name.name, lines=sheet_lines(query.campaign, name), portrait=query.campaign.portrait_of(name)))

    @NPC.command("List the NPCs")
    async def list(self, query: Query[Any]) -> None:
        card = Card("NPCs", lines=[query.campaign.status(actor) for actor in query.campaign.known if not actor.seat])
        query.tell(card if card.lines else card.add("None yet. A GM adds them with /npc add."))

    @NPC.command("Bring hidden NPCs into view", gm=True)
    async def reveal(self, action: Action[Any], targets: Targets[Actor]) -> None:
        hidden = [actor for actor in targets if actor.hidden]
        if not hidden:
            raise Refusal("None of those is hidden. /npc list marks those who are.")
        action.change.reveal(*hidden)
        action.show(Card(f"Enter: {listed((actor.name for actor in hidden), most=6)}"))

    @NPC.command("Remove NPCs from the campaign", gm=True)
    async def remove(self, action: Action[Any], targets: Targets[Actor]) -> None:
        npcs = [actor for actor in targets if not actor.seat]
        if not npcs:
            raise Refusal("Those are players’ characters. To take a seat away, use /campaign leave.")
        action.show(remove_npcs(action, npcs))
