"""/odds fight."""

import asyncio
from typing import Annotated

from bot.actions.contexts import Query
from bot.cards import Card
from bot.cog import Cog
from cogs.drokk.attempts import require_open
from cogs.drokk.cards import scene_in, working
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
        query: Query[Character],
        opponent: Annotated[Opponent[Character], "Who the duel is with"],
        character: Who = None,
        weapon: Annotated[Gun, "Your weapon, or unarmed"] = "",
        ammo: Ammo = "",
        mode: FireMode = "single",
        range: AtRange = "short",
    ) -> None:
        fighter, scene = query.character, scene_in(query.campaign)
        require_open(query, fighter, opponent)
        if fighter.id == opponent.id:
            raise Refusal("A duel takes two. Name another opponent.")
        if fallen := next((each for each in (fighter, opponent) if not each.in_play), None):
            raise Refusal(f"{fallen.name} is {down(fallen)} already. Name two who can fight.")
        if idle := next((each for each in (fighter, opponent) if not initiative.is_combatant(each)), None):
            raise Refusal(f"{idle.name} has no Gun rank of its own, so it cannot duel. Try /odds check.")
        means = duel.means_of(fighter, scene, range, weapon, ammo, mode), duel.means_of(opponent, scene, range)
        odds = await asyncio.to_thread(duel.duel, fighter, opponent, means, scene)
        card = Card(f"A duel: {fighter.name} against {opponent.name}")
        results: dict[duel.Drop, str] = {
            "second": f"{opponent.name} drops first",
            "first": f"{fighter.name} drops first",
            "both": "Both drop together",
            "neither": "Neither can drop the other",
        }
        for result, words in results.items():
            if chance := odds.drops.get(result):
                card.add(f"{words}: {percent(chance)}", strong=chance == max(odds.drops.values()))
        if "neither" not in odds.drops:
            card.add(f"Phases to expect: {float(odds.phases):.1f}")
        for attacker, target, way in ((fighter, opponent, means[0]), (opponent, fighter, means[1])):
            check = attacks.attack(attacker, target, way, scene, answerable=False).check
            how = f"{way.gun.name}, {weapons.FIRES[way.fire]}" if isinstance(way, Shot) else "blows at full force"
            card.add(f"{attacker.name} ({how}): {working(check)}, hits {percent(check.chance)}", small=True)
        query.tell(card.add("Exact, from their ranks now. Both dodge, and attack once a phase.", small=True))
