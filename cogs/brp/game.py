"""Rules of Law for BRP, as the shared commands see it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from bot.actions.contexts import Action, Query, ServerAction
from bot.actions.view import CampaignView
from bot.cards import Button, Card, Line, Menu
from bot.game import Attempt, Duel, Game
from bot.model.ruleset import Vital
from cogs.brp import building, encounters, guide, odds, resting, sheet
from cogs.brp.attempts import check_card, read_attempt
from cogs.brp.cards import scene_of
from cogs.brp.contests import Contest, contest_card, contest_odds
from rules.brp import adjust, arms, chances, harm, health, plan, rolls, skills, spoils, stats, turns, weapons
from rules.brp.armoury import is_a_class, is_gun
from rules.brp.character import Character, require_alive
from rules.brp.house import HouseRules
from rules.brp.pasted.reader import Pasted
from rules.brp.stats import Stats
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.library import Shelf
from rules.records import Timer


def _read_weapon(typed: str) -> object:
    return weapons.read_weapon(typed) if is_gun(typed) else arms.read_arm(typed)


class RulesOfLaw(Game[Character]):
    key, title = "brp", "Rules of Law for BRP"
    actor, stats_type, house_rules = Character, Stats, HouseRules
    kinds: Mapping[str, Any] = {
        "npc": stats.read_plain,
        "outline": stats.read_plain,
        "weapon": _read_weapon,
        "project": plan.read_template,
    }
    reader = Pasted()
    turn_order = turns.Countdown()
    difficulties = tuple(rolls.DIFFICULTIES)
    example = "STR 12 CON 11 SIZ 13 POW 14 DEX 12, Revolver 60%, Armour 1d6"

    def read_stats(self, typed: str, shelf: Shelf, *, base: Any = None, outline: str = "", npc: bool = False) -> Stats:
        return stats.read_stats(typed, shelf, base, outline)

    def check_stats(self, held: Stats, *, npc: bool) -> None:
        stats.check_stats(held)

    def library_weapons(self, held: Stats) -> Iterable[str]:
        return [name for name in held.weapons if not (held.attack(name) or is_a_class(name))]

    def write_stats(self, held: Stats) -> str:
        return stats.write_stats(held)

    def describe(self, actor: Character, shelf: Shelf, now: int) -> Iterator[Line]:
        return sheet.describe(actor, shelf)

    def roll_menu(self, campaign: CampaignView[Character], actor: Character) -> Menu:
        return sheet.roll_menu(actor, campaign.shelf)

    def vitals(self, actor: Character) -> list[Vital]:
        return [Vital("HP", actor.hit_points, actor.healthy)]

    def gauges(self, actor: Character) -> Mapping[str, int]:
        return {"HP": actor.hit_points}

    def states(self, actor: Character) -> list[str]:
        return sheet.states(actor)

    def health(self, actor: Character) -> str:
        return health.health(actor)

    def summary(self, actor: Character) -> str:
        return f"HP {sheet.hit_points(actor)}"

    def adjust(self, action: Action[Character], actor: Character, typed: str) -> Character:
        campaign = action.campaign
        after = adjust.adjust(actor, typed, campaign.shelf, scene_of(action))
        if campaign.fight and turns.is_in(campaign.fight, after) and after.can_act and not actor.can_act:
            slots = turns.slots_of(after, campaign.shelf)
            action.change.save(turns.enlisted(campaign.fight, after, slots, campaign.has_turn))
        return after

    def build(self, action: ServerAction, name: str) -> Stats:
        return building.build(action, name, action.shelf_for(self.key))

    def time_passed(self, action: Action[Character], since: int, card: Card) -> None:
        resting.time_passed(action, since, card)

    def fire(self, actor: Character, timer: Timer, dice: Dice) -> Character:
        return harm.fall_due(actor, timer, dice)

    def traits(self, actor: Character) -> Iterable[str]:
        return [*skills.scores_of(actor), *sheet.ANYONE_ROLLS]

    def on_the_sheet(self, campaign: CampaignView[Character], actor: Character) -> Iterable[str]:
        return chances.own_names(actor, campaign.shelf)

    def score(self, actor: Character, typed: str, shelf: Shelf) -> tuple[str, int]:
        return chances.score_of(actor, typed, shelf)

    def open_encounter(self, action: Action[Character], newcomers: Sequence[Character], card: Card) -> None:
        encounters.offer_fight(action.campaign, newcomers, card)

    def close_encounter(self, action: Action[Character], card: Card) -> None:
        encounters.close(action, card)

    def handed_over(self, action: Action[Character], giver: Character | None, receiver: Character, thing: str) -> None:
        shelf = action.campaign.shelf
        # The party has no sheet, so what it holds is described by whoever gave it up.
        for source in [giver] if giver else [each for each in action.campaign.all(Character) if thing in each.gear]:
            receiver = spoils.described(receiver, source, thing, shelf)
        action.change.save(spoils.as_it_was(receiver, giver, thing, shelf) if giver else receiver)

    def stays_on_stage(self, campaign: CampaignView[Character], npc: Character) -> bool:
        return encounters.is_staff(campaign, npc)

    def check_call(self, action: Action[Character], actor: Character, attempt: Attempt) -> str:
        require_alive(actor)
        try:
            read = read_attempt(action, actor, attempt, called=True)
        except Refusal as refusal:
            raise Refusal(f"{actor.name}: {refusal}") from None
        return str(read if isinstance(read, Contest) else read.chance)

    def roll_call(self, action: Action[Character], actor: Character, attempt: Attempt) -> Card:
        read = read_attempt(action, actor, attempt, called=True)
        return contest_card(action, read) if isinstance(read, Contest) else check_card(action, read)

    def odds(self, query: Query[Character], attempt: Attempt) -> Card:
        read = read_attempt(query, query.character_or_none, attempt, called=False)
        return contest_odds(query, read) if isinstance(read, Contest) else odds.check_odds(query, read)

    async def duel(self, query: Query[Character], asked: Duel[Character]) -> Card:
        return await odds.duel_odds(query, asked)

    def duel_words(self, campaign: CampaignView[Character]) -> Mapping[str, Iterable[str]]:
        return odds.duel_words(campaign)

    def next_steps(self, campaign: CampaignView[Character]) -> Iterator[str | Button]:
        return guide.next_steps(campaign)


BRP = RulesOfLaw()
