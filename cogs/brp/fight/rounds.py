"""/gunfight: starting one, statements of intent, and passing the turn."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from bot.actions.contexts import Action, Query
from bot.actions.options import Between
from bot.actions.view import CampaignView
from bot.cards import Board, Card
from bot.cog import Cog
from cogs.brp.check import living
from cogs.brp.fight import countdown
from cogs.brp.fight.countdown import GUNFIGHT
from cogs.brp.fight.options import BurstMode, FireMode, Gun, Rounds
from cogs.brp.game import BRP
from cogs.general.fights import end_fight, newcomers, pass_turn, require_fight, require_no_fight, withdraw
from cogs.options import Entered, Overrule, Targets, WhoAll
from rules import fight, limits
from rules.brp import harm, intent, weapons
from rules.brp.character import Aid, Character, Intent
from rules.brp.intent import STATEMENTS
from rules.errors import Refusal
from rules.fight import Fight
from rules.names import who


def _new_round(action: Action[Character], ongoing: Fight) -> None:
    present = action.campaign.present(ongoing.members)
    slots = [slot for actor in present for slot in intent.slots(actor, weapons.in_hand(actor, action.campaign.shelf))]
    action.change.save(fight.new_round(ongoing, [STATEMENTS, *slots]))


def _add_intent(action: Action[Character], card: Card, actor: Character, *, named: bool) -> None:
    gun = weapons.in_hand(actor, action.campaign.shelf)
    card.add(f"{actor.name}: {intent.worded(actor.condition.intent, gun)}" * named)
    slots = fight.pending(action.campaign.fight, actor.id) if action.campaign.fight else intent.slots(actor, gun)
    ranks = ", ".join(f"{slot.what} at {slot.rank}" for slot in slots) or "none left in this round"
    card.add(f"DEX ranks: {ranks}", action.campaign.ranks_of(actor))
    if gun and actor.condition.intent.fire != "none" and not weapons.loaded(actor, gun):
        card.add(
            f"The {gun.name} is empty: /gunfight reload takes the place of a shot.", action.campaign.ranks_of(actor)
        )


def _declaring(action: Action[Character], targets: Sequence[Character], character: object) -> list[Character]:
    """A GM who names nobody, as by clicking a button, is asked."""
    if targets or character or not action.caller.is_gm or not action.campaign.fight or action.character_or_none:
        return living(action, targets)
    able = [
        actor for actor in action.campaign.present(action.campaign.fight.members) if actor.in_play and not actor.hidden
    ]
    able.sort(key=lambda actor: actor.seat)
    return action.ask.pick("who", Card("Who declares this?"), able, most=limits.ACTORS) or living(action, targets)


class GunfightRounds(Cog):
    game = BRP

    def boards(self, campaign: CampaignView[Character]) -> Iterable[Board]:
        return [countdown.board(campaign, campaign.fight)] if campaign.fight else []

    def call_turn(self, action: Action[Character], card: Card) -> None:
        campaign = action.campaign
        ongoing = require_fight(campaign, GUNFIGHT.name)
        if card.title:
            countdown.add_turn(action, card, "Next: ")
            return
        card.title = f"Round {ongoing.round}: {countdown.whose_turn(campaign)}"
        if ongoing.current == STATEMENTS:
            card.add("Everyone uses controlled fire, unless they declare otherwise: click, or use /gunfight declare.")
            card.add("Then the GM begins the countdown.")
            card.pings = [actor.owner for actor in campaign.present(ongoing.members) if actor.owner and actor.in_play]
        countdown.add_turn(action, card)

    @GUNFIGHT.command("Start a gunfight, and ask for statements of intent", gm=True, conspicuous=True)
    async def start(
        self,
        action: Action[Character],
        targets: Annotated[Targets[Character], "Who is in it, if not everyone in view"] = (),
    ) -> None:
        require_no_fight(action.campaign, GUNFIGHT.name)
        named = targets or [each for each in action.campaign.actors if not each.hidden]
        if not (members := tuple(actor.id for actor in named if actor.in_play)):
            raise Refusal("There is nobody to fight. Add someone with /npc add or /sheet create.")
        _new_round(action, Fight(members))
        action.show(Card(""))

    @GUNFIGHT.command("Bring more into the gunfight", gm=True)
    async def add(self, action: Action[Character], targets: Targets[Character]) -> None:
        joining = newcomers(action.campaign, living(action, targets), GUNFIGHT.name)
        for actor in joining:
            countdown.enlist(action, actor, weapons.in_hand(actor, action.campaign.shelf))
        action.show(Card(f"Into the gunfight: {who(joining)}"))

    @GUNFIGHT.command("Take some out of the gunfight", gm=True)
    async def remove(self, action: Action[Character], targets: Targets[Character]) -> None:
        action.show(Card(f"Out of the gunfight: {who(withdraw(action, targets, GUNFIGHT.name))}"))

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
        if action.campaign.fight and not action.campaign.fight.current:
            raise Refusal("This round’s countdown is over. Declare once a GM has used /gunfight next.")
        chosen: dict[Aid, bool] = {"stance": stance, "bracing": braced, "sights": sights}
        aids = tuple(aid for aid, used in chosen.items() if used)
        actors, card = _declaring(action, targets, character), Card("")
        for actor in actors:
            armed = weapon or fire not in (None, "none")
            gun = (
                weapons.gun_for(actor, weapon, action.campaign.shelf)
                if armed
                else weapons.in_hand(actor, action.campaign.shelf)
            )
            mode = fire or ("controlled" if gun else "none")
            plan = Intent(
                gun.name if gun else None,
                mode,
                burst,
                rounds,
                moves,
                aim,
                aids,
                overrule,
            )
            _add_intent(action, card, countdown.declare(action, actor, plan, gun), named=len(actors) > 1)
            card.title = f"{actor.name} declares {intent.worded(plan, gun)}"
        if len(actors) > 1:
            card.title = f"Statements of intent: {who(actors)}"
        action.show(card)

    @GUNFIGHT.command("Begin the countdown, or pass on to the next rank")
    async def next(self, action: Action[Character], dice: Entered = "") -> None:
        campaign, card = action.campaign, Card("")
        pass_turn(action, GUNFIGHT.name)
        if not (ongoing := require_fight(campaign, GUNFIGHT.name)).current:
            action.change.pass_time(harm.ROUND_SECONDS, card)
            action.change.save(*map(intent.rested, campaign.present(ongoing.members)))
            _new_round(action, ongoing)
        action.show(card)

    @GUNFIGHT.command("Show the countdown", redraw=True)
    async def status(self, query: Query[Character]) -> None:
        query.tell(countdown.board(query.campaign, require_fight(query.campaign, GUNFIGHT.name)).card)

    @GUNFIGHT.command("End the gunfight", gm=True)
    async def end(self, action: Action[Character]) -> None:
        members = end_fight(action, GUNFIGHT.name)
        card = Card("The gunfight is over", lines=[action.campaign.status(actor) for actor in members])
        # The lines above say where everyone stands.
        action.change.report(Card(""))
        if any(actor.timers and not actor.hidden for actor in action.campaign.actors):
            card.add("Acid still burns. Wash it off with /gunfight heal, or let it run with /gm clock.")
        action.show(card)
