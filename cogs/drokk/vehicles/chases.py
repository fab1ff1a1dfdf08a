"""/vehicle chase and /vehicle warp."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from bot.actions.contexts import Action, Query
from bot.actions.options import Between
from bot.actions.view import CampaignView
from bot.cards import Board, Button, Card, call
from bot.cog import Cog
from cogs.drokk.cards import add_roll, scene_in, scene_of, verdict_card
from cogs.drokk.game import DROKK
from cogs.drokk.vehicles.garage import VEHICLE, VehicleName, find_vehicle
from cogs.options import Entered, Modifier, Target, Who
from rules.drokk import chases, rolls, vehicles
from rules.drokk.character import Character, require_able
from rules.drokk.chases import Chase
from rules.drokk.rolls import Check
from rules.drokk.stats import MOST_WARP
from rules.errors import Refusal
from rules.records import Record
from rules.wording import counted


def _the_chase(campaign: CampaignView[Character], named: Sequence[Record]) -> object:
    scene = scene_in(campaign)
    rides = {(scene.vehicle_of(each) or each).id for each in named if isinstance(each, Character)}
    runners = {each.id for each in campaign.actors if each.id in rides or each.condition.aboard in rides}
    return [chase.id for chase in campaign.all(Chase) if {chase.pursuer, chase.quarry} & runners]


def _tally(chase: Chase, pursuer: Character, quarry: Character) -> str:
    ours = " (placeholder)" if chase.goal == chases.WINS else ""
    return f"{pursuer.name} {chase.pursuer_wins}, {quarry.name} {chase.quarry_wins}: first to {chase.goal}{ours}"


def _at_the_wheel(action: Action[Character], actor: Character) -> Character:
    """A vehicle stands for its driver, and so does a passenger."""
    scene = scene_of(action)
    if actor.stats.kind == "thing":
        raise Refusal(f"{actor.name} is going nowhere. Chase a character or a vehicle.")
    if not (vehicle := actor if actor.is_object else scene.vehicle_of(actor)):
        return actor
    if not (pilot := vehicles.pilot_of(vehicle, scene)):
        raise Refusal(f"Nobody is driving {vehicle.name}. Put someone at the controls with /vehicle board.")
    return pilot


def _chase_of(action: Action[Character], actor: Character, other: Character | None) -> Chase | None:
    sides = {actor.id, other.id} if other else {actor.id}
    found = [chase for chase in action.campaign.all(Chase) if sides <= {chase.pursuer, chase.quarry}]
    return found[-1] if found else None


def _effort(action: Action[Character], card: Card, runner: Character) -> rolls.Effort:
    require_able(runner, bodily=True)
    vehicle = runner if runner.is_object else scene_of(action).vehicle_of(runner)
    if not vehicle:
        card.add(f"{runner.name} is on foot.")
        return rolls.effort(runner, "Spd")
    action.change.save(vehicle := vehicles.giving_chase(vehicle))
    text = f"{vehicle.name} is at speed {vehicle.condition.speed} of {vehicle.rank('Spd')}."
    card.add(text, action.campaign.ranks_of(vehicle))
    return vehicles.driving(runner, vehicle)


def _warp(query: Query[Character], typed: str) -> tuple[str, int, Character | None]:
    if (rank := rolls.bare_number(typed)) is not None:
        if not 1 <= rank <= MOST_WARP:
            raise Refusal(f"Warp goes from 1 to {MOST_WARP}. Give one of those, or a ship’s name.")
        return f"Warp {rank}", rank, None
    ship = find_vehicle(query.campaign, typed)
    if not query.caller.is_gm and query.campaign.ranks_of(ship) is not None:
        raise Refusal(f"That would give away the Warp of {ship.name}. Give a number, or ask the GM.")
    if not ship.rank("Warp"):
        raise Refusal(f"{ship.name} cannot warp. A GM can use /sheet set character:{ship.name} stats:Warp 2.")
    return ship.name, ship.rank("Warp"), ship


class Chases(Cog):
    game = DROKK

    def boards(self, campaign: CampaignView[Character]) -> Iterable[Board]:
        for chase in campaign.all(Chase):
            pursuer, quarry = campaign.actor(chase.pursuer), campaign.actor(chase.quarry)
            if pursuer and quarry and pursuer.in_play and quarry.in_play and not (pursuer.hidden or quarry.hidden):
                card = Card(f"Chase: {pursuer.name} after {quarry.name}").add(_tally(chase, pursuer, quarry))
                # A player rolls for their own side, whichever that is.
                roller, other = (quarry, pursuer) if quarry.seat and not pursuer.seat else (pursuer, quarry)
                card.offer(Button("Chase", call("vehicle chase", target=other, character=roller)))
                yield Board(f"chase.{chase.id}", card, pinned=False)

    @VEHICLE.command("Start a chase, or roll its next stretch", moment=_the_chase)
    async def chase(
        self,
        action: Action[Character],
        target: Annotated[Target[Character], "Who or what you chase. Left out, the chase that you are in"]
        | None = None,
        wins: Annotated[int, "How many wins settle a new chase", Between(1, 20)] = chases.WINS,
        fleeing: Annotated[bool, "Whether, in a new chase, it is you who flees"] = False,
        stop: Annotated[bool, "Give up the chase"] = False,
        character: Who = None,
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        campaign = action.campaign
        actor, other = action.character, target
        if not stop:
            actor, other = _at_the_wheel(action, actor), other and _at_the_wheel(action, other)
            action.caller.require_control(actor)
        if other and other.id == actor.id:
            raise Refusal(f"{actor.name} would be chasing themselves. Choose another target.")
        chase = _chase_of(action, actor, None if stop else other)
        if chase and stop:
            action.change.remove(chase)
            action.show(Card(f"{actor.name} gives up the chase"))
            return
        if chase:
            other = campaign.actor(chase.quarry if chase.pursuer == actor.id else chase.pursuer)
        if not other or stop:
            raise Refusal(f"{actor.name} is in no chase. Start one with /vehicle chase and a target.")
        if chase and (stuck := [each for each in (actor, other) if chases.is_stranded(each, scene_of(action))]):
            action.change.remove(chase)
            action.show(Card(f"The chase is over: {stuck[0].name} can go no further"))
            return
        if not chase:
            action.change.remove(*campaign.all(Chase)[: 1 - chases.MOST_CHASES])
            first, second = (other, actor) if fleeing else (actor, other)
            chase = Chase(id=action.change.new_id(), pursuer=first.id, quarry=second.id, goal=wins)
        card = Card("")
        check = Check(_effort(action, card, actor).plus(("GM", modifier)), _effort(action, card, other))
        roll = check.roll(action.dice)
        add_roll(campaign, card, roll, actor, other)
        chase = chase.won_by(actor.id if roll.success else other.id)
        pursuer, quarry = (actor, other) if chase.pursuer == actor.id else (other, actor)
        verb = "chases" if pursuer is actor else "flees"
        verdict_card(f"{actor.name} {verb} {other.name}", roll.success, card).add(_tally(chase, pursuer, quarry))
        if chase.is_over:
            action.change.remove(chase)
            caught = chase.pursuer_wins >= chase.goal
            card.add(f"{quarry.name} {'is caught' if caught else 'gets away'}.", strong=True)
        else:
            action.change.save(chase)
            card.offer(action.again())
        action.publish(card)

    @VEHICLE.command("Work out a pursuit in warp")
    async def warp(
        self,
        action: Action[Character],
        pursuer: Annotated[VehicleName, "A ship, or its Warp from 1 to 4"],
        quarry: Annotated[VehicleName, "A ship, or its Warp from 1 to 4"],
        head_start: Annotated[int, "How many turns earlier the quarry left", Between(0, 10_000)] = 1,
    ) -> None:
        (hunter, fast, one), (prey, slow, two) = _warp(action, pursuer), _warp(action, quarry)
        turns = chases.overtakes_in(fast, slow, head_start)
        card = Card(f"{hunter} pursues {prey}: {'overtakes' if turns else 'never catches up'}")
        lead = f"a lead of {counted(slow * head_start, 'square')}"
        card.add(f"Warp {fast} against Warp {slow}, with {lead}", action.campaign.ranks_of(one, two))
        if turns:
            card.add(
                f"Caught in turn {turns:,} of the pursuit, unless it leaves warp.", action.campaign.ranks_of(one, two)
            )
        action.publish(card)
