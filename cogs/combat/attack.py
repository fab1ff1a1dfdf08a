"""/combat attack."""

from typing import Annotated

from bot.cards import Card
from bot.cog import Cog
from bot.request import Interaction
from cogs.combat.phases import COMBAT, turn_buttons
from cogs.drokk.cards import add_opposed, verdict_card
from cogs.drokk.game import DROKK
from cogs.options import Entered, Modifier, Target, Who, from_library
from rules.drokk import gunfire, weapons
from rules.drokk.house import HouseRules
from rules.drokk.weapons import Mode, Reach
from rules.errors import Refusal


class Attacks(Cog):
    game = DROKK

    @COMBAT.command("Shoot at someone")
    async def attack(
        self,
        interaction: Interaction,
        target: Target,
        weapon: Annotated[str, "If not the first that you carry", from_library("weapon")] = "",
        mode: Annotated[Mode, "Semi-automatic is +1 damage, automatic +2"] = "single",
        range: Annotated[Reach, "Long is −2 without a scope"] = "short",
        character: Who = "",
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            shooter = turn.character
            if not target:
                # The tracker's Attack button.
                others = [actor for actor in turn.known if actor.in_play and actor.id != shooter.id]
                if not others:
                    raise Refusal("There is nobody to shoot at. A GM adds NPCs with /npc add.")
                target = turn.pinned["target"] = turn.pick("target", Card(f"Who does {shooter.name} shoot?"), others)[
                    0
                ].name
            victim, gun = turn.find(target), weapons.gun_for(shooter, weapon, turn.shelf)
            shot = gunfire.shoot(shooter, victim, gun, mode, range, modifier, turn.house(HouseRules), turn.dice)
            turn.save(shot.target)
            turn.reveal(shooter)
            card = verdict_card(f"{shooter.name} shoots {victim.name}", shot.roll, ("hit", "miss"))
            add_opposed(card, shot.attack, shot.defence, shot.roll, turn.ranks_of(shooter, victim))
            if shot.roll.success:
                damage = f"Standard round {shot.damage}"
                card.add(f"{damage}, armour {shot.armour}", turn.ranks_of(victim), damage)
            card.offer(turn.again(moment=turn.moment))
            turn.logged = turn.copied = True
            turn.show(card.offer(turn_buttons(turn)[1]) if turn.fight else card)
