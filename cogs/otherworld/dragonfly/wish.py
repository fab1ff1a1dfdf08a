"""What a Dragonfly asks of a power."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.actions.contexts import Action
from bot.cards import Card, Field
from cogs.otherworld import dream
from rules import names
from rules.errors import Refusal
from rules.otherworld.character import Character, clean_phrase
from rules.otherworld.places import Place

# What to do should the power work. A function that returns one has checked the wish, at no cost.
# It is given the card, and the Energy that the power came to.
Effect = Callable[[Card, int], None]


@dataclass(frozen=True)
class Wish:
    action: Action[Character]
    actor: Character
    power: str
    intent: str = ""
    name: str = ""
    place: str = ""
    targets: str = ""

    def said(self, label: str, hint: str, typed: str = "") -> str:
        """The intent, asked for in a form if it was not typed."""
        text = typed or self.intent or self.action.ask.form("intent", self.power, [Field(label, hint=hint)])[0]
        if not (text := clean_phrase(text, "The intent")):
            raise Refusal(f"A {self.power} needs an intent, such as: {hint}.")
        return text

    def add_intent(self, card: Card) -> None:
        card.add(self.intent and f"Intent: {self.intent}")

    def known_place(self) -> Place:
        """Only one that the players know of, even for a GM: the card is public."""
        return names.find(self.place, dream.open_places(self.action.campaign), "place that the party knows")
