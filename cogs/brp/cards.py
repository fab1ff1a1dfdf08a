"""Lines and outcomes that BRP's cards share."""

from collections.abc import Sequence

from bot.cards import EVERYONE, GMS, Audience, Card, Tone, bold
from rules.brp.rolls import VERDICTS, Level, Roll, face
from rules.outcomes import Person, Rolled
from rules.records import A, Actor

TONES: dict[Level, Tone] = {
    Level.TOP: "great",
    Level.MIDDLE: "great",
    Level.PLAIN: "good",
    Level.FAILURE: "bad",
    Level.FUMBLE: "dire",
}


def in_view(actors: Sequence[A]) -> list[A]:
    """Those whom a title may count. If all are hidden, the card is the GMs' alone and counts them all."""
    return [actor for actor in actors if not actor.hidden] or list(actors)


def rolled(roll: Roll, what: str, who: Actor | None, audience: Audience, against: Actor | None = None) -> Rolled:
    """`what` must hold no score, and `audience` is those who may know the chance."""
    return Rolled(
        who=Person.of(who),
        what=what,
        verdict=VERDICTS[roll.level],
        result=roll.die,
        target=roll.chance.value,
        against=Person.of(against),
        secret_numbers=audience is not EVERYONE,
    )


def add_roll(card: Card, roll: Roll, audience: Audience) -> Card:
    """Those who may not know the chance get the die alone."""
    return card.rolled(face(roll.die), roll.chance.value, audience).add(str(roll.chance), audience, small=True)


def add_die_of(card: Card, who: str, dice: str, needs: int, audience: Audience, result: str) -> None:
    """For a card on which several roll."""
    shown = f"{who} 🎲 {bold(dice)}"
    card.add(f"{shown} · needs {needs} · {result}", audience, f"{shown} · {result}")


def add_roll_by(card: Card, actor: Actor, roll: Roll, what: str, audience: Audience, result: str) -> None:
    add_die_of(card, actor.name, face(roll.die), roll.chance.value, audience, result)
    # The working names nobody, so the filter could not tell that it is someone hidden's.
    card.add(str(roll.chance), GMS if actor.hidden else audience, small=True)
    card.record(rolled(roll, what, actor, audience))
