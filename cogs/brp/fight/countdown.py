"""Keeping the countdown in step with what happens, and saying whose rank it is."""

from bot.actions.changes import Turn
from bot.actions.view import Table
from bot.cards import Button, Card, call
from bot.cog import Family
from bot.posting.boards import Board
from cogs.general.tracker import announce_turn, tracker
from rules import fight
from rules.brp import intent, weapons
from rules.brp.character import Character, Intent, require_alive
from rules.brp.intent import AREA, SHOT, STATEMENTS
from rules.brp.weapons import Weapon
from rules.errors import Refusal
from rules.fight import Fight, Slot
from rules.records import changed
from rules.wording import listed

GUNFIGHT = Family("gunfight", "BRP: firearms, cover and wounds")
START = "/gunfight start"


def fight_of(table: Table[Character], actor: Character) -> Fight | None:
    return table.fight if table.fight and actor.id in table.fight.members else None


def _doing(actor: Character, slot: Slot) -> str:
    plan = actor.condition.intent
    if slot.what != SHOT:
        return slot.what
    return f"{plan.fire} {'shot' if plan.burst == 'single' else plan.burst + ' burst'}"


def turn_buttons(table: Table[Character]) -> list[Button]:
    moment, slot, up = table.moment, table.fight and table.fight.current, table.up
    if slot == STATEMENTS:
        modes = ("controlled", "snap", "area")
        declare = [
            Button(mode.title(), call("gunfight declare", fire=mode), moment=moment, once=False) for mode in modes
        ]
        return [*declare, Button("Begin", call("gunfight next"), moment=moment)]
    fire = Button("Fire", call("gunfight fire", character=up.name if up and not up.hidden else None), moment=moment)
    # A hidden actor's turn looks the same whatever they are about to do.
    firing = bool(slot and up and (up.hidden or slot.what in (SHOT, AREA)))
    gun = up and not up.hidden and up.seat and weapons.in_hand(up, table.shelf)
    if up and gun and not weapons.loaded(up, gun):
        fire = Button("Reload", call("gunfight reload", character=up.name), moment=moment)
    return [*[fire] * firing, Button("Next" if slot else "Next round", call("gunfight next"), moment=moment)]


def board(table: Table[Character], ongoing: Fight) -> Board:
    stating = ongoing.current == STATEMENTS
    title = f"Gunfight: round {ongoing.round}{', statements of intent' * stating}"
    drawn = tracker(table, ongoing, title, lambda *slot: f" ({_doing(*slot)})", *turn_buttons(table))
    waiting = [a.name for a in table.present(ongoing.members) if a.seat and a.in_play and not a.condition.declared]
    if stating and waiting:
        drawn.card.add(f"Yet to declare: {listed(waiting)}")
    return drawn


def whose_turn(table: Table[Character]) -> str:
    """Holds no rank, which would give an NPC's DEX away."""
    if table.fight and table.fight.current == STATEMENTS:
        return "statements of intent"
    up = table.up
    return "the countdown is over" if not up else "the GM’s turn" if up.hidden else f"{up.name}’s turn"


def add_turn(turn: Turn[Character], card: Card, before: str = "") -> Card:
    """Says what the one whose turn it is has declared, calls them, and offers their buttons."""
    slot, up = turn.fight and turn.fight.current, turn.up
    if slot and up:
        doing = f"{before}{up.name}, {_doing(up, slot)}" if before else _doing(up, slot).capitalize()
        vague = f"{before}the GM" * bool(before) if up.hidden else doing
        card.add(f"{doing}, at rank {slot.rank}", turn.ranks_of(up), vague, strong=bool(before))
    elif before:
        card.add("The countdown is over.", strong=True)
    announce_turn(turn, card)
    return card.offer(*turn_buttons(turn))


def close(turn: Turn[Character], card: Card) -> None:
    """Shows the card, with the next turn if this action has passed it on."""
    turn.report(card)
    passed = turn.fight and turn.fight.moment == turn.seq
    turn.show(add_turn(turn, card, "Next: ") if passed else card)


def _reschedule(turn: Turn[Character], ongoing: Fight, actor: Character, slots: list[Slot]) -> None:
    turn.save(fight.rescheduled(ongoing, actor.id, slots, turn.can_act))


def keep(turn: Turn[Character], *actors: Character) -> None:
    """Saves them, and moves or drops their turns to match. Outside a fight there is no round to lose."""
    for actor in actors:
        before = turn.fresh(actor)
        if not (ongoing := fight_of(turn, actor)):
            turn.save(changed(actor, pinned=False, ranks_lost=0, shots=0))
            continue
        turn.save(actor)
        slots = fight.pending(ongoing, actor.id)
        if (left := intent.remaining(slots, before, actor)) != slots:
            _reschedule(turn, ongoing, actor, left)


def enlist(turn: Turn[Character], actor: Character, gun: Weapon | None) -> None:
    """Puts them in any fight, with the turns that their intent still gives them."""
    if ongoing := turn.fight:
        slots = intent.still_open(intent.slots(actor, gun), ongoing.current, fight.taken(ongoing, actor.id))
        _reschedule(turn, ongoing if actor.id in ongoing.members else fight.joined(ongoing, [actor.id]), actor, slots)


def require_free(actor: Character) -> None:
    require_alive(actor)
    if actor.condition.pinned:
        raise Refusal(
            f"{actor.name} is pinned down until the round ends. "
            "A GM can free them with /gm set stats:unpinned, and then /gunfight declare."
        )


def declare(turn: Turn[Character], actor: Character, plan: Intent, gun: Weapon | None) -> Character:
    require_free(actor)
    if turn.fight and not turn.is_gm and (actor.condition.shots or fight.taken(turn.fight, actor.id)):
        raise Refusal(f"{actor.name} has acted in this round, so their intent stands. Wait for the next, or ask a GM.")
    turn.save(actor := intent.declared(actor, plan, gun))
    enlist(turn, actor, gun)
    return actor


def use_shot(turn: Turn[Character], actor: Character, card: Card) -> None:
    """Spends their next shot. It must be the current turn, unless a GM acts for them."""
    if not (ongoing := turn.fight):
        return
    if turn.is_gm and ongoing.current == STATEMENTS and actor.id in ongoing.members:
        ongoing = fight.next_turn(ongoing, turn.can_act)
    slots = fight.pending(ongoing, actor.id)
    shot = next((slot for slot in slots if slot.what != intent.MOVE), None)
    if shot and shot == ongoing.current:
        turn.save(fight.next_turn(ongoing, turn.can_act))
    elif turn.is_gm:
        card.add("Out of turn, on the GM’s word.")
        _reschedule(turn, ongoing, actor, [slot for slot in slots if slot is not shot])
    else:
        raise Refusal(_not_now(turn, ongoing, actor, shot))


def _not_now(turn: Turn[Character], ongoing: Fight, actor: Character, shot: Slot | None) -> str:
    if actor.id not in ongoing.members:
        return f"{actor.name} is not in the gunfight. Join it with /gunfight declare."
    if ongoing.current == STATEMENTS:
        return "The countdown has not begun. Use /gunfight declare, and a GM will begin it with /gunfight next."
    if not shot:
        return f"{actor.name} has no shot left in this round. Wait for the next, or a GM can act for them."
    if ongoing.current and ongoing.current.actor == actor.id:
        return f"{actor.name} moves at this rank, and fires at {shot.rank}. Pass on with /gunfight next."
    return f"It is {whose_turn(turn)}, and {actor.name} acts at rank {shot.rank}. Wait, or a GM can act for them."
