"""The /psi family, and what every use of a power does before and after."""

from typing import Annotated, Literal

from bot.cards import Card
from bot.cog import Family
from cogs.drokk.cards import Play, add_about, add_roll, publish
from rules.clock import timer_for
from rules.drokk import psi
from rules.drokk.character import PSI_REST, Character, require_able
from rules.drokk.rolls import Check
from rules.durations import duration

PSI = Family("psi", "Drokk City: psi-powers")

Power = Annotated[
    Literal["empath", "pre-cog", "pyrokine", "teledominat", "telekine", "telepath"], "If not your only specialisation"
]


def psyker_for(turn: Play, power: str, overrule: bool, least: int = psi.AT_WILL) -> Character:
    psyker = turn.character
    require_able(psyker)
    if not overrule:
        psi.require_power(psyker, power, least)
    return psyker


def usual_power(psyker: Character, among: tuple[str, ...] = psi.POWERS) -> str:
    own = [power for power in psi.specialisations(psyker) if power in among]
    return own[0] if len(own) == 1 else ""


def add_attempt(
    turn: Play, card: Card, check: Check, psyker: Character, target: Character | None, before: str = ""
) -> bool:
    roll = check.roll(turn.dice)
    # Which facet defends says whether the target is a psyker.
    add_roll(turn, card, roll, psyker, target, before=before, vague="Psi against their defence")
    return roll.success


def add_rest(turn: Play, card: Card, psyker: Character, hours: int | None) -> None:
    turn.save(psyker)
    if hours and (resting := timer_for(psyker, PSI_REST)):
        text = f"Exhausted: rolled {hours}, so {duration(resting.due - turn.now)} in all at half Psi."
        add_about(turn, card, psyker, text)


def finish(turn: Play, card: Card, psyker: Character) -> None:
    """The last die of any use: the hours that it adds to an exhausted psyker's rest."""
    if not (psyker := turn.fresh(psyker)).condition.dead:
        add_rest(turn, card, *psi.strained(psyker, turn.now, turn.dice))
    if turn.request.call.options.get("overrule"):
        card.add("By the GM’s leave.")
    publish(turn, card)
