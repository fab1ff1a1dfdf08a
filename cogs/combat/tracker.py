"""The /combat family, and the tracker of a fight in progress."""

from bot.boards import Board
from bot.cards import Button, call
from bot.cog import Family
from bot.table import Table
from cogs.tracker import tracker
from rules.drokk import initiative
from rules.drokk.character import Character
from rules.drokk.stats import HAND_TO_HAND
from rules.fight import Fight, Slot

COMBAT = Family("combat", "Drokk City: fights and injuries")


def next_button(table: Table[Character]) -> Button:
    return Button("Next", call("combat next"), moment=table.moment)


def turn_buttons(table: Table[Character]) -> tuple[Button, Button]:
    """Attack does what was declared. With no target, each of these commands asks for one."""
    up = table.up
    declared = initiative.declared(up) if up else ""
    command = {HAND_TO_HAND: "combat strike", "Psi": "psi attack"}.get(declared, "combat attack")
    attack = call(command, target="", character=up.name if up else None)
    return Button("Attack", attack, moment=table.moment), next_button(table)


def intent(actor: Character, trait: str) -> str:
    state = actor.condition
    stance = {"dodge": "", "return": "returns attacks", "both": "dodges and attacks"}[state.stance]
    return ", ".join(filter(None, (trait, stance, f"{state.actions} actions" * (state.actions > 1))))


def board(table: Table[Character], ongoing: Fight) -> Board:
    def note(actor: Character, slot: Slot) -> str:
        return f" ({intent(actor, slot.what)}{', has acted' * initiative.has_acted(actor)})" if actor.in_play else ""

    def rank(slot: Slot) -> str:
        return "ambush" if initiative.is_ambush(slot) else str(slot.rank)

    return tracker(table, ongoing, f"Fight: phase {ongoing.round}", note, *turn_buttons(table), rank=rank)
