"""/vehicle: adding vehicles, getting in and out, speed and repair."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from bot.actions.contexts import Action, Query
from bot.actions.options import Between, Find, Secret, TypedSoFar
from bot.actions.view import CampaignView
from bot.cards import GMS, Card, Line
from bot.cog import Cog, Family
from cogs.drokk.cards import add_roll, scene_of, verdict_card
from cogs.drokk.game import DROKK
from cogs.drokk.options import Difficulty
from cogs.general.npc import enter_card, remove_npcs
from cogs.general.subjects import sheet_lines
from cogs.options import Entered, Modifier, NewName, Someone, StatLine, Targets, Who, WhoAll, from_library, in_campaign
from rules import limits, names
from rules.drokk import rolls, statlines, vehicles
from rules.drokk.character import Character, require_able
from rules.drokk.chases import Chase
from rules.errors import Refusal
from rules.names import who
from rules.records import Record, changed


def _the_ride(campaign: CampaignView[Character], named: Sequence[Record]) -> object:
    """A crash is that of those aboard at the time, and a chase's buttons are that chase's."""
    keys = {record.id for record in named}
    aboard = [actor for actor in campaign.actors if actor.condition.aboard in keys]
    keys |= {actor.id for actor in aboard}
    keys |= {actor.condition.aboard for actor in campaign.present(keys) if actor.condition.aboard}
    drivers = {actor.condition.driver for actor in campaign.present(keys)}
    chases = [chase.id for chase in campaign.all(Chase) if {chase.pursuer, chase.quarry} & (keys | drivers)]
    return [(actor.id, actor.condition.aboard) for actor in aboard], chases


VEHICLE = Family("vehicle", "Drokk City: vehicles, chases and crashes", _the_ride)


def known_vehicles(campaign: CampaignView[Character]) -> list[Character]:
    return [actor for actor in campaign.known if actor.stats.kind == "vehicle"]


def _names(campaign: CampaignView[Character], _: TypedSoFar) -> Iterable[str]:
    return (vehicle.name for vehicle in known_vehicles(campaign))


def _machines(campaign: CampaignView[Character], _: TypedSoFar) -> Iterable[str]:
    return (actor.name for actor in campaign.known if actor.is_object or actor.stats.kind == "robot")


def find_vehicle(campaign: CampaignView[Character], name: str) -> Character:
    return campaign.find(name, known_vehicles(campaign), "vehicle", "A GM adds one with /vehicle add.")


def _find_vehicles(campaign: CampaignView[Character], typed: str) -> list[Character]:
    known = known_vehicles(campaign)
    return campaign.lookup(Character, typed, lambda: names.find_all(typed, known, "vehicle", "See /vehicle list."))


VehicleName = Annotated[str, "Which vehicle", in_campaign(_names, DROKK)]
Vehicle = Annotated[Character, "Which vehicle", Find(find_vehicle), in_campaign(_names, DROKK)]
Vehicles = Annotated[Sequence[Character], "One, or a list", Find(_find_vehicles), in_campaign(_names, DROKK, many=True)]
OwnVehicle = Annotated[Vehicle, "If not the one that you are in"]
Speed = Annotated[int, "Its Spd rank now", Between(0, 99)]


def own_vehicle(action: Action[Character]) -> Character:
    """The one that the acting character is in."""

    def search() -> list[Character]:
        actor = action.character
        if not (vehicle := actor if actor.stats.kind == "vehicle" else scene_of(action).vehicle_of(actor)):
            raise Refusal(f"{actor.name} is in no vehicle. Get in with /vehicle board.")
        return [vehicle]

    return action.campaign.lookup(Character, "their vehicle", search)[0]


def occupants(campaign: CampaignView[Character], vehicle: Character) -> list[Character]:
    return [actor for actor in campaign.actors if actor.condition.aboard == vehicle.id]


def require_driver(action: Action[Character], vehicle: Character) -> None:
    """A player steers only what their character drives."""
    driver = scene_of(action).driver_of(vehicle)
    if not action.caller.is_gm:
        if not driver or driver.owner != action.caller.user:
            raise Refusal(f"Only its driver or a GM can steer {vehicle.name}. Take the controls with /vehicle board.")
        require_able(driver, bodily=True)


def _crew(campaign: CampaignView[Character], vehicle: Character) -> str:
    aboard = [actor for actor in occupants(campaign, vehicle) if not actor.hidden]
    return ", ".join(actor.name + " (driving)" * (actor.id == vehicle.condition.driver) for actor in aboard)


def _step_out(action: Action[Character], rider: Character) -> Character:
    if old := scene_of(action).vehicle_of(rider):
        action.change.save(vehicles.vacated(old, rider))
    return changed(rider, aboard=None)


def _board(action: Action[Character], rider: Character, vehicle: Character, drives: bool | None) -> None:
    if rider.seat:
        action.change.reveal(vehicle)
    rider, vehicle = _step_out(action, action.campaign.fresh(rider)), action.campaign.fresh(vehicle)
    driver = scene_of(action).driver_of(vehicle)
    driver = driver if driver and driver.in_play else None
    if drives and driver and not action.caller.is_gm and driver.owner != action.caller.user:
        way_out = "They hand over with /vehicle board driver:False" if driver.seat else "Deal with them first"
        raise Refusal(f"Someone else is driving {vehicle.name}. {way_out}, or ask the GM.")
    action.change.save(*vehicles.board(rider, vehicle, drives=not driver if drives is None else drives))


class Garage(Cog):
    game = DROKK

    @VEHICLE.command("Add a vehicle or a spacecraft", gm=True, conspicuous=True)
    async def add(
        self,
        action: Action[Character],
        name: Annotated[NewName, "Its name. One from the library brings its stats", from_library("vehicle")],
        model: Annotated[str, "A library vehicle to start from", from_library("vehicle")] = "",
        stats: Annotated[Secret[StatLine], "A stat line, such as Spd 12, BA 3, Mass 9"] = "",
        driver: Annotated[Targets[Character], "Who drives it. Name several for one vehicle each"] = (),
        count: Annotated[int, "How many", Between(1, limits.ACTORS)] = 1,
        hidden: Annotated[bool, "Keep it from the players until /npc reveal"] = False,
    ) -> None:
        name, drivers = names.clean_name(name), driver
        entry = (
            action.campaign.shelf.find("vehicle", model or name)
            if model or not stats
            else action.campaign.shelf.get("vehicle", name)
        )
        read = statlines.read_vehicle(stats, statlines.read_vehicle(entry.stats) if entry else None)
        called = action.change.free_names(name, max(count, len(drivers)), hidden=hidden)
        added = [Character(id=action.change.new_id(), called=each, stats=read, hidden=hidden) for each in called]
        action.change.admit(*added)
        for rider, vehicle in zip(drivers, added, strict=False):
            _board(action, rider, vehicle, drives=True)
        card = enter_card(action.campaign, added, entry)
        for rider, vehicle in zip(drivers, added, strict=False):
            card.add(f"{rider.name} drives {vehicle.name}.")
        action.show(card)

    @VEHICLE.command("Get into a vehicle")
    async def board(
        self,
        action: Action[Character],
        vehicle: Vehicle,
        driver: Annotated[bool, "Whether you drive. Left out, you do if nobody else does"] | None = None,
        character: Annotated[WhoAll, "Who gets in: one, or several such as Perp 1-3"] = None,
    ) -> None:
        ride, riders = vehicle, action.characters
        if ride.condition.dead:
            vehicles.require_roadworthy(ride)
        for at, rider in enumerate(riders):
            if not action.caller.is_gm:
                require_able(rider, bodily=True)
            _board(action, rider, ride, False if (at and driver) or not rider.in_play else driver)
        action.show(
            Card(f"Into {ride.name}: {who(riders)}").add(
                f"Aboard: {_crew(action.campaign, action.campaign.fresh(ride))}"
            )
        )

    @VEHICLE.command("Get out of a vehicle")
    async def leave(self, action: Action[Character], character: WhoAll = None) -> None:
        riders = action.characters
        for rider in riders:
            if not scene_of(action).vehicle_of(rider):
                raise Refusal(f"{rider.name} is in no vehicle. Get in with /vehicle board.")
            action.change.save(_step_out(action, rider))
        action.show(Card(f"On foot: {who(riders)}"))

    @VEHICLE.command("Set how fast a vehicle is going")
    async def speed(self, action: Action[Character], vehicle: Vehicle, speed: Speed) -> None:
        ride = vehicle
        require_driver(action, ride)
        action.change.save(vehicles.at_speed(ride, speed))
        action.show(Card(f"{ride.name} {f'is at speed {speed}' if speed else 'stops'}"))

    @VEHICLE.command("Mend a vehicle, a robot or a thing")
    async def repair(
        self,
        action: Action[Character],
        vehicle: Annotated[Someone[Character], "What is mended", in_campaign(_machines, DROKK)],
        fix: Annotated[Literal["full", "patch"], "A patch only gets it moving"] = "full",
        difficulty: Annotated[Difficulty, "An Aggro roll. A GM may leave it out, for no roll"] = "",
        character: Who = None,
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        machine = vehicle
        mended = vehicles.repaired(machine, full=fix == "full")
        if character or not action.caller.is_gm:
            require_able(action.character, bodily=True)
        roll = (
            rolls.aggro(difficulty, ("GM", modifier)).roll(action.dice)
            if difficulty or not action.caller.is_gm
            else None
        )
        success = roll.success if roll else True
        card = verdict_card(f"{'Repairing' if fix == 'full' else 'Patching'} {machine.name}", success)
        if roll:
            add_roll(action, card, roll)
        action.change.save(mended if success else machine)
        action.publish(card)

    @VEHICLE.command("Show a vehicle, and who is aboard")
    async def show(self, action: Action[Character], vehicle: OwnVehicle | None = None) -> None:
        ride = vehicle or own_vehicle(action)
        card = Card(ride.name, lines=sheet_lines(action.campaign, ride))
        card.add(f"Speed now: {ride.condition.speed}", action.campaign.ranks_of(ride))
        unseen = [actor for actor in occupants(action.campaign, ride) if actor.hidden]
        card.add(f"Aboard: {_crew(action.campaign, ride) or 'nobody'}")
        action.tell(card.add(f"Hidden aboard: {who(unseen)}" * bool(unseen), GMS))

    @VEHICLE.command("List the vehicles")
    async def list(self, query: Query[Character]) -> None:
        card = Card("Vehicles")
        for ride in known_vehicles(query.campaign):
            crew = _crew(query.campaign, ride)
            card.lines.append(query.campaign.status(ride, after=f". Aboard: {crew}" if crew else ""))
        card.lines = card.lines or [Line("None yet. A GM adds them with /vehicle add.")]
        query.tell(card)

    @VEHICLE.command("Remove vehicles from the campaign", gm=True)
    async def remove(
        self,
        action: Action[Character],
        vehicle: Vehicles,
    ) -> None:
        action.change.save(
            *(changed(rider, aboard=None) for ride in vehicle for rider in occupants(action.campaign, ride))
        )
        action.show(remove_npcs(action, vehicle))
