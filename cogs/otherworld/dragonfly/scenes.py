"""/mission scene, travel, convince and object: what happens along the way."""

from typing import Annotated, Any, Literal

from msgspec.structs import replace

from bot.cards import Button, Card, call
from bot.cog import Cog
from bot.request import Interaction
from cogs.options import Someone, Targets, at_table
from cogs.otherworld import dream
from cogs.otherworld.dragonfly.options import MISSION, Entity, PlaceName
from cogs.otherworld.dream import Acting, Reading
from cogs.otherworld.game import OTHERWORLD
from rules import names
from rules.errors import Refusal
from rules.otherworld import creations, energy, loops, missions, places
from rules.otherworld.creations import DreamObject
from rules.otherworld.loops import SceneStart
from rules.otherworld.missions import Mission
from rules.records import changed


def _objects(table: Reading, _: Any) -> list[str]:
    return [each.name for each in table.all(DreamObject)]


def _move_start(turn: Acting, start: str) -> Card:
    if start == "now":
        dream.mark_start(turn)
        return Card("The scene now starts here").add("A loop comes back to this moment.")
    starts = turn.all(SceneStart)
    if len(starts) < 2:
        raise Refusal(f"There is no earlier start: I keep this mission’s last {loops.STARTS_KEPT}. Try /undo instead.")
    earlier, last = starts[-2:]
    turn.remove(last)
    turn.save(loops.with_paid(earlier, last.paid))
    card = Card("The scene started earlier")
    return card.add(
        f"A loop now goes back to number {earlier.action} in the log, in {dream.scene_title(earlier.scene)}."
    )


class Scenes(Cog):
    game = OTHERWORLD

    @MISSION.command("GM: open the next scene, or move the point that a loop goes back to")
    async def scene(
        self,
        interaction: Interaction,
        name: Annotated[str, "What to call it"] = "",
        place: Annotated[PlaceName, "Where, if the party moves. A new name makes a new place"] = "",
        start: Annotated[Literal["now", "earlier"], "Stay in this scene, and move its start"] | None = None,
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            turn.require_gm("set the scene")
            dream.require_mission(turn)
            if start and (name or place):
                raise Refusal("The start option stays in this scene, so it takes no name or place. Give it alone.")
            if start:
                turn.show(_move_start(turn, start))
                return
            card = Card("")
            scene = dream.open_scene(turn, card, name, dream.place_for(turn, place) if place else None)
            card.title = dream.scene_title(scene)
            if where := dream.place_at(turn, scene.place):
                dream.describe_place(card, where)
            if trapped := [member for member in dream.party_of(turn) if member.trapped]:
                card.add(f"Still in a nightmare: {dream.named(trapped)}")
            turn.show(card)

    @MISSION.command("GM: move the party, or some of it, to another place within this scene")
    async def travel(
        self,
        interaction: Interaction,
        place: Annotated[PlaceName, "Where. A new name makes a new place"],
        targets: Annotated[Targets, "Who, if not the party and those who follow it"] = "",
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            turn.require_gm("move the party")
            going = turn.find_all(targets) if targets else missions.following(dream.party_of(turn), turn.actors)
            if not going:
                raise Refusal("Nobody is free to go. Name who moves, with the targets option.")
            places.require_travellers(going)
            dream.travel(turn, going, where := dream.place_for(turn, place))
            card = Card(f"To {where.name}: {dream.named(going, most=6)}")
            if any(each.seat for each in going):
                dream.describe_place(card, where)
            turn.show(card)

    @MISSION.command("GM: a spirit is won over, and will follow the party or be teleported")
    async def convince(
        self, interaction: Interaction, name: Annotated[Entity, "Which spirit, if not the witness"] = ""
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            turn.require_gm("say that a spirit is convinced")
            mission = turn.get(Mission)
            found = [turn.find(name)] if name else turn.present([mission.witness] if mission else [])
            if not found:
                raise Refusal("There is no witness to convince. Name the spirit, or set one with /mission brief.")
            (spirit,) = found
            if spirit.seat:
                raise Refusal(f"{spirit.name} is a player’s character. Name a spirit.")
            if spirit.condition.convinced:
                raise Refusal(f"{spirit.name} is already convinced. To take that back, use /gm set stats:unconvinced.")
            turn.save(replace(changed(spirit, convinced=True, place=None), hidden=False))
            card = Card(f"{spirit.name} agrees to come back", "good").add(
                "They will follow the party, and can be teleported."
            )
            turn.show(card.offer(Button("Make a dragonfly (1 Energy)", call("dragonfly guide"))))

    @MISSION.command("Hand over an object that you hold. A GM can also add or remove one")
    async def object(
        self,
        interaction: Interaction,
        name: Annotated[str, "Which object", at_table(_objects, OTHERWORLD)],
        holder: Annotated[Someone, "Who takes it. Nobody, if left out"] = "",
        remove: Annotated[bool, "It is gone for good"] = False,
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            held, taker = turn.all(DreamObject), turn.find(holder) if holder else None
            try:
                thing = names.find(name, held, "object", "A Shaper makes one with /dragonfly power.")
            except Refusal as unknown:
                if remove or not turn.is_gm:
                    raise
                if held:
                    turn.confirm("new", Card("Add a new object?").add(str(unknown)), f"Add {names.clean_name(name)}")
                thing = creations.shape(name, None, held, turn.new_id())
                turn.save(*(loops.with_prop(start, thing) for start in turn.all(SceneStart)))
            for giver in turn.present([thing.holder]) if not turn.is_gm else ():
                if giver.owner != turn.user:
                    raise Refusal(f"{thing.name} is held by {dream.named([giver])}. Ask them for it, or ask a GM.")
                energy.require_free(giver)
            if remove:
                turn.remove(thing)
                turn.show(Card(f"{thing.name} is gone"))
            else:
                turn.save(replace(thing, holder=taker.id if taker else None))
                turn.show(Card(f"{taker.name} now holds {thing.name}" if taker else f"Nobody holds {thing.name}"))
