"""Lines that Drokk City's cards share."""

from bot.cards import Audience, Card
from rules.drokk.rolls import Effort, Roll


def add_opposed(card: Card, mine: Effort, theirs: Effort, roll: Roll, audience: Audience) -> None:
    """Those who may not know the ranks get the die alone: the number needed would give them away."""
    if roll.die is None:
        working, vague = "five or more ranks apart, so no roll", "no roll"
    else:
        working, vague = f"needs {roll.needs}, rolled {roll.die}", f"rolled {roll.die}"
    card.add(f"{mine} against {theirs}: {working}", audience, f"{mine.trait} against {theirs.trait}: {vague}")


def verdict_card(what: str, roll: Roll, words: tuple[str, str] = ("success", "failure")) -> Card:
    return Card(f"{what}: {words[not roll.success]}", "good" if roll.success else "bad")
