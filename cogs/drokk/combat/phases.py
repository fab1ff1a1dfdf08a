"""/combat: starting a fight, declaring, and passing the turn."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from discord.app_commands import Range

from bot.actions.view import Table
from bot.cards import GMS, Card
from bot.cog import Cog
from bot.posting.boards import Board
from bot.request import Interaction
from cogs.drokk.cards import Play
from cogs.drokk.combat.tracker import COMBAT, board, enlist, intent, turn_buttons
from cogs.drokk.game import DROKK
from cogs.drokk.options import Actions, Trait, acting
from cogs.general.tracker import announce_turn, leavers, newcomers, require_fight, require_turn
from cogs.options import Entered, Someone, Targets, Who
from rules import fight
from rules.drokk import initiative, rolls
from rules.drokk.character import Character, Stance, require_able
from rules.errors import Refusal
from rules.fight import Fight
from rules.names import who
from rules.records import changed

_START = "/combat start"


def _has_turn(turn: Play, key: int) -> bool:
    actor = turn.actor(key)
    return bool(actor and initiative.has_turn(actor))


def _hide_dice(turn: Play, card: Card, rollers: list[Character]) -> None:
    """An NPC's initiative die, with their place in the order, would give their rank away."""
    card.dice_to = turn.ranks_of(*rollers)


def _new_phase(turn: Play, ongoing: Fight, card: Card, ambushers: Sequence[int] = ()) -> Fight:
    turn.save(*map(initiative.refreshed, turn.present(ongoing.members)))
    members = turn.present(ongoing.members)
    _hide_dice(turn, card, members)
    return initiative.new_phase(ongoing, members, turn.dice, ambushers)


def _move_on(turn: Play, ongoing: Fight, card: Card) -> None:
    """Saves the fight, in a new phase if this one is over, and says whose turn it is."""
    if not ongoing.current:
        turn.pass_time(initiative.PHASE_SECONDS, card)
        ongoing = _new_phase(turn, ongoing, card)
    waiting = initiative.waiting(ongoing)
    members = turn.present(ongoing.members)
    turn.save(*(changed(each, held=None) for each in members if each.condition.held and each.id not in waiting))
    turn.save(ongoing)
    title = f"Phase {ongoing.round}: {f'{turn.up.name}’s turn' if turn.up else 'nobody is left to act'}"
    if card.title:
        card.add(title, strong=True)
    card.title = card.title or title
    if up := turn.up:
        card.lines.append(turn.status(up, after=f" ({intent(up, initiative.declared(up))})"))
        if up.condition.held is not None:
            card.add("Hit in the same instant, they still act, with the ranks that they had (ruling).")
        elif others := [each for each in turn.present(waiting[1:]) if each.in_play]:
            card.add(f"At the same instant: {who(others)}")
    if (npcs := [each for each in members if not each.seat]) and not any(each.in_play for each in npcs):
        card.add("No NPC is left standing. The GM can stop the fight with /combat end.")
    announce_turn(turn, card.offer(*turn_buttons(turn)))


