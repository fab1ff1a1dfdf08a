"""The countdown: who has which turns, and what declaring, firing and leaving do to them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules import fight
from rules.brp import intent, weapons
from rules.brp.character import Character, require_alive
from rules.brp.intent import AREA, MOVE, STATEMENTS
from rules.brp.weapons import Weapon
from rules.errors import Refusal
from rules.fight import Fight, Slot, TurnOrder
from rules.library import Shelf
from rules.records import changed

CanAct = Callable[[int], bool]


class Countdown(TurnOrder[Character]):
    def turns_left(self, turns: list[Slot], before: Character, after: Character) -> list[Slot]:
        return intent.remaining(turns, before, after)

    def stood_down(self, actor: Character) -> Character:
        return changed(intent.rested(actor), cover="none")


def is_in(ongoing: Fight | None, actor: Character) -> bool:
    return ongoing is not None and actor.id in ongoing.members


def new_round(ongoing: Fight, members: Iterable[Character], shelf: Shelf) -> Fight:
    slots = [slot for actor in members for slot in intent.slots(actor, weapons.in_hand(actor, shelf))]
    return fight.new_round(ongoing, [STATEMENTS, *slots])


def enlisted(ongoing: Fight, actor: Character, gun: Weapon | None, can_act: CanAct) -> Fight:
    """With them in it, and the turns that their intent still gives them."""
    slots = intent.still_open(intent.slots(actor, gun), ongoing.current, fight.taken(ongoing, actor.id))
    if not is_in(ongoing, actor):
        ongoing = fight.joined(ongoing, [actor.id])
    return fight.rescheduled(ongoing, actor.id, slots, can_act)


def _is_a_move(actor: Character, slot: Slot) -> bool:
    """Only snap fire gives a move a turn of its own."""
    plan = actor.condition.intent
    return slot.what == MOVE or (plan.moves > 0 and plan.fire != "snap")


def _moved(actor: Character) -> Character:
    """Ruling: they leave their cover when they move, not when they say that they will."""
    return changed(actor, cover="none", moving=True)


def after_turn(actor: Character, slot: Slot | None) -> Character:
    return _moved(actor) if slot and _is_a_move(actor, slot) else actor


def after_declaring(ongoing: Fight | None, actor: Character) -> Character:
    """A move with no turn to wait for, as outside a fight, is made at once."""
    waits = ongoing and any(_is_a_move(actor, slot) for slot in fight.pending(ongoing, actor.id))
    return _moved(actor) if actor.condition.intent.moves and not waits else actor


def is_free(actor: Character) -> bool:
    return actor.in_play and not actor.condition.pinned


def require_free(actor: Character) -> None:
    require_alive(actor)
    if actor.condition.pinned:
        raise Refusal(
            f"{actor.name} is pinned down until the round ends. A GM can free them with /gm set stats:unpinned."
        )


def has_acted(ongoing: Fight | None, actor: Character) -> bool:
    return bool(ongoing and (actor.condition.shots or fight.taken(ongoing, actor.id)))


def require_yet_to_act(ongoing: Fight | None, actor: Character) -> None:
    if has_acted(ongoing, actor):
        raise Refusal(f"{actor.name} has acted in this round, so their intent stands. Wait for the next, or ask a GM.")


def next_shot(ongoing: Fight, actor: Character) -> Slot | None:
    return next((slot for slot in fight.pending(ongoing, actor.id) if slot.what != MOVE), None)


def joins_a_run(actor: Character, slot: Slot) -> bool:
    """Whether this turn can be one of several that a GM aims at one target."""
    return actor.is_npc and not actor.hidden and slot.what != AREA


def is_a_run_of_npcs(ongoing: Fight, members: Iterable[Character]) -> bool:
    """Whether several are up in a row. The hidden are passed over, so that the answer tells nothing of them."""
    by_id, run = {actor.id: actor for actor in members}, set[int]()
    for slot in ongoing.order[ongoing.turn :]:
        actor = by_id.get(slot.actor)
        if actor and joins_a_run(actor, slot):
            run.add(actor.id)
        elif not (run and actor and actor.hidden):
            break
    return len(run) > 1


def begun_by(ongoing: Fight, actor: Character, can_act: CanAct) -> Fight:
    """A shot from someone in the fight ends the statements of intent."""
    return fight.next_turn(ongoing, can_act) if ongoing.current == STATEMENTS and is_in(ongoing, actor) else ongoing


@dataclass(frozen=True)
class ShotTaken:
    fight: Fight
    # None if they had no shot left.
    slot: Slot | None
    in_turn: bool


def take_shot(ongoing: Fight, actor: Character, can_act: CanAct) -> ShotTaken:
    """At its own rank it passes the turn. Taken early, it is struck from the order."""
    shot = next_shot(ongoing, actor)
    if shot and shot == ongoing.current:
        return ShotTaken(fight.next_turn(ongoing, can_act), shot, in_turn=True)
    rest = [slot for slot in fight.pending(ongoing, actor.id) if slot is not shot]
    return ShotTaken(fight.rescheduled(ongoing, actor.id, rest, can_act), shot, in_turn=False)


def after_coming_under_fire(ongoing: Fight | None, actor: Character) -> Character:
    """Outside a fight there is no round to lose."""
    return actor if is_in(ongoing, actor) else changed(actor, pinned=False, ranks_lost=0, shots=0)


def after_firing(ongoing: Fight | None, actor: Character) -> Character:
    """Outside a fight each shot is a round of its own."""
    return actor if is_in(ongoing, actor) else intent.rested(actor)
