"""A game, as the general commands see it. A game is one subclass of `Game`, and its cogs."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bot.actions.contexts import Action, Query, ServerAction
from bot.actions.view import CampaignView
from bot.cards import Button, Card, Menu
from bot.model.ruleset import Ruleset
from rules.records import A


@dataclass(frozen=True)
class Attempt:
    """A check in any game, as typed. Each game reads these words its own way, and refuses those it has no use for."""

    trait: str = ""
    difficulty: str = ""
    against: str = ""
    # A name for `campaign.find` or, in a game that allows it, a bare number.
    opponent: str = ""
    modifier: int = 0


class Game(Ruleset[A]):
    def welcome(self, campaign: CampaignView[A], seat: A, card: Card) -> None:
        """Adds the next steps for someone who has just taken a seat."""

    def build(self, action: ServerAction, name: str) -> Any:
        """`/sheet build`: a legal character's stats, by `action.ask` alone. There may be no campaign."""
        typed = action.ask.form("sheet", name, self.form(self.read_stats("", shelf := action.shelf_for(self.key))))
        return self.read_form(typed, shelf, None)

    def roll_menu(self, campaign: CampaignView[A], actor: A) -> Menu | None:
        """A sheet's Roll… menu."""
        return None

    def open_encounter(self, action: Action[A], newcomers: Sequence[A], card: Card) -> None:
        """Offers the fight, chase or contest with those who have just come on. Some may be hidden, or vehicles."""

    def close_encounter(self, action: Action[A], card: Card) -> None:
        """Ends whatever of this game's is going on, before the stage is cleared."""

    def stays_on_stage(self, campaign: CampaignView[A], npc: A) -> bool:
        """Whether the end of an encounter leaves them be, as it does the party's own vehicle."""
        return False

    @abstractmethod
    def adjust(self, action: Action[A], actor: A, typed: str) -> A:
        """`/gm set`: current values and states."""

    @abstractmethod
    def check_call(self, action: Action[A], actor: A, attempt: Attempt) -> str:
        """Words a roll that `/gm call` asks for, such as `Dex, Chore`, or refuses it."""

    @abstractmethod
    def roll_call(self, action: Action[A], actor: A, attempt: Attempt) -> Card:
        """Makes that roll. The card's title ends with a colon and the verdict."""

    @abstractmethod
    def odds(self, query: Query[A], attempt: Attempt) -> Card:
        """`/odds check`."""

    @abstractmethod
    def next_steps(self, campaign: CampaignView[A]) -> Iterator[str | Button]:
        """For `/help`: what this GM or player can do now, likeliest first, a short line each.

        Among them goes a button for the next step, where no board's controls are that step.
        """


def game_of(campaign: CampaignView[A]) -> Game[A]:
    """The path knows a game only as a `Ruleset`, which needs nothing of the path."""
    assert isinstance(campaign.game, Game)
    return campaign.game
