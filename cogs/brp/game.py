"""Rules of Law for BRP, as the shared commands see it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from bot.actions.contexts import Action, Query
from bot.actions.view import CampaignView
from bot.cards import Button, Card, Line, Menu
from bot.game import Attempt, Game
from bot.model.ruleset import Vital
from cogs.brp import guide, sheet
from cogs.brp.attempts import check_card, read_check
from rules import clock
from rules.brp import area, armoury, harm, health, plan, rolls, stats, turns, weapons
from rules.brp.character import Character, Timed, require_alive
from rules.brp.house import HouseRules
from rules.brp.pasted.reader import Pasted
from rules.brp.rolls import GRADES, Ladder, Level
from rules.brp.scene import Scene
from rules.brp.stats import CHARACTERISTICS, Stats
from rules.dice.source import Dice
from rules.errors import Refusal, quoted
from rules.library import Shelf
from rules.records import Timer, changed
from rules.statline import Stat, Vocabulary
from rules.wording import percent

_CURRENT = Vocabulary(
    numbers={"HP": ("Hit Points",), "Rounds": ("Ammo", "Loaded")},
    flags={
        "dead": (),
        "alive": (),
        "pinned": (),
        "unpinned": ("free", "not pinned"),
        "hard cover": ("cover", "in cover"),
        "soft cover": (),
        "no cover": ("open", "in the open"),
        "washed": ("clean", "no acid"),
    },
)
_OPPOSITES = {"dead": "alive", "alive": "dead", "pinned": "unpinned", "unpinned": "pinned"}
_SETTABLE = "Set HP 5, dead, alive, pinned, unpinned, hard cover, soft cover, no cover, washed, or a gun’s rounds"


def _adjusted(actor: Character, stat: Stat, shelf: Shelf, scene: Scene) -> Character:
    word = stat.name
    if stat.value == "no":
        word = _OPPOSITES.get(word, "no cover" if word in ("hard cover", "soft cover") else "")
    match word:
        case "HP":
            return health.with_hit_points(actor, stat.number(0, actor.healthy), scene)
        case "dead" | "alive":
            return (
                health.killed(actor)
                if word == "dead"
                else health.with_hit_points(actor, max(actor.hit_points, 1), scene)
            )
        case "pinned":
            return area.pin(actor, "soft" if actor.condition.cover == "soft" else "hard")
        case "unpinned":
            return changed(actor, pinned=False)
        case "hard cover" | "soft cover" | "no cover":
            return changed(actor, cover={"hard cover": "hard", "soft cover": "soft"}.get(word, "none"))
        case "washed":
            return harm.washed(actor)
    if word != "Rounds" and not shelf.get("weapon", word):
        raise Refusal(f"{quoted(stat.name)} is not a current value. {_SETTABLE}. /sheet set changes a sheet.")
    gun = weapons.gun_for(actor, "" if word == "Rounds" else word, shelf)
    return weapons.with_rounds(actor, gun, stat.number(0, gun.magazine))


class RulesOfLaw(Game[Character]):
    key, title = "brp", "Rules of Law for BRP"
    actor, stats_type, house_rules = Character, Stats, HouseRules
    kinds: Mapping[str, Any] = {
        "npc": stats.read_plain,
        "outline": stats.read_plain,
        "weapon": weapons.read_weapon,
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
        return [name for name in held.weapons if not (held.attack(name) or armoury.is_a_class(name))]

    def write_stats(self, held: Stats) -> str:
        return stats.write_stats(held)

    def describe(self, actor: Character, shelf: Shelf, now: int) -> Iterator[Line]:
        return sheet.describe(actor, self.states(actor), shelf)

    def roll_menu(self, campaign: CampaignView[Character], actor: Character) -> Menu:
        return sheet.roll_menu(actor, campaign.shelf)

    def vitals(self, actor: Character) -> list[Vital]:
        return [Vital("HP", actor.hit_points, actor.healthy)]

    def gauges(self, actor: Character) -> Mapping[str, int]:
        return {"HP": actor.hit_points}

    def states(self, actor: Character) -> list[str]:
        if not actor.in_play:
            return ["dead"]
        states = ["pinned"] if actor.condition.pinned else []
        if actor.condition.cover != "none":
            states.append(f"in {actor.condition.cover} cover")
        if clock.timer_for(actor, Timed.ACID):
            states.append("burning with acid")
        return states

    def health(self, actor: Character) -> str:
        return health.health(actor)

    def summary(self, actor: Character) -> str:
        return f"HP {actor.hit_points}/{actor.healthy}"

    def adjust(self, action: Action[Character], actor: Character, typed: str) -> Character:
        if not (entries := _CURRENT.read(typed)):
            raise Refusal(f"That sets nothing. {_SETTABLE}.")
        campaign, was_free = action.campaign, actor.can_act
        for stat in entries:
            actor = _adjusted(actor, stat, campaign.shelf, Scene(campaign.house(HouseRules), campaign.now, action.dice))
        if campaign.fight and turns.is_in(campaign.fight, actor) and actor.can_act and not was_free:
            gun = weapons.in_hand(actor, campaign.shelf)
            action.change.save(turns.enlisted(campaign.fight, actor, gun, campaign.has_turn))
        return actor

    def fire(self, actor: Character, timer: Timer, dice: Dice) -> Character:
        return harm.fall_due(actor, timer, dice)

    def traits(self, actor: Character) -> Iterable[str]:
        return [*actor.stats.skills, "Luck", *CHARACTERISTICS]

    def check_call(self, action: Action[Character], actor: Character, attempt: Attempt) -> str:
        require_alive(actor)
        try:
            return str(read_check(action, actor, attempt).chance)
        except Refusal as refusal:
            raise Refusal(f"{actor.name}: {refusal}") from None

    def roll_call(self, action: Action[Character], actor: Character, attempt: Attempt) -> Card:
        return check_card(action, read_check(action, actor, attempt))

    def odds(self, query: Query[Character], attempt: Attempt) -> Card:
        check = read_check(query, query.character_or_none, attempt)
        ladder, card = Ladder.of(query.campaign.house(HouseRules)), Card(f"Odds: {check.title}")
        chances = ladder.odds(check.chance)
        passing = sum(chance for level, chance in chances.items() if level >= Level.PLAIN)
        secret = "That depends on numbers that only the GM can see."
        card.add(f"Succeeds: {percent(passing)}", check.audience, secret, strong=True)
        for level, chance in chances.items():
            grade = GRADES[ladder.edition][level]
            name = f"Plain {grade}" if grade in ("success", "failure") else grade.title()
            card.add(f"{name}: {percent(chance)}", check.audience)
        return card.add(str(check.chance), check.audience, small=True)

    def next_steps(self, campaign: CampaignView[Character]) -> Iterator[str | Button]:
        return guide.next_steps(campaign)


BRP = RulesOfLaw()
