"""/mission brief, place and entity: the GM's preparation. All answer in private, so their options stay unread."""

from typing import Annotated

from msgspec.structs import replace

from bot.cards import GMS, Button, Card, Field, call
from bot.cog import Cog
from bot.request import Interaction
from cogs.options import from_library
from cogs.otherworld import dream, sheets
from cogs.otherworld.dragonfly.options import MISSION, Entity, PlaceName
from cogs.otherworld.dream import Acting
from cogs.otherworld.game import OTHERWORLD
from rules import names
from rules.errors import Refusal
from rules.otherworld.character import Character, Nature, Stats
from rules.otherworld.missions import Mission
from rules.otherworld.places import Kind
from rules.otherworld.stats import read_stats, with_entries
from rules.records import changed
from rules.statline import Stat

Brief = Annotated[str, "What the players are told"]
Meaning = Annotated[str, "What it stands for. Only GMs and a Seer learn it"]


def add_entity(turn: Acting, name: str, stats: Stats, *, hidden: bool = False) -> Character:
    """One that is made during a mission goes when it ends."""
    turn.admit(entity := Character(id=turn.new_id(), name=names.clean_name(name), stats=stats, hidden=hidden))
    if mission := turn.get(Mission):
        kept = [each.id for each in turn.present(mission.entities)]
        turn.save(replace(mission, entities=(*kept, entity.id)))
    return entity


def entity_named(turn: Acting, name: str) -> Character | None:
    """By its whole name only, since any other name is a new entity's."""
    found = names.exact(name, turn.actors)
    if found and found.seat:
        raise Refusal(f"{found.name} is a player’s character. Give the entity another name.")
    return found


def library_stats(turn: Acting, name: str) -> Stats:
    return read_stats(turn.shelf.find("npc", name).stats, turn.shelf, npc=True)


def set_witness(turn: Acting, name: str) -> Character:
    witness = entity_named(turn, name) or add_entity(turn, name, Stats(bonus=0, nature="spirit"))
    turn.save(replace(dream.require_mission(turn), witness=witness.id))
    return witness


class Preparation(Cog):
    game = OTHERWORLD

    @MISSION.command("GM: write the case’s brief, its secret half and its witness, in private. With no options, a form")
    async def brief(
        self,
        interaction: Interaction,
        brief: Brief = "",
        secret: Annotated[str, "What only the GMs know"] = "",
        witness: Annotated[Entity, "The spirit to bring back"] = "",
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            turn.require_gm("write the brief")
            mission = dream.require_mission(turn)
            if brief or secret or witness:
                brief, secret = brief or mission.brief, secret or mission.secret
            else:
                boxes = [
                    Field("Brief (everyone reads it)", mission.brief, long=True),
                    Field("Secret half (GMs only)", mission.secret, long=True),
                    Field("Witness", "".join(each.name for each in turn.present([mission.witness]))),
                ]
                brief, secret, witness = turn.form("brief", mission.name, boxes)
                mission = replace(mission, witness=None)
            turn.save(mission := replace(mission, brief=names.clean_note(brief), secret=names.clean_note(secret)))
            card = Card(f"Brief for {mission.name}").add(mission.brief)
            if witness.strip():
                card.add(f"Witness: {set_witness(turn, dream.entity_meant(turn, witness)).name}")
            turn.tell(card.add(mission.secret and f"Secret: {mission.secret}", GMS))

    @MISSION.command("GM: prepare or change a place, in private. Players learn of it when they get there")
    async def place(
        self,
        interaction: Interaction,
        name: PlaceName,
        kind: Annotated[Kind, "A living dreamer’s dreamscape, a dead one’s, or the InBetween"] | None = None,
        description: Annotated[str, "What the players find"] = "",
        meaning: Meaning = "",
        remove: Annotated[bool, "Forget it instead"] = False,
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            turn.require_gm("prepare places")
            if remove:
                turn.remove(place := dream.find_place(turn, name))
                turn.tell(Card(f"Place removed: {place.name}"))
                return
            place = dream.place_for(turn, name)
            description, meaning = names.clean_note(description), names.clean_note(meaning)
            place = replace(
                place,
                kind=kind or place.kind,
                description=description or place.description,
                meaning=meaning or place.meaning,
            )
            turn.save(place)
            card = Card(f"{place.name} is ready")
            dream.describe_place(card, place)
            card.add(place.meaning and f"Meaning: {place.meaning}", GMS)
            card.add("The players do not know of it yet." * (place not in dream.open_places(turn)))
            if turn.get(Mission):
                card.offer(Button("Open a scene there", call("mission scene", place=place.name)))
            turn.tell(card.offer(Button("Go there", call("mission travel", place=place.name))))

    @MISSION.command("GM: add or change an entity, in private, with the nature that only a Seer can tell")
    async def entity(
        self,
        interaction: Interaction,
        name: Annotated[Entity, "Its name. One from the library brings its stats"],
        nature: Annotated[Nature, "What it really is"] | None = None,
        bonus: Annotated[str, "What it adds to its rolls, such as +3"] = "",
        meaning: Meaning = "",
        template: Annotated[str, "A library NPC to start from", from_library("npc")] = "",
        place: Annotated[PlaceName, "Where it is, if not wherever the party is"] = "",
        hidden: Annotated[bool, "Keep it from the players until it acts or is revealed"] | None = None,
        witness: Annotated[bool, "It is this case’s witness"] = False,
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            turn.require_gm("add entities")
            old = entity_named(turn, name := dream.entity_meant(turn, name))
            entry = turn.shelf.find("npc", template) if template else None if old else turn.shelf.get("npc", name)
            base = library_stats(turn, entry.name) if entry else old.stats if old else Stats(bonus=0)
            given = {"Nature": nature or ("spirit" if witness and not base.nature else ""), "Meaning": meaning}
            given["Bonus"] = names.fold(bonus)
            stats = with_entries(base, [Stat(key, value, known=True) for key, value in given.items() if value])
            entity = replace(old, stats=stats) if old else add_entity(turn, name, stats)
            entity = replace(entity, hidden=entity.hidden if hidden is None else hidden)
            turn.save(entity := changed(entity, place=dream.place_for(turn, place).id) if place else entity)
            if witness:
                set_witness(turn, entity.name)
            card = Card(
                f"{entity.name}: {'changed' if old else 'added'}{', as the witness' * witness}",
                lines=list(sheets.describe(entity)),
            )
            if entry:
                card.add(
                    f"From the library’s {entry.name}.{entry.placeholder and f' Placeholder: {entry.placeholder}.'}"
                )
            if entity.hidden:
                card.add("Hidden from the players.").offer(Button("Reveal", call("npc reveal", targets=entity.name)))
            turn.tell(card)
