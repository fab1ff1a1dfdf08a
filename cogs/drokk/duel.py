"""/odds fight."""

import asyncio
from typing import Annotated

from bot.actions.contexts import Action
from bot.cards import Card
from bot.cog import Cog
from cogs.drokk.attempts import require_open
from cogs.drokk.cards import scene_of, working
from cogs.drokk.game import DROKK
from cogs.drokk.options import Ammo, AtRange, FireMode, Gun
from cogs.options import ODDS, Opponent, Who
from rules.drokk import attacks, duel, initiative, weapons
from rules.drokk.character import Character, down
from rules.drokk.gunfire import Shot
from rules.errors import Refusal
from rules.wording import percent


class Duels(Cog):
    game = DROKK

    @ODDS.command("Drokk City: who drops first in a duel")
    async def fight(
        self,
        action: Action[Character],
        opponent: Annotated[Opponent[Character], "Who the duel is with"],
        character: Who = None,
        weapon: Annotated[Gun, "Your weapon, or unarmed"] = "",
        ammo: Ammo = "",
        mode: FireMode = "single",
        range: AtRange = "short",
    ) -> None:
        one, two, scene = action.character, opponent, scene_of(action)
        require_open(action, one, two)
        if one.id == two.id:
            raise Refusal("A duel takes two. Name another opponent.")
        if fallen := next((each for each in (one, two) if not each.in_play), None):
            raise Refusal(f"{fallen.name} is {down(fallen)} already. Name two who can fight.")
        if idle := next((each for each in (one, two) if not initiative.is_combatant(each)), None):
            raise Refusal(f"{idle.name} has no Gun rank of its own, so it cannot duel. Try /odds check.")
        means = duel.means_of(one, scene, range, weapon, ammo, mode), duel.means_of(two, scene, range)
        odds = await asyncio.to_thread(duel.duel, one, two, means, scene)
        card = Card(f"A duel: {one.name} against {two.name}")
        results = {"second": f"{two.name} drops first", "first": f"{one.name} drops first"}
        results |= {"both": "Both drop together", "neither": "Neither can drop the other"}
        for result, words in results.items():
            if chance := odds.drops.get(result):
                card.add(f"{words}: {percent(chance)}", strong=chance == max(odds.drops.values()))
        if "neither" not in odds.drops:
            card.add(f"Phases to expect: {float(odds.phases):.1f}")
        for attacker, target, way in ((one, two, means[0]), (two, one, means[1])):
            check = attacks.attack(attacker, target, way, scene, answerable=False).check
            how = f"{way.gun.name}, {weapons.FIRES[way.fire]}" if isinstance(way, Shot) else "blows at full force"
            card.add(f"{attacker.name} ({how}): {working(check)}, hits {percent(check.chance)}")
        action.tell(card.add("Exact, from their ranks now. Both dodge, and attack once a phase."))
