"""/vehicle: adding vehicles, getting in and out, speed and repair."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from discord.app_commands import Range

from bot.actions.view import Table
from bot.cards import GMS, Card, Line
from bot.cog import Cog, Family
from bot.request import Interaction
from cogs.drokk.cards import Play, add_roll, publish, scene_of, verdict_card
from cogs.drokk.game import DROKK
from cogs.drokk.options import Difficulty, acting
from cogs.general.npc import enter_card, remove_npcs
from cogs.general.subjects import sheet_lines
from cogs.options import Entered, Modifier, NewName, StatLine, Targets, Who, at_table, from_library
from rules import limits, names
from rules.drokk import rolls, statlines, vehicles
from rules.drokk.character import Character, require_able
from rules.errors import Refusal
from rules.names import who
from rules.records import changed

VEHICLE = Family("vehicle", "Drokk City: vehicles, chases and crashes")


def known_vehicles(table: Table[Character]) -> list[Character]:
    return [actor for actor in table.known if actor.stats.kind == "vehicle"]


def _names(table: Table[Character], _: Any) -> Iterable[str]:
    return (vehicle.name for vehicle in known_vehicles(table))


def _machines(table: Table[Character], _: Any) -> Iterable[str]:
    return (actor.name for actor in table.known if actor.is_object or actor.stats.kind == "robot")


Vehicle = Annotated[str, "Which vehicle", at_table(_names, DROKK)]
OwnVehicle = Annotated[Vehicle, "If not the one that you are in"]
Speed = Annotated[int, "Its Spd rank now", Range[int, 0, 99]]


def find_vehicle(turn: Play, name: str) -> Character:
    """The one named, or the one that the acting character is in."""
    if name:
        return turn.find(names.find(name, known_vehicles(turn), "vehicle", "A GM adds one with /vehicle add.").name)
    actor = turn.character
    if not (vehicle := actor if actor.stats.kind == "vehicle" else scene_of(turn).vehicle_of(actor)):
        raise Refusal(f"{actor.name} is in no vehicle. Get in with /vehicle board.")
    return turn.find(vehicle.name)


def occupants(turn: Play, vehicle: Character) -> list[Character]:
    return [actor for actor in turn.actors if actor.condition.aboard == vehicle.id]


def require_driver(turn: Play, vehicle: Character) -> None:
    """A player steers only what their character drives."""
    driver = scene_of(turn).driver_of(vehicle)
    if not turn.is_gm:
        if not driver or driver.owner != turn.user:
            raise Refusal(f"Only its driver or a GM can steer {vehicle.name}. Take the controls with /vehicle board.")
        require_able(driver, bodily=True)


def _crew(turn: Play, vehicle: Character) -> str:
    aboard = [actor for actor in occupants(turn, vehicle) if not actor.hidden]
    return ", ".join(actor.name + " (driving)" * (actor.id == vehicle.condition.driver) for actor in aboard)


def _step_out(turn: Play, rider: Character) -> Character:
    if old := scene_of(turn).vehicle_of(rider):
        turn.save(vehicles.vacated(old, rider))
    return changed(rider, aboard=None)


def _board(turn: Play, rider: Character, vehicle: Character, drives: bool | None) -> None:
    if rider.seat:
        turn.reveal(vehicle)
    rider, vehicle = _step_out(turn, turn.fresh(rider)), turn.fresh(vehicle)
    driver = scene_of(turn).driver_of(vehicle)
    driver = driver if driver and driver.in_play else None
    if drives and driver and not turn.is_gm and driver.owner != turn.user:
        way_out = "They hand over with /vehicle board driver:False" if driver.seat else "Deal with them first"
        raise Refusal(f"Someone else is driving {vehicle.name}. {way_out}, or ask the GM.")
    turn.save(*vehicles.board(rider, vehicle, drives=not driver if drives is None else drives))


class Garage(Cog):
    game = DROKK

    @VEHICLE.command("GM: add a vehicle or a spacecraft")
    async def add(
        self,
        interaction: Interaction,
        name: Annotated[NewName, "Its name. One from the library brings its stats", from_library("vehicle")],
        model: Annotated[str, "A library vehicle to start from", from_library("vehicle")] = "",
        stats: Annotated[StatLine, "A stat line, such as Spd 12, BA 3, Mass 9"] = "",
        driver: Annotated[Targets, "Who drives it. Name several for one vehicle each"] = "",
        count: Annotated[int, "How many", Range[int, 1, limits.ACTORS]] = 1,
        hidden: Annotated[bool, "Keep it from the players until /npc reveal"] = False,
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("add vehicles")
            name, drivers = names.clean_name(name), turn.find_all(driver) if driver else []
            entry = turn.shelf.find("vehicle", model or name) if model or not stats else turn.shelf.get("vehicle", name)
            read = statlines.read_vehicle(stats, statlines.read_vehicle(entry.stats) if entry else None)
            called = names.numbered(name, max(count, len(drivers)), (actor.name for actor in turn.actors))
            added = [Character(id=turn.new_id(), name=each, stats=read, hidden=hidden) for each in called]
            turn.admit(*added)
            turn.typed_secret = bool(stats)
            for rider, vehicle in zip(drivers, added, strict=False):
                _board(turn, rider, vehicle, drives=True)
            card = enter_card(turn, added, entry)
            for rider, vehicle in zip(drivers, added, strict=False):
                card.add(f"{rider.name} drives {vehicle.name}.")
            (turn.tell if hidden else turn.show)(card)

    @VEHICLE.command("Get into a vehicle")
    async def board(
        self,
        interaction: Interaction,
        vehicle: Vehicle,
        driver: Annotated[bool, "Whether you drive. Left out, you do if nobody else does"] | None = None,
        character: Annotated[Who, "Who gets in: one, or several such as Perp 1-3"] = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            ride, riders = find_vehicle(turn, vehicle), acting(turn, character)
            if ride.condition.dead:
                vehicles.require_roadworthy(ride)
            for at, rider in enumerate(riders):
                if not turn.is_gm:
                    require_able(rider, bodily=True)
                _board(turn, rider, ride, False if (at and driver) or not rider.in_play else driver)
            turn.show(Card(f"Into {ride.name}: {who(riders)}").add(f"Aboard: {_crew(turn, turn.fresh(ride))}"))

    @VEHICLE.command("Get out of a vehicle")
    async def leave(self, interaction: Interaction, character: Who = "") -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            riders = acting(turn, character)
            for rider in riders:
                if not scene_of(turn).vehicle_of(rider):
                    raise Refusal(f"{rider.name} is in no vehicle. Get in with /vehicle board.")
                turn.save(_step_out(turn, rider))
            turn.show(Card(f"On foot: {who(riders)}"))

    @VEHICLE.command("Set how fast a vehicle is going")
    async def speed(self, interaction: Interaction, vehicle: Vehicle, speed: Speed) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            ride = find_vehicle(turn, vehicle)
            require_driver(turn, ride)
            turn.save(vehicles.at_speed(ride, speed))
            turn.show(Card(f"{ride.name} {f'is at speed {speed}' if speed else 'stops'}"))

    @VEHICLE.command("Mend a vehicle, a robot or a thing")
    async def repair(
        self,
        interaction: Interaction,
        vehicle: Annotated[str, "What is mended", at_table(_machines, DROKK)],
        fix: Annotated[Literal["full", "patch"], "A patch only gets it moving"] = "full",
        difficulty: Annotated[Difficulty, "An Aggro roll. A GM may leave it out, for no roll"] = "",
        character: Who = "",
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            machine = turn.find(vehicle)
            mended = vehicles.repaired(machine, full=fix == "full")
            if character or not turn.is_gm:
                require_able(turn.character, bodily=True)
            roll = rolls.aggro(difficulty, ("GM", modifier)).roll(turn.dice) if difficulty or not turn.is_gm else None
            success = roll.success if roll else True
            card = verdict_card(f"{'Repairing' if fix == 'full' else 'Patching'} {machine.name}", success)
            if roll:
                add_roll(turn, card, roll)
            turn.save(mended if success else machine)
            publish(turn, card)

    @VEHICLE.command("Show a vehicle, and who is aboard")
    async def show(self, interaction: Interaction, vehicle: OwnVehicle = "") -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            ride = find_vehicle(turn, vehicle)
            card = Card(ride.name, lines=sheet_lines(DROKK, ride, turn, turn))
            card.add(f"Speed now: {ride.condition.speed}", turn.ranks_of(ride))
            unseen = [actor for actor in occupants(turn, ride) if actor.hidden]
            card.add(f"Aboard: {_crew(turn, ride) or 'nobody'}")
            turn.tell(card.add(f"Hidden aboard: {who(unseen)}" * bool(unseen), GMS))

    @VEHICLE.command("List the vehicles")
    async def list(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            card = Card("Vehicles")
            for ride in known_vehicles(turn):
                crew = _crew(turn, ride)
                card.lines.append(turn.status(ride, after=f". Aboard: {crew}" if crew else ""))
            card.lines = card.lines or [Line("None yet. A GM adds them with /vehicle add.")]
            turn.tell(card)

    @VEHICLE.command("GM: remove vehicles from the campaign")
    async def remove(
        self, interaction: Interaction, vehicle: Annotated[str, "One, or a list", at_table(_names, DROKK, many=True)]
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("remove vehicles")
            gone = names.find_all(vehicle, known_vehicles(turn), "vehicle", "See /vehicle list.")
            turn.save(*(changed(rider, aboard=None) for ride in gone for rider in occupants(turn, ride)))
            turn.show(remove_npcs(turn, gone))
