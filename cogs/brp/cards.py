"""Lines that BRP's cards share."""

from bot.cards import Audience, Card, Tone
from rules.brp.rolls import Grade, Roll, face

TONES: dict[Grade, Tone] = {
    "impale": "great",
    "critical": "great",
    "success": "good",
    "failure": "bad",
    "fumble": "dire",
}


def add_roll(card: Card, roll: Roll, audience: Audience, before: str = "", after: str = "") -> Card:
    """Those who may not know the chance get the die alone."""
    rolled = f"rolled {face(roll.die)}{after}"
    return card.add(
        f"{before}{roll.chance}, {rolled}", audience, f"{before}{rolled}" if before else rolled.capitalize()
    )


def roll_card(what: str, roll: Roll, audience: Audience) -> Card:
    return add_roll(Card(f"{what}: {roll.grade}", TONES[roll.grade]), roll, audience)