class Phases(Cog):
    game = DROKK

    def boards(self, table: Table[Character]) -> Iterable[Board]:
        return [board(table, table.fight)] if table.fight else []

    @COMBAT.command("GM: start a fight, and roll initiative")
    async def start(
        self,
        interaction: Interaction,
        ambush: Annotated[Targets, "Who springs an ambush, and so acts first"] = "",
        targets: Annotated[Targets, "Who fights, if not everyone in view"] = "",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("start a fight")
            if turn.fight:
                raise Refusal("A fight is already going on. Add to it with /combat add, or stop it with /combat end.")
            in_view = (actor for actor in turn.actors if initiative.is_combatant(actor) and not actor.hidden)
            ambushers = turn.find_all(ambush) if ambush else []
            named = [*(turn.find_all(targets) if targets else in_view), *ambushers]
            if not any(actor.in_play for actor in named):
                raise Refusal("There is nobody to fight. Add someone with /npc add or /sheet create.")
            turn.reveal(*named)
            card = Card("").add(f"Ambush by {who(ambushers)}" if ambushers else "")
            card.add("Against anyone still unaware, add a difficulty for an Aggro roll." * bool(ambushers), GMS)
            ongoing = Fight(tuple(sorted({actor.id for actor in named})))
            _move_on(turn, _new_phase(turn, ongoing, card, [actor.id for actor in ambushers]), card)
            turn.show(card)

    @COMBAT.command("GM: bring more into the fight")
    async def add(self, interaction: Interaction, targets: Targets, dice: Entered = "") -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("add to a fight")
            ongoing = require_fight(turn, _START)
            joining = newcomers(ongoing, turn.find_all(targets), COMBAT.name)
            turn.reveal(*joining)
            slots = [initiative.roll_initiative(actor, turn.dice) for actor in joining if actor.in_play]
            turn.save(fight.joined(ongoing, [actor.id for actor in joining], slots))
            card = Card(f"Into the fight: {who(joining)}")
            _hide_dice(turn, card, turn.present(slot.actor for slot in slots))
            turn.show(card)

    @COMBAT.command("GM: take some out of the fight")
    async def remove(self, interaction: Interaction, targets: Targets, dice: Entered = "") -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("take someone out of a fight")
            ongoing = require_fight(turn, _START)
            leaving = leavers(ongoing, turn.find_all(targets), COMBAT.name)
            turn.save(*map(initiative.stood_down, leaving))
            rest = fight.without(ongoing, {actor.id for actor in leaving}, lambda key: _has_turn(turn, key))
            card = Card(f"Out of the fight: {who(leaving)}")
            if rest.current == ongoing.current:
                turn.save(rest)
            else:
                _move_on(turn, rest, card)
            turn.show(card)

    @COMBAT.command("GM: give someone another place in this phase")
    async def order(
        self,
        interaction: Interaction,
        target: Someone,
        rank: Annotated[int, "Their new initiative", Range[int, 0, initiative.MOST_INITIATIVE]],
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("reorder a fight")
            ongoing, actor = require_fight(turn, _START), turn.find(target)
            if actor.id not in ongoing.members:
                raise Refusal(f"{actor.name} is not in the fight. Bring them in with /combat add.")
            require_able(actor)
            turn.save(changed(actor, acted=0))
            card = Card(f"The GM moves {actor.name} in the order")
            _move_on(turn, initiative.moved(ongoing, actor, rank, lambda key: _has_turn(turn, key)), card)
            turn.show(card)

    @COMBAT.command("Say what you will use, and how you meet attacks")
    async def declare(
        self,
        interaction: Interaction,
        trait: Annotated[Trait, "The facet or skill that you will use"] = "",
        stance: Annotated[Stance, "Dodge, return the attack, or both at −1"] | None = None,
        actions: Actions | None = None,
        character: Who = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            actors = acting(turn, character)
            card = Card(f"{who(actors)} {'declares' if len(actors) == 1 else 'declare'}")
            for actor in actors:
                require_able(actor)
                rolls.check_actions(actor, actions or 1)
                state = actor.condition
                actor = changed(
                    actor,
                    declared=initiative.read_declared(actor, trait) if trait else state.declared,
                    stance=stance or state.stance,
                    actions=actions or state.actions,
                )
                turn.save(actor)
                using = initiative.declared(actor)
                said, effort = f"{actor.name}: {intent(actor, using)}", rolls.effort(actor, using)
                worked = effort.modifiers and initiative.bare_rank(using) is None
                card.add(f"{said} ({effort})" if worked else said, turn.ranks_of(actor), said)
            enlist(turn, card, actors)
            card.title += f" {using}" * (len(actors) == 1)
            turn.show(card.add("This holds until it is changed, and counts for initiative from the next phase."))

    @COMBAT.command("End this turn, and call the next")
    async def next(self, interaction: Interaction, dice: Entered = "") -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            ongoing, card = require_fight(turn, _START), Card("")
            require_turn(turn)
            _move_on(turn, fight.next_turn(ongoing, lambda key: _has_turn(turn, key)), card)
            turn.show(card)

    @COMBAT.command("Show the order of the fight")
    async def status(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.redraw = True
            turn.tell(board(turn, require_fight(turn, _START)).card)

    @COMBAT.command("GM: end the fight")
    async def end(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("end a fight")
            ongoing = require_fight(turn, _START)
            turn.remove(ongoing)
            members = [initiative.stood_down(actor) for actor in turn.present(ongoing.members)]
            turn.save(*members)
            card = Card("The fight is over", lines=[turn.status(actor) for actor in members])
            if due := [actor for actor in members if actor.timers and not actor.hidden]:
                card.add(f"The clock still runs for {who(due)}: see /gm clock.", GMS)
            turn.show(card)
