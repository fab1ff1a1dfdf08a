"""Law & Order & The Otherworld, as the shared commands see it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bot.actions.contexts import Action, Query
from bot.actions.view import CampaignView
from bot.cards import Button, Card, Field, Line, call
from bot.game import Attempt, Game
from bot.model.records import WorkingCopy
from cogs.otherworld import rolling, sheets
from cogs.otherworld.adjust import adjust
from cogs.otherworld.cards import add_off_mission, effort_words, target_words
from cogs.otherworld.dream import off_mission
from cogs.otherworld.odds import odds_card
from rules.errors import Refusal
from rules.library import Shelf
from rules.otherworld import energy, places, rolls
from rules.otherworld import stats as statlines
from rules.otherworld.character import Character, Stats
from rules.otherworld.house import HouseRules
from rules.otherworld.missions import Mission
from rules.otherworld.places import Place
from rules.otherworld.rolls import Effort
from rules.wording import listed, signed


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

    def welcome(self, campaign: CampaignView[Character], seat: Character, card: Card) -> None:
        add_off_mission(campaign, card, seat)
        if seat.is_dragonfly and not seat.approved:
            card.offer(Button("GM: approve", call("gm approve", character=seat)))

    def known_to_players(self, records: WorkingCopy) -> Iterable[int]:
        return (place.id for place in places.known(records.all(Place), records.all(Character)))

    def describe(self, actor: Character, shelf: Shelf, now: int) -> Iterator[Line]:
        return sheets.describe(actor)

    def gauges(self, actor: Character) -> Mapping[str, int]:
        if actor.is_dragonfly:
            return {"Energy": actor.energy, "maximum": actor.stats.energy}
        return {} if actor.seat else {"Bonus": actor.stats.bonus or 0}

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
        return adjust(action.campaign, actor, typed)

    def traits(self, actor: Character) -> Iterable[str]:
        return actor.stats.abilities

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

    def next_steps(self, campaign: CampaignView[Character]) -> Iterator[str]:
        return _gm_steps(campaign) if campaign.is_gm else _player_steps(campaign)


def _gm_steps(campaign: CampaignView[Character]) -> Iterator[str]:
    dragonflies = [seat for seat in campaign.seats if seat.is_dragonfly]
    if waiting := [seat.name for seat in dragonflies if not seat.approved]:
        yield f"Approve or veto {listed(waiting)}: /gm approve"
    if not campaign.get(Mission):
        yield "Open a case: /mission start name:… With no name, I deal you one."
        return
    if trapped := [seat.name for seat in dragonflies if seat.trapped]:
        yield f"Run the nightmare of {listed(trapped)}: /dragonfly nightmare, then /dragonfly rescue"
    yield "Prepare, unseen: /mission brief, /mission place, /mission entity"
    if hidden := [actor.name for actor in campaign.actors if actor.hidden]:
        yield f"Bring {listed(hidden, 'or', most=3)} into view: /npc reveal"
    yield "Move on: /mission scene. Ask for rolls: /gm call. Start a chase or a fight: /dragonfly contest"
    yield "Finish: /mission convince, then /mission end"


def _player_steps(campaign: CampaignView[Character]) -> Iterator[str]:
    actor = next((seat for seat in campaign.mine if seat.is_dragonfly), None)
    if not actor:
        yield "Make a Dragonfly: /sheet create name:… outline:Knight"
        return
    if actor.stats.points_left or not (actor.stats.power and actor.stats.nightmare and actor.stats.form):
        yield "Finish your sheet, and write your nightmare in private: /sheet edit"
    if off_mission(campaign, actor):
        yield "Join the mission: /mission join"
    if actor.trapped:
        yield "You are in your nightmare until a GM frees you. Roll inside it: /dragonfly roll"
        return
    yield "Try something: /dragonfly roll ability:… difficulty:… Each point of energy adds 3."
    yield "Bend the dream: /dragonfly power. Lead the party home: /dragonfly guide"
    yield "See where things stand: /mission status"


OTHERWORLD = Otherworld()
