"""/melee: the other door to the same fight."""

from typing import Annotated

from bot.actions.contexts import Action, Query
from bot.actions.moments import any_time
from bot.actions.options import GmOnly
from bot.cards import Card
from bot.cog import Cog, Family
from cogs.brp.check import Difficulty
from cogs.brp.fight import countdown, rounds, striking
from cogs.brp.fight.options import HandWeapon
from cogs.brp.fight.striking import Stroke
from cogs.brp.game import BRP
from cogs.options import Entered, Modifier, Target, Targets, Who, WhoAll
from rules.brp import melee
from rules.brp.character import Character, Defence
from rules.errors import Refusal
from rules.names import who
from rules.records import changed

MELEE = Family("melee", "BRP: blades, fists, bows and shields")

_WAYS: dict[Defence, str] = {
    "best": "A parry or a dodge, whichever has the better chance.",
    "parry": "A parry, or a dodge where there can be none.",
    "dodge": "A dodge, or a parry where there can be none.",
    "none": "No defence at all.",
    "ask": "Each blow waits for the choice.",
}


class Melees(Cog):
    game = BRP

    @MELEE.command("Start a fight, with each one’s first weapon in hand", gm=True, conspicuous=True)
    async def start(
        self,
        action: Action[Character],
        targets: Annotated[Targets[Character], "Who is in it, if not everyone in view"] = (),
    ) -> None:
        rounds.begin(action, targets, melee=True)

    @MELEE.command("Bring more into the fight", gm=True)
    async def add(self, action: Action[Character], targets: Targets[Character]) -> None:
        rounds.bring_in(action, targets, MELEE.name)

    @MELEE.command("Take some out of the fight", gm=True, conspicuous=True)
    async def remove(self, action: Action[Character], targets: Targets[Character]) -> None:
        rounds.take_out(action, targets, MELEE.name)

    @MELEE.command("Strike, throw or shoot a bow, and pass the turn", moment=countdown.the_shot)
    async def attack(
        self,
        action: Action[Character],
        target: Target[Character],
        weapon: HandWeapon = "",
        defence: Annotated[Defence, "For this blow alone. The unaware have none", GmOnly("choose a target’s defence")]
        | None = None,
        difficulty: Difficulty = "",
        character: Who = None,
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        action.show(striking.strike(action, action.character, Stroke(target, weapon, defence, difficulty, modifier)))

    @MELEE.command("Choose how you meet blows from now on", moment=any_time)
    async def defend(
        self,
        action: Action[Character],
        how: Annotated[Defence, "Best is the higher chance, and keeps nobody waiting"],
        character: WhoAll = None,
    ) -> None:
        action.change.save(*(changed(actor, defence=how) for actor in action.characters))
        action.show(Card(f"Defence for {who(action.characters)}: {how}").add(_WAYS[how]))

    @MELEE.command("Fight defensively: give up this round’s attack for a free dodge")
    async def guard(self, action: Action[Character], character: Who = None) -> None:
        action.show(striking.go_on_guard(action, action.character))

    @MELEE.command("Spend your turn to stand up, pick up your weapon or load a crossbow")
    async def recover(self, action: Action[Character], character: Who = None) -> None:
        if not (needed := melee.recoveries(actor := action.character)):
            raise Refusal(f"{actor.name} is on their feet, and ready. Use /melee attack.")
        action.show(striking.recover(action, actor, needed[0]))

    @MELEE.command("Pass the turn")
    async def next(self, action: Action[Character], dice: Entered = "") -> None:
        rounds.move_on(action, MELEE.name)

    @MELEE.command("Show the order of the fight", redraw=True)
    async def status(self, query: Query[Character]) -> None:
        rounds.show(query, MELEE.name)

    @MELEE.command("End the fight", gm=True)
    async def end(self, action: Action[Character]) -> None:
        rounds.finish(action, MELEE.name)
