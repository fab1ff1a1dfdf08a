"""/combat: starting a fight, declaring, and passing the turn."""

from collections.abc import Iterable
from typing import Annotated

from bot.boards import Board
from bot.cards import Button, Card, call
from bot.cog import Cog, Family
from bot.request import Interaction
from bot.table import Table
from bot.turn import Turn
from cogs.drokk.check import Actions, Trait
from cogs.drokk.game import DROKK
from cogs.options import Entered, Targets, Who
from cogs.tracker import announce_turn, require_fight, require_turn, tracker
from rules import fight
from rules.drokk import initiative, rolls
from rules.drokk.character import Character, changed
from rules.errors import Refusal
from rules.fight import Fight
from rules.wording import listed

COMBAT = Family("combat", "Drokk City: fights and injuries")

_START = "/combat start"


def turn_buttons(table: Table[Character]) -> tuple[Button, Button]:
    return (
        Button("Attack", call("combat attack", target=""), moment=table.moment),
        Button("Next", call("combat next"), moment=table.moment),
    )


def _tracker(table: Table[Character], ongoing: Fight) -> Board:
    return tracker(
        table, ongoing, f"Fight: phase {ongoing.round}", lambda _, slot: f" ({slot.what})", *turn_buttons(table)
    )


def _new_phase(turn: Turn[Character], ongoing: Fight) -> Fight:
    able = [actor for key in ongoing.members if (actor := turn.actor(key)) and actor.in_play]
    return fight.new_round(ongoing, [initiative.roll_initiative(actor, turn.dice) for actor in able])


def _whose_turn(turn: Turn[Character], ongoing: Fight, card: Card) -> Card:
    turn.save(ongoing)
    card.title = f"Phase {ongoing.round}: {f'{turn.up.name}’s turn' if turn.up else 'nobody is left to act'}"
    announce_turn(turn, card)
    return card.offer(*turn_buttons(turn))


class Phases(Cog):
    game = DROKK

    def boards(self, table: Table[Character]) -> Iterable[Board]:
        return [_tracker(table, table.fight)] if table.fight else []

    @COMBAT.command("GM: start a fight with everyone in view, and roll initiative")
    async def start(self, interaction: Interaction, dice: Entered = "") -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("start a fight")
            if turn.fight:
                raise Refusal("A fight is already going on. Add to it with /combat add, or stop it with /combat end.")
            members = tuple(actor.id for actor in turn.actors if actor.in_play and not actor.hidden)
            if not members:
                raise Refusal("There is nobody to fight. Add someone with /npc add or /sheet create.")
            turn.show(_whose_turn(turn, _new_phase(turn, Fight(members)), Card("")))

    @COMBAT.command("GM: bring more into the fight")
    async def add(self, interaction: Interaction, targets: Targets, dice: Entered = "") -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("add to a fight")
            ongoing = require_fight(turn, _START)
            joining = [actor for actor in turn.find_all(targets) if actor.id not in ongoing.members]
            if not joining:
                raise Refusal("They are in the fight already. See /combat status.")
            turn.reveal(*joining)
            slots = [initiative.roll_initiative(actor, turn.dice) for actor in joining]
            turn.save(fight.joined(ongoing, [actor.id for actor in joining], slots))
            turn.show(Card(f"Into the fight: {listed((actor.name for actor in joining), most=6)}"))

    @COMBAT.command("GM: take some out of the fight")
    async def remove(self, interaction: Interaction, targets: Targets) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("take someone out of a fight")
            ongoing = require_fight(turn, _START)
            leaving = [actor for actor in turn.find_all(targets) if actor.id in ongoing.members]
            if not leaving:
                raise Refusal("They are not in the fight. See /combat status.")
            turn.save(fight.without(ongoing, {actor.id for actor in leaving}, turn.can_act))
            card = Card(f"Out of the fight: {listed((actor.name for actor in leaving), most=6)}")
            if turn.up and ongoing.current and turn.up.id != ongoing.current.actor:
                announce_turn(turn, card.add(f"It is now {turn.up.name}’s turn."))
            turn.show(card)

    @COMBAT.command("Say what you will use, before initiative is rolled")
    async def declare(
        self,
        interaction: Interaction,
        trait: Annotated[Trait, "The facet or skill that you will use"] = "",
        actions: Actions = 1,
        character: Who = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            actor = turn.character
            rolls.check_actions(actor, actions)
            actor = changed(actor, declared=actor.trait(trait) if trait else actor.condition.declared, actions=actions)
            turn.save(actor)
            turn.show(Card(f"{actor.name} declares {initiative.declared(actor)}"))

    @COMBAT.command("End this turn, and call the next")
    async def next(self, interaction: Interaction, dice: Entered = "") -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            ongoing, card = require_fight(turn, _START), Card("")
            require_turn(turn)
            ongoing = fight.next_turn(ongoing, turn.can_act)
            if not ongoing.current:
                turn.pass_time(initiative.PHASE_SECONDS, card)
                ongoing = _new_phase(turn, ongoing)
            turn.show(_whose_turn(turn, ongoing, card))

    @COMBAT.command("Show the order of the fight")
    async def status(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.redraw = True
            turn.tell(_tracker(turn, require_fight(turn, _START)).card)

    @COMBAT.command("GM: end the fight")
    async def end(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("end a fight")
            ongoing = require_fight(turn, _START)
            turn.remove(ongoing)
            turn.show(
                Card("The fight is over", lines=[turn.status(a) for key in ongoing.members if (a := turn.actor(key))])
            )
