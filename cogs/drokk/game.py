"""Drokk City, as the shared commands see it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bot.actions.contexts import Action, Query
from bot.actions.view import CampaignView
from bot.cards import Card, Line
from bot.game import Attempt, Game
from cogs.drokk import attempts, sheets
from cogs.drokk.cards import scene_of
from rules.dice.source import Dice
from rules.drokk import adjust, harm, initiative, psi, rolls, statlines, timers, weapons
from rules.drokk.character import Character
from rules.drokk.house import HouseRules
from rules.drokk.stats import Stats
from rules.library import Shelf
from rules.records import Timer


class DrokkCity(Game[Character]):
    key, title = "drokk", "Drokk City"
    actor, stats_type, house_rules = Character, Stats, HouseRules
    kinds: Mapping[str, Any] = {
        "npc": statlines.read_template,
        "outline": statlines.read_outline,
        "vehicle": statlines.read_vehicle,
        "weapon": weapons.read_weapon,
    }
    turn_order = initiative.Phases()
    difficulties = tuple(map(str.lower, rolls.AGGRO))
    example = "Outline: street judge, Gun 6"

    def read_stats(self, typed: str, shelf: Shelf, *, base: Any = None, outline: str = "", npc: bool = False) -> Stats:
        return statlines.read_stats(typed, shelf, base, outline, npc=npc)

    def write_stats(self, stats: Stats) -> str:
        return statlines.write_stats(stats)

    def check_stats(self, stats: Stats, *, npc: bool) -> None:
        statlines.check_stats(stats, npc=npc)

    def read_form(self, values: tuple[str, ...], shelf: Shelf, base: Stats, *, npc: bool = False) -> Any:
        return super().read_form(values, shelf, base, npc=base.kind in ("vehicle", "thing"))

    def describe(self, actor: Character, shelf: Shelf, now: int) -> Iterator[Line]:
        return sheets.describe(actor, shelf, now)

    def gauges(self, actor: Character) -> Mapping[str, int]:
        speed = {} if actor.is_npc else {"speed": actor.condition.speed}
        # A stun can take the rank to 0, where a further wound would otherwise show as no change.
        life = actor.life
        beneath = {f"lasting {life}": actor.lasting(life)} if life in actor.condition.temporary else {}
        return {trait: actor.rank(trait) for trait in actor.traits} | beneath | speed

    def states(self, actor: Character) -> list[str]:
        return sheets.states(actor)

    def health(self, actor: Character) -> str:
        return sheets.health(actor)

    def summary(self, actor: Character) -> str:
        return sheets.summary(actor)

    def adjust(self, action: Action[Character], actor: Character, typed: str) -> Character:
        return adjust.adjust(actor, typed, scene_of(action))

    def timed(self, actor: Character, now: int) -> Character:
        return harm.wearing_off(actor, now)

    def fire(self, actor: Character, timer: Timer, dice: Dice) -> Character:
        return timers.fall_due(actor, timer, dice)

    def traits(self, actor: Character) -> Iterable[str]:
        return actor.traits

    def check_call(self, action: Action[Character], actor: Character, attempt: Attempt) -> str:
        return attempts.call_words(action, actor, attempt)

    def roll_call(self, action: Action[Character], actor: Character, attempt: Attempt) -> Card:
        return attempts.called_card(action, actor, attempt)

    def odds(self, query: Query[Character], attempt: Attempt) -> Card:
        return attempts.odds_card(query, attempt)

    def next_steps(self, campaign: CampaignView[Character]) -> Iterator[str]:
        if campaign.is_gm:
            yield "Bring on the opposition: /npc add name:Perp count:3, or /vehicle add name:Roadster"
            if campaign.fight:
                yield "A mob acts in one command: /combat attack character:Perp 1-3"
                yield "Pass the turn with /combat next, or stop with /combat end"
            else:
                yield "Start a fight with /combat start, or ask for a roll with /gm call"
                yield "Let time pass, for fires, knock-outs and speedheal: /gm clock"
        yield "Shoot with /combat attack, or hit with /combat strike"
        if campaign.fight:
            yield "Change what you use, your stance or how many actions you take: /combat declare"
        if any(seat.condition.wounds or seat.condition.temporary for seat in campaign.seats):
            yield "Patch someone up: /combat heal"
        if any(seat.healthy("Psi") >= psi.AT_WILL for seat in campaign.mine):
            yield "Use your powers: /psi attack, /psi use"
        if any(seat.condition.aboard for seat in campaign.mine):
            yield "Drive: /vehicle speed, /vehicle manoeuvre, /vehicle chase"
        yield "Try something: /check opposed against someone, or /check aggro against a difficulty"


DROKK = DrokkCity()
