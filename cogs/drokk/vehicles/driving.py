"""/vehicle: manoeuvres, losing control, crashing and ramming."""

from typing import Annotated

from discord.app_commands import Range

from bot.actions.prompts import CANCEL
from bot.cards import GMS, Button, Card, call
from bot.cog import Cog
from bot.request import Interaction
from cogs.drokk.cards import Play, add_about, add_hit, add_roll, publish, scene_of, verdict_card
from cogs.drokk.game import DROKK
from cogs.drokk.options import Difficulty, Unaware
from cogs.drokk.vehicles.garage import VEHICLE, OwnVehicle, Speed, Vehicle, find_vehicle, occupants, require_driver
from cogs.options import Entered, Modifier, Target, Who
from rules import names
from rules.drokk import attacks, crashes, rolls, statlines, vehicles
from rules.drokk.character import Character, require_living
from rules.drokk.harm import Hit
from rules.errors import Refusal
from rules.names import who
from rules.records import changed

Restraint = Annotated[int, "GM: damage that belts or webbing stop", Range[int, 0, 99]]
AtSpeed = Annotated[Speed, "Its speed, if that has changed"]


def _underway(turn: Play, name: str, speed: int | None, restraint: int) -> Character:
    vehicle = find_vehicle(turn, name)
    require_driver(turn, vehicle)
    if restraint:
        turn.require_gm("allow for restraints")
    vehicles.require_roadworthy(vehicle)
    if speed is not None:
        turn.save(vehicle := vehicles.at_speed(vehicle, speed))
    return vehicle


def _require_moving(vehicle: Character) -> int:
    if not vehicle.condition.speed:
        raise Refusal(f"{vehicle.name} is standing still. Say how fast it is going, with the speed option.")
    return vehicle.condition.speed


def _thrown(turn: Play, vehicle: Character, speed: int, restraint: int) -> list[tuple[Hit, Character]]:
    riders = [rider for rider in occupants(turn, vehicle) if not rider.condition.dead]
    return [(crashes.thrown(rider, vehicle, speed, restraint), vehicle) for rider in riders]


def _injure(turn: Play, card: Card, hits: list[tuple[Hit, Character]], restraint: int) -> None:
    """Each is an occupant's hit, and their vehicle. Ruling: a crash is so often lethal that the GM is asked first."""
    dying = [hit.before for hit, _ in hits if hit.after.condition.dead]
    spare = False
    if dying:
        ask = Card(f"This would kill {who([each for each in dying if not each.hidden]) or 'someone'}")
        ask.lines = card.lines[-6:]
        for hit, _ in hits:
            lasting = f"{hit.before.life} {hit.before.lasting(hit.before.life)}"
            ask.add(f"{hit.before.name}: {hit.damage} less {hit.armour} is {hit.through}, against {lasting}", GMS)
        faces = " ".join(str(die.face) for die in turn.dice.rolled)
        ask.add(f"For another speed or restraint, cancel and type it again{f' with dice:{faces}' * bool(faces)}", GMS)
        choices = {"kill": "Let it stand", "spare": "They barely survive", CANCEL: "Cancel"}
        spare = turn.choose("lethal", ask, choices, who=GMS) == "spare"
    belts = f", and restraint {restraint}" * bool(restraint)
    card.add(f"Occupants have the vehicle’s armour and their own{belts}." * bool(hits))
    for hit, vehicle in hits:
        spared = spare and hit.after.condition.dead
        add_hit(turn, card, crashes.spared(hit) if spared else hit, "Crash", secret=vehicle, named=True)


def _wreck(turn: Play, card: Card, vehicle: Character, speed: int, restraint: int) -> None:
    hit = crashes.totalled(vehicle, speed)
    add_hit(turn, card, hit, "Crash", secret=vehicle, named=True)
    card.add("It comes off Spd, and off Mass too (ruling)." * bool(hit.through))
    _injure(turn, card, _thrown(turn, vehicle, speed, restraint), restraint)
    card.buttons.clear()


def _lose_control(turn: Play, card: Card, vehicle: Character, restraint: int) -> str:
    speed, loss = vehicle.condition.speed, crashes.lose_control(turn.dice)
    row = "it rolls over" if loss.overturns else "a skid" if loss.second else "control regained"
    card.add(f"Losing control: rolled {loss.die}, {row}")
    if loss.overturns:
        card.add(f"Totalled on 9 or 10: rolled {loss.second}")
    elif loss.second:
        card.add(f"It points to {loss.second} o’clock, and {'halts' if loss.halts else 'keeps moving'}.")
    if loss.result == "totalled":
        _wreck(turn, card, vehicle, speed, restraint)
    elif loss.halts:
        turn.save(changed(vehicle, speed=0))
    if loss.result == "rolled":
        hurt = call("vehicle crash", vehicle=vehicle.name, speed=speed, restraint=restraint or None, totalled=False)
        card.add("The GM decides whether anyone is hurt (ruling).").offer(Button("Hurt the occupants", hurt, to=GMS))
    elif loss.result == "skidding":
        card.add("The GM may call for another /vehicle manoeuvre.")
    card.tone = "dire" if loss.result == "totalled" else card.tone
    return loss.result


