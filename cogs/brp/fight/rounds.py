"""/gunfight: starting one, statements of intent, and passing the turn."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from bot.actions.contexts import Action, Query
from bot.actions.options import Between
from bot.actions.view import CampaignView
from bot.cards import Board, Card
from bot.cog import Cog
from bot.model.heavy import paced
from bot.model.waits import Wait
from cogs.brp import aftermath
from cogs.brp.check import awake
from cogs.brp.doors import family, is_melee
from cogs.brp.fight import countdown
from cogs.brp.fight.board import board, call_next, waits
from cogs.brp.fight.cards import flag_if_not_carried
from cogs.brp.fight.countdown import GUNFIGHT
from cogs.brp.fight.options import BurstMode, FireMode, Gun, Rounds
from cogs.brp.game import BRP
from cogs.general.audiences import in_view
from cogs.general.fights import final_statuses, newcomers, pass_turn, require_fight, require_no_fight, withdraw
from cogs.options import Entered, Overrule, Targets, WhoAll
from rules import fight, limits
from rules.brp import intent, turns, weapons
from rules.brp.character import Aid, Character, Intent
from rules.brp.turns import Melee
from rules.brp.weapons import Weapon
from rules.errors import Refusal
from rules.fight import Fight
from rules.names import who


def _add_turns(campaign: CampaignView[Character], card: Card, actor: Character, gun: Weapon | None) -> None:
    slots = fight.pending(campaign.fight, actor.id) if campaign.fight else intent.slots(actor, gun)
    ranks = ", ".join(f"{slot.what} at {slot.rank}" for slot in slots) or "none left in this round"
    card.add(f"DEX ranks: {ranks}", campaign.ranks_of(actor), small=True)
    if gun:
        flag_if_not_carried(campaign, card, actor, gun)
    if gun and actor.condition.intent.fire != "none" and not weapons.loaded(actor, gun):
        card.add(f"The {gun.name} is empty: /gunfight reload takes the place of a shot.", campaign.ranks_of(actor))


def declaration(action: Action[Character], actor: Character, plan: Intent, gun: Weapon | None) -> Card:
    card = Card(f"{actor.name} declares {intent.worded(plan, gun)}")
    _add_turns(action.campaign, card, countdown.declare(action, actor, plan, gun), gun)
    return card


def passed(action: Action[Character], door: str = GUNFIGHT.name) -> Card:
    """Ends the current turn, which may be a move."""
    up, slot = action.campaign.up, require_fight(action.campaign, door).current
    card = Card("")
    if up:
        action.change.save(turns.after_turn(up, slot))
        card.title = f"{up.name} {'moves' if slot and slot.what == intent.MOVE else 'passes'}"
    pass_turn(action, door)
    return card


def _declaring(action: Action[Character], targets: Sequence[Character], *, named: bool) -> list[Character]:
    """A GM or a delegate who names nobody, as by clicking a button, is asked."""
    ongoing, caller = action.campaign.fight, action.caller
    if named or not ongoing:
        return awake(action, targets)
    members = action.campaign.present(ongoing.members)
    able = [actor for actor in members if actor.in_play and (caller.is_gm or actor.is_played_by(caller.user))]
    if action.character_or_none and all(actor.delegate != caller.user for actor in able):
        return awake(action, targets)
    if len(able) == 1 and not caller.is_gm:
        return able
    able.sort(key=lambda actor: actor.seat)
    return action.ask.pick("who", Card("Who declares this?"), able, most=limits.ACTORS) or awake(action, targets)


def begin(action: Action[Character], targets: Sequence[Character], *, melee: bool) -> None:
    campaign = action.campaign
    require_no_fight(campaign, family(campaign))
    named = targets or [each for each in campaign.actors if not each.hidden]
    if not (members := [turns.armed(actor, campaign.shelf, for_melee=melee) for actor in named if actor.in_play]):
        raise Refusal("There is nobody to fight. Add someone with /npc add or /sheet create.")
    action.change.save(*members, *([Melee()] if melee else []))
    countdown.new_round(action, Fight(tuple(actor.id for actor in members)))
    action.show(Card(f"The {family(campaign)} begins"))


def bring_in(action: Action[Character], targets: Sequence[Character], door: str) -> None:
    campaign = action.campaign
    joining = newcomers(campaign, awake(action, targets), door)
    for actor in joining:
        action.change.save(actor := turns.armed(actor, campaign.shelf, for_melee=is_melee(campaign)))
        countdown.enlist(action, actor)
    action.show(Card(f"Into the {family(campaign)}: {who(joining)}"))


def take_out(action: Action[Character], targets: Sequence[Character], door: str) -> None:
    leaving = withdraw(action, targets, door)
    action.show(Card(f"Out of the {family(action.campaign)}: {who(leaving)}"))


def move_on(action: Action[Character], door: str) -> None:
    card = passed(action, door)
    if not require_fight(action.campaign, door).current:
        countdown.end_round(action, card)
    action.show(card)


def show(query: Query[Character], door: str) -> None:
    query.tell(board(query.campaign, require_fight(query.campaign, door)).card)


def finish(action: Action[Character], door: str) -> None:
    card = Card(f"The {family(action.campaign)} is over")
    card.lines += final_statuses(action, aftermath.stand_down(action, door))
    action.show(aftermath.with_first_aid(action.campaign, card, action.campaign.actors))


class GunfightRounds(Cog):
    game = BRP

    def boards(self, campaign: CampaignView[Character]) -> Iterable[Board]:
        return [board(campaign, campaign.fight)] if campaign.fight else []

    def waits(self, campaign: CampaignView[Character]) -> Iterable[Wait]:
        return waits(campaign)

    def call_turn(self, action: Action[Character], card: Card) -> None:
        call_next(action, card, require_fight(action.campaign, GUNFIGHT.name))

    @GUNFIGHT.command("Start a gunfight, and ask for statements of intent", gm=True, conspicuous=True)
    async def start(
        self,
        action: Action[Character],
        targets: Annotated[Targets[Character], "Who is in it, if not everyone in view"] = (),
    ) -> None:
        begin(action, targets, melee=False)

    @GUNFIGHT.command("Bring more into the gunfight", gm=True)
    async def add(self, action: Action[Character], targets: Targets[Character]) -> None:
        bring_in(action, targets, GUNFIGHT.name)

    @GUNFIGHT.command("Take some out of the gunfight", gm=True, conspicuous=True)
    async def remove(self, action: Action[Character], targets: Targets[Character]) -> None:
        take_out(action, targets, GUNFIGHT.name)

    @GUNFIGHT.command("State your intent for this round")
    async def declare(
        self,
        action: Action[Character],
        weapon: Gun = "",
        fire: FireMode | None = None,
        burst: BurstMode = "single",
        rounds: Rounds = 0,
        moves: Annotated[int, "Quarters of your Move. Each takes a snap shot’s place", Between(0, 2)] = 0,
        aim: Annotated[int, "DEX ranks spent aiming: 5, 10, 15", Between(0, 100)] = 0,
        stance: Annotated[bool, "In a proper firing stance"] = False,
        braced: Annotated[bool, "Steadied on a wall or a bipod"] = False,
        sights: Annotated[bool, "Using sighting equipment"] = False,
        character: WhoAll = None,
        targets: Annotated[Targets[Character], "GM: several who declare the same, such as Bandit 1-4"] = (),
        overrule: Overrule = False,
    ) -> None:
        campaign = action.campaign
        if campaign.fight and not campaign.fight.current:
            raise Refusal("This round’s countdown is over. Declare once a GM has used /gunfight next.")
        chosen: dict[Aid, bool] = {"stance": stance, "bracing": braced, "sights": sights}
        aids = tuple(aid for aid, used in chosen.items() if used)
        actors, card = _declaring(action, targets, named=bool(targets or character)), Card("")
        seen = in_view(actors)
        async for actor in paced(actors):
            if weapon or fire not in (None, "none") or (not fire and weapons.in_hand(actor, campaign.shelf)):
                gun: Weapon | None = weapons.gun_for(actor, weapon, campaign.shelf)
            else:
                gun = weapons.in_hand(actor, campaign.shelf)
            mode = fire or ("controlled" if gun else "none")
            plan = Intent(gun.name if gun else None, mode, burst, rounds, moves, aim, aids, overrule)
            if seen == [actor]:
                card.title = f"{actor.name} declares {intent.worded(plan, gun)}"
            else:
                card.add(f"{actor.name}: {intent.worded(plan, gun)}")
            _add_turns(campaign, card, countdown.declare(action, actor, plan, gun), gun)
        card.title = card.title or f"Statements of intent: {who(actors)}"
        action.show(card)

    @GUNFIGHT.command("Begin the countdown, or pass on to the next rank")
    async def next(self, action: Action[Character], dice: Entered = "") -> None:
        move_on(action, GUNFIGHT.name)

    @GUNFIGHT.command("Show the countdown", redraw=True)
    async def status(self, query: Query[Character]) -> None:
        show(query, GUNFIGHT.name)

    @GUNFIGHT.command("End the gunfight", gm=True)
    async def end(self, action: Action[Character]) -> None:
        finish(action, GUNFIGHT.name)
