"""Law & Order & The Otherworld, as the shared commands see it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from bot.actions.contexts import Action, Query, ServerAction
from bot.actions.view import CampaignView
from bot.cards import Button, Card, Field, Line, Menu, call
from bot.game import Attempt, Game
from bot.model.records import WorkingCopy
from bot.model.ruleset import Vital
from cogs.otherworld import encounters, filing, rolling, sheets, steps, turns
from cogs.otherworld.build import build
from cogs.otherworld.cards import add_off_mission, effort_words, target_words
from cogs.otherworld.dream import find_place
from cogs.otherworld.odds import odds_card
from rules import names
from rules.errors import Refusal
from rules.library import Shelf
from rules.otherworld import energy, places, rolls
from rules.otherworld import stats as statlines
from rules.otherworld.adjust import adjust
from rules.otherworld.character import Character, Stats
from rules.otherworld.house import HouseRules
from rules.otherworld.pasted import Pasted
from rules.otherworld.places import Place
from rules.otherworld.rolls import Effort
from rules.wording import signed


def _called(actor: Character, attempt: Attempt) -> Effort | None:
    """None if the player is to choose: an Ability called for the whole party is seldom on every sheet."""
    try:
        return rolls.read_effort(actor, attempt.trait) if attempt.trait or not actor.seat else None
    except Refusal:
        return None


class Otherworld(Game[Character]):
    key, title = "otherworld", "Law & Order & The Otherworld"
    actor, stats_type, house_rules = Character, Stats, HouseRules
    kinds: Mapping[str, Any] = {
        "npc": lambda typed: statlines.read_stats(typed, Shelf("otherworld"), npc=True),
        "outline": lambda typed: statlines.read_stats(typed, Shelf("otherworld")),
    }
    reader = Pasted()
    difficulties = (*rolls.DIFFICULTIES, rolls.LUCK)
    example = "Swordplay +4, Riding +3, Power: Looper, Form: a knight"

    def read_stats(self, typed: str, shelf: Shelf, *, base: Any = None, outline: str = "", npc: bool = False) -> Stats:
        return statlines.read_stats(typed, shelf, base, outline, npc=npc)

    def write_stats(self, held: Stats) -> str:
        return statlines.write_stats(held)

    def check_stats(self, stats: Stats, *, npc: bool) -> None:
        statlines.check(stats, npc=npc)

    def form(self, stats: Stats) -> list[Field]:
        return sheets.form(stats)

    def read_form(self, values: tuple[str, ...], shelf: Shelf, base: Stats, *, npc: bool = False) -> Stats:
        return sheets.read_form(values, base)

    def build(self, action: ServerAction, name: str) -> Stats:
        return build(action, name)

    def roll_menu(self, campaign: CampaignView[Character], actor: Character) -> Menu | None:
        return sheets.roll_menu(actor)

    def welcome(self, campaign: CampaignView[Character], seat: Character, card: Card) -> None:
        add_off_mission(campaign, card, seat)
        if seat.is_dragonfly and not seat.approved:
            card.offer(Button("GM: approve", call("gm approve", character=seat)))

    def open_encounter(self, action: Action[Character], newcomers: Sequence[Character], card: Card) -> None:
        encounters.begin(action, newcomers, card)

    def close_encounter(self, action: Action[Character], card: Card) -> None:
        encounters.end(action, card)

    def stays_on_stage(self, campaign: CampaignView[Character], npc: Character) -> bool:
        return encounters.is_needed(campaign, npc)

    def revealed(self, action: Action[Character], card: Card) -> None:
        filing.file_known(action, card)

    def went_away(self, action: Action[Character], card: Card) -> None:
        turns.hand_over(action)

    def known_to_players(self, records: WorkingCopy) -> Iterable[int]:
        return (place.id for place in places.known(records.all(Place), records.all(Character)))

    def describe(self, actor: Character, shelf: Shelf, now: int) -> Iterator[Line]:
        return sheets.describe(actor)

    def gauges(self, actor: Character) -> Mapping[str, int]:
        if actor.is_dragonfly:
            return {"Energy": actor.energy, "maximum": actor.stats.energy}
        return {} if actor.seat else {"Bonus": actor.stats.bonus or 0}

    def vitals(self, actor: Character) -> list[Vital]:
        return [Vital("Energy", actor.energy, actor.stats.energy)] if actor.is_dragonfly else []

    def states(self, actor: Character) -> list[str]:
        condition = actor.condition
        states = [f"shaped as {condition.form}"] if condition.form else []
        if condition.trapped:
            states.append("in their nightmare")
        if condition.convinced:
            states.append("convinced")
        return states

    def health(self, actor: Character) -> str:
        return ""

    def summary(self, actor: Character) -> str:
        if actor.is_dragonfly:
            return f"Energy {actor.energy}/{actor.stats.energy}"
        return actor.stats.waking or signed(actor.stats.bonus or 0)

    def adjust(self, action: Action[Character], actor: Character, typed: str) -> Character:
        return adjust(actor, typed, lambda name: find_place(action.campaign, name))

    def traits(self, actor: Character) -> Iterable[str]:
        return actor.stats.abilities

    def _scores(self, actor: Character) -> dict[str, int]:
        return {**self.gauges(actor), **actor.stats.traits, **actor.stats.abilities}

    def on_the_sheet(self, campaign: CampaignView[Character], actor: Character) -> Iterable[str]:
        return self._scores(actor)

    def score(self, actor: Character, typed: str, shelf: Shelf) -> tuple[str, int]:
        scores = self._scores(actor)
        name = names.find_word(typed, scores, "Ability or number")
        return name, scores[name]

    def check_call(self, action: Action[Character], actor: Character, attempt: Attempt) -> str:
        energy.require_dreamer(actor)
        effort = _called(actor, attempt)
        what = (effort_words(effort) or "no Ability") if effort else "any Ability that fits"
        if attempt.trait and not effort:
            what += f" (has no {attempt.trait[:80]})"
        if attempt.modifier:
            what += f", GM {signed(attempt.modifier)}"
        if opponent := attempt.opponent or attempt.against:
            if attempt.difficulty or (attempt.opponent and attempt.against):
                raise Refusal("A roll is against one thing: a difficulty, an opponent or a bare bonus. Give only one.")
            rolling.foe_named(action.campaign, actor, opponent, by_gm=True)
            return f"{what}, opposed"
        return f"{what}, against {target_words(rolls.read_difficulty(attempt.difficulty))}"

    def roll_call(self, action: Action[Character], actor: Character, attempt: Attempt) -> Card:
        asking = Card(f"{actor.name}: {self.check_call(action, actor, attempt)}")
        if effort := _called(actor, attempt):
            effort = effort.spending(rolling.ask_energy(action, actor, asking))
        else:
            effort = rolling.ask_effort(action, actor, asking)
        roller = rolling.Roller(actor.name, effort.plus("GM", attempt.modifier), actor)
        opponent = attempt.opponent or attempt.against
        foe = rolling.foe_named(action.campaign, actor, opponent, by_gm=True)
        return rolling.make_roll(action, roller, rolling.target_of(action, roller, foe, opponent, attempt.difficulty))

    def odds(self, query: Query[Character], attempt: Attempt) -> Card:
        return odds_card(query, attempt)

    def next_steps(self, campaign: CampaignView[Character]) -> Iterator[str | Button]:
        return steps.for_a_gm(campaign) if campaign.is_gm else steps.for_a_player(campaign)


OTHERWORLD = Otherworld()
