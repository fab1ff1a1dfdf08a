"""The Looper's power: where a scene began, and going back there."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules import limits
from rules.otherworld.character import MOST_ENERGY, MOST_PLACES, Character, Condition, Phrase
from rules.otherworld.contests import MOST_CONTESTS, Contest
from rules.otherworld.creations import MOST_OBJECTS, DreamObject
from rules.otherworld.energy import with_energy
from rules.otherworld.missions import Mission, Scene
from rules.otherworld.places import Place
from rules.records import Id, Record, changed

STARTS_KEPT = 5


@dataclass(frozen=True)
class Dream:
    """All that a loop can change."""

    mission: Mission
    characters: tuple[Character, ...] = ()
    contests: tuple[Contest, ...] = ()
    objects: tuple[DreamObject, ...] = ()
    places: tuple[Place, ...] = ()

    @property
    def records(self) -> list[Record]:
        return [self.mission, *self.characters, *self.contests, *self.objects, *self.places]


class SceneStart(Record, frozen=True, tag="otherworld.start"):
    """It holds conditions and never stats, so no nightmare or nature is copied here."""

    # The number in the log of the action that set it.
    action: Id
    scene: Scene
    guide: Id | None = None
    conditions: Annotated[dict[Id, Condition], Meta(max_length=2 * limits.ACTORS)] = {}
    contests: Annotated[tuple[Contest, ...], Meta(max_length=MOST_CONTESTS)] = ()
    objects: Annotated[tuple[DreamObject, ...], Meta(max_length=MOST_OBJECTS)] = ()
    # Of each place that had been opened or dreamscaped.
    looks: Annotated[dict[Id, Phrase], Meta(max_length=MOST_PLACES)] = {}
    # The Energy that each Dragonfly has paid for loops since.
    paid: Annotated[dict[Id, Annotated[int, Meta(ge=0, le=MOST_ENERGY)]], Meta(max_length=limits.ACTORS)] = {}


def mark(dream: Dream, action: int, key: int) -> SceneStart:
    return SceneStart(
        action,
        dream.mission.scene,
        dream.mission.guide,
        {each.id: each.condition for each in dream.characters if _in_the_dream(each, dream.mission)},
        dream.contests,
        dream.objects,
        {place.id: place.look for place in dream.places if place.look or place.opener},
        id=key,
    )


def with_latecomer(start: SceneStart, character: Character) -> SceneStart:
    """A loop takes them back to how they were when they joined."""
    return replace(start, conditions={character.id: character.condition} | start.conditions)


def with_prop(start: SceneStart, prop: DreamObject) -> SceneStart:
    """An object that the GM brings in was there all along, so a loop only takes it from its holder."""
    return replace(start, objects=(*start.objects, replace(prop, holder=None))[:MOST_OBJECTS])


def with_paid(start: SceneStart, paid: dict[int, int]) -> SceneStart:
    total = Counter(start.paid) + Counter(paid)
    return replace(start, paid={key: min(energy, MOST_ENERGY) for key, energy in total.items()})


def restored(start: SceneStart, character: Character) -> Character:
    if character.id not in start.conditions:
        return character if character.seat else changed(character, convinced=False, read_by=())
    character = replace(character, condition=start.conditions[character.id])
    # Ruling: what was paid for loops stays paid, or one point would buy them without end.
    paid = start.paid.get(character.id)
    return with_energy(character, character.energy - paid) if paid else character


def rewind(start: SceneStart, dream: Dream) -> Dream:
    """Contests begun since are gone, and what powers have made. What the GM has prepared is kept."""
    return Dream(
        replace(dream.mission, scene=start.scene, guide=start.guide),
        tuple(
            restored(start, each) if _in_the_dream(each, dream.mission) else each
            for each in dream.characters
            if each.id in start.conditions or not (each.condition.crafted or each.condition.makeshift)
        ),
        start.contests,
        start.objects,
        tuple(
            replace(place, look=start.looks.get(place.id, ""))
            for place in dream.places
            if place.id in start.looks or not place.opener
        ),
    )


def _in_the_dream(character: Character, mission: Mission) -> bool:
    return not character.seat or character.id in mission.party
