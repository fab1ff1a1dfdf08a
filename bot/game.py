"""A game, as the general commands see it. A game is one subclass of `Game`, and its cogs."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from bot.actions.contexts import Action, Query, ServerAction
from bot.actions.view import CampaignView
from bot.cards import Button, Card, Menu
from bot.model.ruleset import Ruleset
from rules.errors import Refusal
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


@dataclass(frozen=True)
class Duel(Generic[A]):
    """`/odds fight`, as typed. Each game refuses the words that it has no use for."""

    fighter: A
    opponent: A
    weapon: str = ""
    ammo: str = ""
    mode: str = ""
    range: str = ""


class Game(Ruleset[A]):
    def welcome(self, campaign: CampaignView[A], seat: A, card: Card) -> None:
        """Adds the next steps for someone who has just taken a seat."""

    @abstractmethod
    def build(self, action: ServerAction, name: str) -> Any:
        """`/sheet build`: a legal character's stats, by `action.ask` alone. There may be no campaign."""

    def roll_menu(self, campaign: CampaignView[A], actor: A) -> Menu | None:
        """A sheet's Roll… menu."""
        return None

    def on_the_sheet(self, campaign: CampaignView[A], actor: A) -> Iterable[str]:
        """The names of their own scores. After an `@`, these come before a counter of the same name."""
        return self.traits(actor)

    def open_encounter(self, action: Action[A], newcomers: Sequence[A], card: Card) -> None:
        """Offers the fight, chase or contest with those who have just come on. Some may be hidden, or vehicles."""

    def close_encounter(self, action: Action[A], card: Card) -> None:
        """Ends whatever of this game's is going on, before the stage is cleared."""

    def handed_over(self, action: Action[A], giver: A | None, receiver: A, thing: str) -> None:
        """Someone is about to be given a thing, by the party if `giver` is None. This saves what goes with it."""

    def revealed(self, action: Action[A], card: Card) -> None:
        """`/npc reveal` has just brought someone into view."""

    def went_away(self, action: Action[A], card: Card) -> None:
        """Someone has just been handed over, or left to nobody. A fight's turn has moved on; this does the rest."""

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

    async def duel(self, query: Query[A], asked: Duel[A]) -> Card:
        """`/odds fight`."""
        raise Refusal(f"{self.title} has no duels to work out. Try /odds check.")

    def duel_words(self, campaign: CampaignView[A]) -> Mapping[str, Iterable[str]]:
        """What autocomplete offers, for each of a `Duel`'s words."""
        return {}

    def due(self, campaign: CampaignView[A]) -> Iterable[tuple[int, str, str]]:
        """For `/gm clock`: what falls due besides timers and conditions. Each is a time, a name and what happens."""
        return ()

    def time_passed(self, action: Action[A], since: int, card: Card) -> None:
        """The GM has moved the clock on, and its timers have fired."""

    def time_went_back(self, action: Action[A]) -> None:
        """The GM has put the clock back. Timers and conditions have moved with it; this moves anything else."""

    @abstractmethod
    def next_steps(self, campaign: CampaignView[A]) -> Iterator[str | Button]:
        """For `/help`: what this GM or player can do now, likeliest first, a short line each.

        Among them goes a button for the next step, where no board's controls are that step.
        """


def game_of(campaign: CampaignView[A]) -> Game[A]:
    """The path knows a game only as a `Ruleset`, which needs nothing of the path."""
    assert isinstance(campaign.game, Game)
    return campaign.game