def _obstacle(turn: Play, name: str) -> Character:
    """Someone present, or a structure from the library, which is brought into play."""
    entry = turn.shelf.get("npc", name)
    if entry and names.fold(name) not in (names.fold(actor.name) for actor in turn.actors):
        stats = statlines.read_stats(entry.stats, turn.shelf)
        if stats.kind == "thing" and (turn.is_gm or entry.shared):
            turn.admit(thing := Character(id=turn.new_id(), name=entry.name, stats=stats))
            # So that what the collision does to it is reported as a change.
            turn.report(Card(""), thing)
    return turn.find(name)


class Driving(Cog):
    game = DROKK

    @VEHICLE.command("Swerve, turn or jump. Failing at speed loses control")
    async def manoeuvre(
        self,
        interaction: Interaction,
        difficulty: Difficulty,
        vehicle: OwnVehicle = "",
        speed: AtSpeed | None = None,
        restraint: Restraint = 0,
        character: Who = "",
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            ride = _underway(turn, vehicle, speed, restraint)
            _require_moving(ride)
            roll = rolls.aggro(difficulty, ("GM", modifier)).roll(turn.dice)
            driver = scene_of(turn).driver_of(ride)
            what = (
                f"{driver.name} manoeuvres {ride.name}" if driver and not driver.hidden else f"{ride.name} manoeuvres"
            )
            card = verdict_card(what, roll.success)
            add_roll(turn, card, roll)
            if not roll.success:
                card.title += f", {_lose_control(turn, card, ride, restraint)}"
            publish(turn, card)

    @VEHICLE.command("Roll on the table for losing control")
    async def control(
        self,
        interaction: Interaction,
        vehicle: Vehicle,
        speed: AtSpeed | None = None,
        restraint: Restraint = 0,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            ride, card = _underway(turn, vehicle, speed, restraint), Card("", "bad")
            _require_moving(ride)
            card.title = f"{ride.name} goes out of control: {_lose_control(turn, card, ride, restraint)}"
            publish(turn, card)

    @VEHICLE.command("GM: crash a vehicle")
    async def crash(
        self,
        interaction: Interaction,
        vehicle: Vehicle,
        restraint: Restraint = 0,
        speed: Annotated[Speed, "Its speed at the crash, if not its current one"] | None = None,
        totalled: Annotated[bool, "False hurts only the occupants"] = True,
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("crash a vehicle")
            ride = find_vehicle(turn, vehicle)
            speed = _require_moving(ride) if speed is None else speed
            card = Card(f"{ride.name} crashes", "dire")
            if totalled:
                require_living(ride)
                _wreck(turn, card, ride, speed, restraint)
            else:
                turn.save(changed(ride, speed=0))
                _injure(turn, card, _thrown(turn, ride, speed, restraint), restraint)
            publish(turn, card if card.lines else card.add("Nobody is aboard."))

    @VEHICLE.command("Drive into a vehicle, a structure or someone")
    async def ram(
        self,
        interaction: Interaction,
        target: Annotated[Target, "Who or what. A library structure works too, such as Brick wall"],
        vehicle: OwnVehicle = "",
        speed: AtSpeed | None = None,
        restraint: Restraint = 0,
        difficulty: Unaware = "",
        character: Who = "",
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            ride, other, scene = _underway(turn, vehicle, speed, restraint), _obstacle(turn, target), scene_of(turn)
            speed, other = _require_moving(ride), scene.vehicle_of(other) or other
            require_living(other)
            if other.id == ride.id:
                raise Refusal(f"{ride.name} cannot ram itself, or its own occupants. Choose another target.")
            card = Card(f"{ride.name} rams {other.name}: hit", "dire")
            turn.named[other.id] = other
            if attack := attacks.ramming(ride, other, scene, modifier, difficulty):
                roll = attack.check.roll(turn.dice)
                add_roll(turn, card, roll, vehicles.pilot_of(ride, scene), attack.defender)
                if not roll.success:
                    publish(turn, Card(f"{ride.name} rams {other.name}: miss", "bad", card.lines))
                    return
            struck, own = crashes.ram(ride, other, speed)
            add_about(turn, card, ride, "Each takes the speed less its own BA (ruling)." if own else "")
            for hit in filter(None, (struck, own)):
                add_hit(turn, card, hit, "Impact", secret=ride, named=True)
            riders = [each for side in (ride, other) for each in _thrown(turn, side, speed, restraint)] if own else []
            _injure(turn, card, riders, restraint)
            card.buttons.clear()
            publish(turn, card)
