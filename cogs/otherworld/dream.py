"""A campaign's mission, places and scenes: reading them from the table, and saving what the rules make of them."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.actions.changes import Turn
from bot.actions.view import Table
from bot.cards import Card
from cogs.general.call import drop_calls
from rules import names
from rules.errors import Refusal
from rules.otherworld import creations, loops, missions, places
from rules.otherworld.character import Character
from rules.otherworld.contests import Contest
from rules.otherworld.creations import DreamObject
from rules.otherworld.loops import Dream, SceneStart
from rules.otherworld.missions import Mission, Scene
from rules.otherworld.places import Place
from rules.wording import listed

Reading = Table[Character]
Acting = Turn[Character]


def require_mission(table: Reading) -> Mission:
    if not (mission := table.get(Mission)):
        raise Refusal("There is no mission under way. A GM starts one with /mission start.")
    return mission


def party_of(table: Reading) -> list[Character]:
    """Between missions, every Dragonfly with a seat."""
    mission = table.get(Mission)
    return [actor for actor in (table.present(mission.party) if mission else table.seats) if actor.is_dragonfly]


def off_mission(table: Reading, actor: Character) -> bool:
    mission = table.get(Mission)
    return bool(mission and actor.is_dragonfly and actor.id not in mission.party)


def named(actors: Iterable[Character], most: int = 12) -> str:
    """For text that everyone reads."""
    return listed(dict.fromkeys("someone unseen" if actor.hidden else actor.name for actor in actors), most=most)


def place_at(table: Reading, key: int | None) -> Place | None:
    return table.get(Place, key) if key else None


def open_places(table: Reading) -> list[Place]:
    return places.known(table.all(Place), table.all(Character))


def known_places(table: Reading) -> list[Place]:
    return table.all(Place) if table.is_gm else open_places(table)


def find_place(table: Reading, name: str) -> Place:
    return names.find(name, known_places(table), "place", "A GM adds one with /mission place.")


def name_meant(turn: Acting, typed: str, held: Sequence[names.Named], what: str) -> str:
    """Where any new name makes a new thing, one that is nearly another's is queried.

    Call it before any die is rolled, while the question can still be put to the GM alone.
    """
    name = names.clean_name(typed)
    if same := names.exact(name, held):
        return same.name
    # Hound 2 is no slip for Hound 1.
    numbers = re.findall(r"\d+", name)
    alike = (each.name for each in held if not numbers or re.findall(r"\d+", each.name) == numbers)
    if not (near := names.closest(name, alike, cutoff=80)):
        return name
    choices = {f"={each}": each for each in near} | {"new": f"New: {name}"}
    answer = turn.choose(what, Card(f"Which {what}?"), choices)
    return name if answer == "new" else answer[1:]


def entity_meant(turn: Acting, typed: str) -> str:
    return name_meant(turn, typed, [actor for actor in turn.actors if not actor.seat], "entity")


def place_for(turn: Acting, typed: str) -> Place:
    """For a GM: the place of that name, or a new one."""
    name = name_meant(turn, typed, turn.all(Place), "place")
    return names.exact(name, turn.all(Place)) or new_place(turn, name)


def new_place(turn: Acting, name: str) -> Place:
    places.require_room(turn.all(Place))
    place = Place(name, "inbetween" if name == places.INBETWEEN else None, id=turn.new_id())
    turn.save(place)
    return place


def describe_place(card: Card, place: Place) -> None:
    card.add(f"{place.name}: {places.KINDS[place.kind]}" if place.kind else f"Place: {place.name}")
    card.add(place.description).add(place.look and f"Dreamscaped: {place.look}")


def scene_title(scene: Scene) -> str:
    return f"Scene {scene.number}{f': {scene.name}' if scene.name else ''}"


def dream_of(table: Reading) -> Dream:
    return Dream(
        require_mission(table),
        tuple(table.all(Character)),
        tuple(table.all(Contest)),
        tuple(table.all(DreamObject)),
        tuple(table.all(Place)),
    )


def move(turn: Acting, travellers: Iterable[Character], place: int | None) -> None:
    turn.save(*(places.arrive(turn.fresh(traveller), place) for traveller in travellers))


def travel(turn: Acting, travellers: Iterable[Character], place: Place) -> None:
    """The scene goes with them, unless some of the party stay behind."""
    move(turn, travellers, place.id)
    mission = turn.get(Mission)
    if mission and {member.condition.place for member in party_of(turn) if not member.trapped} == {place.id}:
        turn.save(replace(mission, scene=replace(mission.scene, place=place.id)))


def mark_start(turn: Acting) -> None:
    turn.remove(*turn.all(SceneStart)[: 1 - loops.STARTS_KEPT])
    turn.save(loops.mark(dream_of(turn), turn.seq, turn.new_id()))


def open_scene(turn: Acting, card: Card, name: str, place: Place | None) -> Scene:
    """Closes the scene and its contests, and brings the party together in the next."""
    mission = missions.next_scene(
        require_mission(turn), names.clean_name(name) if name else None, place.id if place else None
    )
    if contests := turn.all(Contest):
        card.add(f"Left unresolved: {listed(contest.name for contest in contests)}")
    turn.remove(*contests)
    drop_calls(turn)
    turn.save(mission, *(creations.aged(actor) for actor in turn.actors if actor.condition.crafted))
    move(turn, missions.following(party_of(turn), turn.actors), mission.scene.place)
    mark_start(turn)
    return mission.scene
