"""/gunfight: starting one, statements of intent, and passing the turn."""

from collections.abc import Iterable
from typing import Annotated

from discord.app_commands import Range

from bot.actions.changes import Turn
from bot.actions.view import Table
from bot.cards import Card
from bot.cog import Cog
from bot.posting.boards import Board
from bot.request import Interaction
from cogs.brp.check import living
from cogs.brp.fight import countdown
from cogs.brp.fight.countdown import GUNFIGHT, START
from cogs.brp.fight.options import BurstMode, FireMode, Gun, Rounds
from cogs.brp.game import BRP
from cogs.general.tracker import leavers, newcomers, require_fight, require_turn
from cogs.options import Entered, Overrule, Targets, Who
from rules import fight, limits
from rules.brp import harm, intent, weapons
from rules.brp.character import Aid, Character, Intent
from rules.brp.intent import STATEMENTS
from rules.errors import Refusal
from rules.fight import Fight
from rules.names import who


def _new_round(turn: Turn[Character], ongoing: Fight, card: Card) -> None:
    present = turn.present(ongoing.members)
    slots = [slot for actor in present for slot in intent.slots(actor, weapons.in_hand(actor, turn.shelf))]
    turn.save(fight.new_round(ongoing, [STATEMENTS, *slots]))
    turn.report(card)
    card.add("Everyone uses controlled fire, unless they declare otherwise: click, or use /gunfight declare.")
    card.add("Then the GM begins the countdown.")
    _show_turn(turn, card)
    card.pings = list(dict.fromkeys(actor.owner for actor in present if actor.owner and actor.in_play))


def _show_turn(turn: Turn[Character], card: Card) -> None:
    card.title = f"Round {require_fight(turn, START).round}: {countdown.whose_turn(turn)}"
    turn.show(countdown.add_turn(turn, card))


def _rest(turn: Turn[Character], actors: Iterable[Character]) -> None:
    turn.save(*(rested for actor in actors if (rested := intent.rested(actor)) != actor))


def _add_intent(turn: Turn[Character], card: Card, actor: Character, *, named: bool) -> None:
    gun = weapons.in_hand(actor, turn.shelf)
    card.add(f"{actor.name}: {intent.worded(actor.condition.intent, gun)}" * named)
    slots = fight.pending(turn.fight, actor.id) if turn.fight else intent.slots(actor, gun)
    ranks = ", ".join(f"{slot.what} at {slot.rank}" for slot in slots) or "none left in this round"
    card.add(f"DEX ranks: {ranks}", turn.ranks_of(actor))
    if gun and actor.condition.intent.fire != "none" and not weapons.loaded(actor, gun):
        card.add(f"The {gun.name} is empty: /gunfight reload takes the place of a shot.", turn.ranks_of(actor))


def _declaring(turn: Turn[Character], targets: str, character: str) -> list[Character]:
    """A GM who names nobody, as by clicking a button, is asked."""
    if targets or character or not turn.is_gm or not turn.fight or turn.character_or_none:
        return living(turn, targets)
    able = [actor for actor in turn.present(turn.fight.members) if actor.in_play and not actor.hidden]
    able.sort(key=lambda actor: actor.seat)
    return turn.pick("who", Card("Who declares this?"), able, most=limits.ACTORS) or living(turn, targets)


