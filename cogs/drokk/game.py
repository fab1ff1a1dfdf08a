"""Drokk City, as the shared commands see it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from bot.actions.contexts import Action, Query, ServerAction
from bot.actions.view import CampaignView
from bot.cards import Button, Card, Line, Menu, call
from bot.game import Attempt, Duel, Game
from bot.model.records import WorkingCopy
from bot.model.ruleset import Vital
from cogs.drokk import attempts, building, clockwork, duel, encounters, sheets, stretches
from cogs.drokk.cards import scene_of
from cogs.drokk.prisoners import prisoners
from rules.dice.source import Dice
from rules.drokk import adjust, cubes, harm, healing, initiative, psi, rolls, stage, statlines, timers, weapons
from rules.drokk.character import Character
from rules.drokk.chases import Chase
from rules.drokk.cubes import Inmate
from rules.drokk.house import HouseRules
from rules.drokk.pasted import Pasted
from rules.drokk.stats import Stats
from rules.library import Shelf
from rules.records import Record, Timer


class DrokkCity(Game[Character]):
    key, title = "drokk", "Drokk City"
    actor, stats_type, house_rules = Character, Stats, HouseRules
    kinds: Mapping[str, Any] = {
        "npc": statlines.read_template,
        "outline": statlines.read_outline,
        "vehicle": statlines.read_vehicle,
        "weapon": weapons.read_weapon,
        "crime": cubes.read_crime,
    }
    reader = Pasted()
    turn_order = initiative.Phases()
    difficulties = tuple(map(str.lower, rolls.AGGRO))
    example = "Outline: street judge, Gun 6"

    def read_stats(self, typed: str, shelf: Shelf, *, base: Any = None, outline: str = "", npc: bool = False) -> Stats:
        return statlines.read_stats(typed, shelf, base, outline, npc=npc)

    def library_weapons(self, stats: Stats) -> Iterable[str]:
        return stats.weapons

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

    def vitals(self, actor: Character) -> list[Vital]:
        return sheets.vitals(actor)

    def news(self, old: Character, new: Character, now: int) -> list[str]:
        return sheets.news(new, super().news(old, new, now))

    def build(self, action: ServerAction, name: str) -> Stats:
        return building.build(action, name, action.shelf_for(self.key))

    def roll_menu(self, campaign: CampaignView[Character], actor: Character) -> Menu | None:
        return sheets.roll_menu(actor)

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

    def due(self, campaign: CampaignView[Character]) -> Iterable[tuple[int, str, str]]:
        inside = (each for each in campaign.all(Inmate) if not each.released)
        return [(each.due, each.name, "out of the cubes") for each in inside if each.due is not None]

    def time_passed(self, action: Action[Character], since: int, card: Card) -> None:
        clockwork.time_passed(action, card)

    def time_went_back(self, action: Action[Character]) -> None:
        action.change.save(*cubes.put_back(action.campaign.all(Inmate), action.campaign.now))

    def open_encounter(self, action: Action[Character], newcomers: Sequence[Character], card: Card) -> None:
        encounters.open_encounter(action, newcomers, card)

    def close_encounter(self, action: Action[Character], card: Card) -> None:
        encounters.close_encounter(action, card)

    def stays_on_stage(self, campaign: CampaignView[Character], npc: Character) -> bool:
        return stage.stays(npc, campaign.seats)

    def loose_ends(self, records: WorkingCopy, leaving: Collection[int]) -> Iterable[tuple[Record, Record | None]]:
        return stage.loose_ends(records.all(Character), records.all(Chase), leaving)

    def went_away(self, action: Action[Character], card: Card) -> None:
        if not action.change.passed_the_turn:
            stretches.call_again(action, card)

    def traits(self, actor: Character) -> Iterable[str]:
        return actor.traits

    def score(self, actor: Character, typed: str, shelf: Shelf) -> tuple[str, int]:
        return (trait := actor.trait(typed)), actor.rank(trait)

    def check_call(self, action: Action[Character], actor: Character, attempt: Attempt) -> str:
        return attempts.call_words(action, actor, attempt)

    def roll_call(self, action: Action[Character], actor: Character, attempt: Attempt) -> Card:
        return attempts.called_card(action, actor, attempt)

    def odds(self, query: Query[Character], attempt: Attempt) -> Card:
        return attempts.odds_card(query, attempt)

    async def duel(self, query: Query[Character], asked: Duel[Character]) -> Card:
        return await duel.odds_card(query, asked)

    def duel_words(self, campaign: CampaignView[Character]) -> Mapping[str, Iterable[str]]:
        return duel.words(campaign)

    def next_steps(self, campaign: CampaignView[Character]) -> Iterator[str | Button]:
        foes = [each for each in campaign.actors if not each.seat and not each.hidden and initiative.is_combatant(each)]
        if campaign.winners is not None:
            yield "The fight is decided: a GM taps End fight"
        elif campaign.fight:
            yield "On your turn, choose a target under Attack…"
            yield "Other action has weapons, stance, psi and first aid"
            yield "Your last attack ends your turn, or tap Pass"
            if campaign.is_gm:
                yield "Stop the fight: /combat end"
        elif campaign.is_gm:
            if foes:
                yield "Start a fight with everyone in view"
                yield Button("Start fight", call("combat start"), primary=True)
            yield "Bring on foes: /npc add, /vehicle add"
            yield "Ask for a roll: /gm call"
            yield "Let time pass: /gm clock"
        elif foes and any(seat.in_play for seat in campaign.mine):
            yield "Shoot now, or wait for the GM to start a fight"
            yield Button("Attack", call("combat attack", target=""), primary=True)
        if any(not each.hidden for each in prisoners(campaign)):
            yield "Send prisoners to the cubes: /judge sentence"
        if any(map(healing.needs_a_medipack, campaign.seats)):
            yield "Patch someone up: /combat heal"
        if any(seat.healthy("Psi") >= psi.AT_WILL for seat in campaign.mine):
            yield "Use your powers: /psi attack, /psi use"
        if any(seat.condition.aboard for seat in campaign.mine):
            yield "Drive: /vehicle manoeuvre, /vehicle chase"
        if campaign.mine:
            yield "Try something: Roll…, on /sheet show"


DROKK = DrokkCity()
