"""/combat reload and /combat arrest."""

from typing import Annotated

from bot.cards import Card
from bot.cog import Cog
from bot.request import Interaction
from cogs.drokk.cards import scene_of
from cogs.drokk.combat.tracker import COMBAT
from cogs.drokk.game import DROKK
from cogs.drokk.options import Gun, acting
from cogs.options import Targets, Who
from rules.drokk import weapons
from rules.drokk.character import require_able, require_living
from rules.drokk.stats import PACKS
from rules.errors import Refusal
from rules.names import who
from rules.records import changed
from rules.wording import listed


class Upkeep(Cog):
    game = DROKK

    @COMBAT.command("Reload")
    async def reload(
        self, interaction: Interaction, weapon: Annotated[Gun, "If not all of them"] = "", character: Who = ""
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            actors = acting(turn, character)
            card = Card(f"{who(actors)} {'reloads' if len(actors) == 1 else 'reload'}")
            only = weapons.named(weapon, scene_of(turn)).name if weapon else None
            for actor in actors:
                used = [name for name in actor.condition.stock if name not in PACKS]
                if guns := [name for name in used if only in (None, name)]:
                    require_able(actor, bodily=True)
                    turn.save(weapons.reloaded(actor, *guns))
                    card.add(f"{actor.name}: {listed(guns)} full")
            if not card.lines:
                raise Refusal(
                    "Nothing needs reloading. To count rounds, use /campaign set setting:ammunition value:counted."
                )
            turn.show(card)

    @COMBAT.command("Take prisoners, or list them")
    async def arrest(
        self, interaction: Interaction, targets: Annotated[Targets, "Who. Left out, I list the prisoners"] = ""
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            if not targets:
                card = Card("Prisoners", lines=[turn.status(each) for each in turn.known if each.condition.arrested])
                turn.tell(card if card.lines else card.add("None. Take some with /combat arrest targets."))
                return
            prisoners = turn.find_all(targets)
            if not turn.is_gm:
                require_able(turn.character, bodily=True)
            for prisoner in prisoners:
                require_living(prisoner)
                if prisoner.is_object:
                    raise Refusal(f"{prisoner.name} is a {prisoner.stats.kind}. Arrest whoever is responsible.")
                if not turn.is_gm and (prisoner.in_play or prisoner.seat):
                    raise Refusal(f"{prisoner.name} may not come quietly. Knock them out first, or ask the GM.")
                turn.save(changed(prisoner, arrested=True))
            turn.show(Card(f"Arrested: {who(prisoners)}", "good"))
