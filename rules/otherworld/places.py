"""Places in the Otherworld, and the powers that open, change and reach them."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import field

from rules import names
from rules.errors import Refusal
from rules.otherworld.character import MOST_PLACES, Character, Phrase
from rules.otherworld.energy import require_dreamer, require_free
from rules.records import Id, Name, Note, Record, changed
from rules.references import SOMEWHERE, reference

Kind = Literal["living", "dead", "inbetween"]
KINDS: dict[Kind, str] = {
    "living": "a living dreamer’s dreamscape, fluid and easy to sway",
    "dead": "a dreamscape of the dead, which hardens and shrinks with time",
    "inbetween": "the shifting waste between dreamscapes",
}
INBETWEEN = "The InBetween"


class Place(Record, frozen=True, tag="otherworld.place"):
    # For storing and comparing. In text, use `name`.
    called: Name = field(name="name")
    kind: Kind | None = None
    description: Note = ""
    # For the GMs and a Seer.
    meaning: Note = ""
    # What a Dreamscaper has made of it.
    look: Phrase = ""
    opener: Id | None = None

    @property
    def name(self) -> str:
        """Always a reference, since whether the players know of it depends on where they have been."""
        return reference(self.id, self.called, SOMEWHERE)


def known(places: Iterable[Place], characters: Iterable[Character]) -> list[Place]:
    """Those that the players know of: the rest are the GM's preparation."""
    visited = {key for character in characters if character.seat for key in character.condition.visited}
    return [place for place in places if place.opener or place.id in visited]


def require_room(places: Sequence[Place]) -> None:
    if len(places) >= MOST_PLACES:
        raise Refusal(f"A campaign holds {MOST_PLACES} places. A GM makes room with /mission place remove:True.")


def arrive(character: Character, place: int | None) -> Character:
    if place is None:
        return character
    visited = tuple(dict.fromkeys((*character.condition.visited, place)))[-MOST_PLACES:] if character.seat else ()
    return changed(character, place=place, visited=visited)


def together(one: Character, other: Character) -> bool:
    """Whoever has been put in no place is wherever the story needs them."""
    here, there = one.condition.place, other.condition.place
    return not other.trapped and (here == there or None in (here, there))


def meeting(characters: Sequence[Character]) -> list[Character]:
    """Ruling: entities are where the Dragonfly is whom they roll against, so a teleport leaves them behind."""
    place = next((each.condition.place for each in characters if each.seat and not each.trapped), None)
    return [arrive(each, place) for each in characters if not each.seat]


def open_place(opener: Character, kind_of_place: str, places: Sequence[Place], key: int) -> Place:
    name = names.clean_name(kind_of_place)
    if any(names.fold(place.name) == names.fold(name) and not place.opener for place in places):
        raise Refusal("An Opener decides a kind of place, never a particular one. Try such as: a safe place to rest.")
    require_room(places)
    # What lies behind the door is part of the same dream as the door.
    kind = next((place.kind for place in places if place.id == opener.condition.place), None)
    (name,) = names.numbered(name, 1, (place.name for place in places))
    return Place(name, kind, opener=opener.id, id=key)


def require_visited(teleporter: Character, place: Place) -> None:
    if place.id not in teleporter.condition.visited:
        raise Refusal(
            f"{teleporter.name} has never been to {place.name}, so cannot teleport there. "
            "Choose another place. A GM can add it with /gm set stats:Visited: …"
        )


def require_travellers(travellers: Iterable[Character]) -> None:
    for traveller in travellers:
        require_dreamer(traveller)
        require_free(traveller)


def why_rooted(entity: Character) -> str:
    """Why a Teleporter cannot take it, or nothing if they can. This gives its nature away."""
    if entity.stats.nature == "spirit" and not entity.condition.convinced:
        return f"{entity.name} is one of the dead, and is not yet convinced to leave"
    if entity.stats.nature == "incidental":
        return f"{entity.name} is only part of the dream’s scenery"
    return ""