class GunfightRounds(Cog):
    game = BRP

    def boards(self, table: Table[Character]) -> Iterable[Board]:
        return [countdown.board(table, table.fight)] if table.fight else []

    @GUNFIGHT.command("GM: start a gunfight, and ask for statements of intent")
    async def start(
        self, interaction: Interaction, targets: Annotated[Targets, "Who is in it, if not everyone in view"] = ""
    ) -> None:
        async with self.bot.act(interaction, BRP) as turn:
            turn.require_gm("start a gunfight")
            if turn.fight:
                raise Refusal("A gunfight is already going on. Add to it with /gunfight add, or use /gunfight end.")
            # Not through `turn`, which would make the whole card secret if one of them is hidden.
            named = Table.find_all(turn, targets) if targets else [each for each in turn.actors if not each.hidden]
            if not (members := tuple(actor.id for actor in named if actor.in_play)):
                raise Refusal("There is nobody to fight. Add someone with /npc add or /sheet create.")
            _new_round(turn, Fight(members), Card(""))

    @GUNFIGHT.command("GM: bring more into the gunfight")
    async def add(self, interaction: Interaction, targets: Targets) -> None:
        async with self.bot.act(interaction, BRP) as turn:
            turn.require_gm("add to a gunfight")
            ongoing = require_fight(turn, START)
            joining = newcomers(ongoing, living(turn, targets), GUNFIGHT.name)
            turn.reveal(*joining)
            for actor in joining:
                countdown.enlist(turn, actor, weapons.in_hand(actor, turn.shelf))
            turn.show(Card(f"Into the gunfight: {who(joining)}"))

    @GUNFIGHT.command("GM: take some out of the gunfight")
    async def remove(self, interaction: Interaction, targets: Targets) -> None:
        async with self.bot.act(interaction, BRP) as turn:
            turn.require_gm("take someone out of a gunfight")
            ongoing = require_fight(turn, START)
            leaving = leavers(ongoing, turn.find_all(targets), GUNFIGHT.name)
            _rest(turn, leaving)
            turn.save(fight.without(ongoing, {actor.id for actor in leaving}, turn.can_act))
            countdown.close(turn, Card(f"Out of the gunfight: {who(leaving)}"))

    @GUNFIGHT.command("State your intent for this round")
    async def declare(
        self,
        interaction: Interaction,
        weapon: Gun = "",
        fire: FireMode | None = None,
        burst: BurstMode = "single",
        rounds: Rounds = 0,
        moves: Annotated[int, "Quarters of your Move. Each takes a snap shot’s place", Range[int, 0, 2]] = 0,
        aim: Annotated[int, "DEX ranks spent aiming: 5, 10, 15", Range[int, 0, 100]] = 0,
        stance: Annotated[bool, "In a proper firing stance"] = False,
        braced: Annotated[bool, "Steadied on a wall or a bipod"] = False,
        sights: Annotated[bool, "Using sighting equipment"] = False,
        character: Who = "",
        targets: Annotated[Targets, "GM: several who declare the same, such as Bandit 1-4"] = "",
        overrule: Overrule = False,
    ) -> None:
        async with self.bot.act(interaction, BRP) as turn:
            if turn.fight and not turn.fight.current:
                raise Refusal("This round’s countdown is over. Declare once a GM has used /gunfight next.")
            chosen: dict[Aid, bool] = {"stance": stance, "bracing": braced, "sights": sights}
            aids = tuple(aid for aid, used in chosen.items() if used)
            actors, card = _declaring(turn, targets, character), Card("")
            for actor in actors:
                armed = weapon or fire not in (None, "none")
                gun = weapons.gun_for(actor, weapon, turn.shelf) if armed else weapons.in_hand(actor, turn.shelf)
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
                _add_intent(turn, card, countdown.declare(turn, actor, plan, gun), named=len(actors) > 1)
                card.title = f"{actor.name} declares {intent.worded(plan, gun)}"
            if len(actors) > 1:
                card.title = f"Statements of intent: {who(actors)}"
            countdown.close(turn, card)

    @GUNFIGHT.command("Begin the countdown, or pass on to the next rank")
    async def next(self, interaction: Interaction, dice: Entered = "") -> None:
        async with self.bot.act(interaction, BRP) as turn:
            ongoing, card = require_fight(turn, START), Card("")
            if not turn.up:
                turn.require_gm("begin a countdown or a new round")
            require_turn(turn)
            if (passed := fight.next_turn(ongoing, turn.can_act)).current:
                turn.save(passed)
                _show_turn(turn, card)
                return
            # Acid meets armour, whose dice may be secret.
            card.dice_to = turn.ranks_of(*(actor for actor in turn.actors if actor.timers))
            turn.pass_time(harm.ROUND_SECONDS, card)
            _rest(turn, turn.present(ongoing.members))
            _new_round(turn, ongoing, card)

    @GUNFIGHT.command("Show the countdown")
    async def status(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction, BRP) as turn:
            turn.redraw = True
            turn.tell(countdown.board(turn, require_fight(turn, START)).card)

    @GUNFIGHT.command("GM: end the gunfight")
    async def end(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction, BRP) as turn:
            turn.require_gm("end a gunfight")
            ongoing = require_fight(turn, START)
            turn.remove(ongoing)
            turn.save(*map(intent.stood_down, turn.present(ongoing.members)))
            card = Card("The gunfight is over", lines=[turn.status(a) for a in turn.present(ongoing.members)])
            # The lines above say where everyone stands.
            turn.report(Card(""))
            if any(actor.timers and not actor.hidden for actor in turn.actors):
                card.add("Acid still burns. Wash it off with /gunfight heal, or let it run with /gm clock.")
            turn.show(card)
