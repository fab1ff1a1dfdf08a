"""The order of a fight, for any game: who is in it and whose turn it is."""

from collections.abc import Callable, Collection, Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules import limits
from rules.records import Id, Record, Value

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Slot(Value, frozen=True, array_like=True):
    """One turn in a round. An actor may have several."""

    actor: Id
    rank: Annotated[int, Meta(ge=-10_000, le=10_000)]
    what: Annotated[str, Meta(max_length=200)] = ""


class Fight(Record, frozen=True, tag="fight"):
    members: Annotated[tuple[Id, ...], Meta(max_length=limits.ACTORS)] = ()
    round: Count = 0
    order: tuple[Slot, ...] = ()
    turn: Count = 0
    # Changes whenever the turn passes, which is how a button knows that it is stale.
    moment: Id = 0

    @property
    def current(self) -> Slot | None:
        """None once everyone has had their turn."""
        return self.order[self.turn] if self.turn < len(self.order) else None


def _ranked(slots: Iterable[Slot]) -> tuple[Slot, ...]:
    # The sort is stable, so those who tie keep their order.
    return tuple(sorted(slots, key=lambda slot: -slot.rank))


def new_round(fight: Fight, slots: Iterable[Slot]) -> Fight:
    return replace(fight, round=fight.round + 1, order=_ranked(slots), turn=0)


def next_turn(fight: Fight, can_act: Callable[[int], bool]) -> Fight:
    later = (turn for turn in range(fight.turn + 1, len(fight.order)) if can_act(fight.order[turn].actor))
    return replace(fight, turn=next(later, len(fight.order)))


def to_come(fight: Fight) -> tuple[Slot, ...]:
    return fight.order[fight.turn + 1 :]


def reordered(fight: Fight, slots: Iterable[Slot]) -> Fight:
    """Replaces the turns still to come. The current turn and those taken stay."""
    return replace(fight, order=fight.order[: fight.turn + 1] + _ranked(slots))


def joined(fight: Fight, actors: Iterable[int], slots: Iterable[Slot] = ()) -> Fight:
    members = tuple(dict.fromkeys((*fight.members, *actors)))
    return reordered(replace(fight, members=members), (*to_come(fight), *slots))


def without(fight: Fight, actors: Collection[int], can_act: Callable[[int], bool]) -> Fight:
    """If the one whose turn it is leaves, the next in order acts."""
    rest = replace(
        fight,
        members=tuple(member for member in fight.members if member not in actors),
        order=tuple(slot for slot in fight.order if slot.actor not in actors),
        turn=sum(slot.actor not in actors for slot in fight.order[: fight.turn]),
    )
    if fight.current and fight.current.actor in actors:
        return next_turn(replace(rest, turn=rest.turn - 1), can_act)
    return rest


def taken(fight: Fight, actor: int) -> list[Slot]:
    return [slot for slot in fight.order[: fight.turn] if slot.actor == actor]


def pending(fight: Fight, actor: int) -> list[Slot]:
    """Their turns still to take, the current one included."""
    return [slot for slot in fight.order[fight.turn :] if slot.actor == actor]


def rescheduled(fight: Fight, actor: int, slots: Iterable[Slot], can_act: Callable[[int], bool]) -> Fight:
    """Replaces their pending turns. Someone else's current turn stays, and ties go in the order of the members."""
    if not fight.current:
        return fight
    kept = fight.turn + (fight.current.actor != actor)
    place = {member: at for at, member in enumerate(fight.members)}
    rest = [*(slot for slot in fight.order[kept:] if slot.actor != actor), *slots]
    rest.sort(key=lambda slot: place.get(slot.actor, 0))
    changed = replace(fight, order=fight.order[:kept] + _ranked(rest))
    return changed if kept > fight.turn else next_turn(replace(changed, turn=fight.turn - 1), can_act)
