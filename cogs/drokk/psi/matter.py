"""/psi lift, hold and ignite."""

from typing import Annotated

from bot.cards import Button, Card, call
from bot.cog import Cog
from bot.request import Interaction
from cogs.drokk.cards import Play, add_about, add_hit, add_roll, publish, scene_of, verdict_card
from cogs.drokk.game import DROKK
from cogs.drokk.options import Unaware
from cogs.drokk.psi.psykers import PSI, add_attempt, add_rest, finish, psyker_for
from cogs.options import Entered, Modifier, Overrule, Target, Who, words
from rules.clock import timer_for
from rules.drokk import fire, harm, initiative, psi, telekinesis
from rules.drokk.character import HOLD, Character, require_able, require_living
from rules.durations import duration
from rules.wording import counted


def _add_holding(turn: Play, card: Card, psyker: Character) -> None:
    if not (timer := timer_for(psyker, HOLD)):
        return
    left, wait = telekinesis.rolls_left(psyker), duration(timer.due - turn.now)
    then = f"Then {counted(left, 'roll')} at most to keep it up." if left else "Then it must come down."
    # The number of rolls is their Psi.
    add_about(turn, card, psyker, f"It stays up for {wait}. {then}", f"It stays up for {wait}.")
    if left:
        card.offer(Button("Hold", call("psi hold", character=psyker.name)))
    card.offer(Button("Let go", call("psi hold", character=psyker.name, release=True)))


class Matter(Cog):
    game = DROKK

    @PSI.command("Telekine: lift something with your mind")
    async def lift(
        self,
        interaction: Interaction,
        load: Annotated[str, "What it weighs as much as, or its difficulty", words(*telekinesis.LOADS)],
        character: Who = "",
        overrule: Overrule = False,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            lift = telekinesis.read_load(load)
            least = telekinesis.least_psi(lift)
            psyker = psyker_for(turn, "telekine", overrule, least)
            able = overrule or psyker.acting("Psi") >= least
            card = verdict_card(f"{psyker.name} lifts {lift.load}", able)
            if able:
                turn.save(psyker := telekinesis.lifted(psyker, lift, turn.now))
                card.add(f"It takes Psi {least}, at difficulty {lift.difficulty}: no roll (ruling).")
                _add_holding(turn, card, psyker)
            else:
                card.add(f"It takes Psi {least}, and they are exhausted, at half their Psi.")
            finish(turn, card, psyker)

    @PSI.command("Telekine: roll to keep your load up, or let it go")
    async def hold(
        self,
        interaction: Interaction,
        release: Annotated[bool, "Set it down instead"] = False,
        character: Who = "",
        modifier: Modifier = 0,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            psyker = turn.character
            require_able(psyker)
            load = telekinesis.require_lift(psyker).load
            if release:
                turn.save(telekinesis.released(psyker))
                turn.show(Card(f"{psyker.name} sets down {load}"))
                return
            held = telekinesis.hold(psyker, scene_of(turn), modifier)
            card = verdict_card(f"{psyker.name} holds {load}", held.roll.success)
            add_roll(turn, card, held.roll)
            _add_holding(turn, card, held.psyker)
            add_rest(turn, card, held.psyker, held.hours)
            publish(turn, card)

    @PSI.command("Pyrokine: set someone or something alight, or yourself")
    async def ignite(
        self,
        interaction: Interaction,
        target: Target,
        flame: Annotated[str, "If less than your fiercest", words("1/2/3", "2/3/4", "3/4/5", "4/5/6")] = "",
        fuel: Annotated[bool, "Whether there is fuel or flame to work with, as below Psi 3"] = False,
        difficulty: Unaware = "",
        character: Who = "",
        modifier: Modifier = 0,
        overrule: Overrule = False,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            psyker, victim = psyker_for(turn, "pyrokine", overrule, 1), turn.find(target)
            require_living(victim)
            ranks = fire.read_flame(flame) if flame else psi.fiercest_flame(psyker)
            if not overrule:
                psi.require_flame(psyker, ranks, fuel=fuel)
            turn.reveal(psyker)
            if victim.id == psyker.id:
                turn.save(psi.wreathed(turn.fresh(psyker), ranks, turn.now))
                card = Card(f"{psyker.name} bursts into flame")
                bears = f"They bear it for {duration(psi.BEARS_FLAME)} (placeholder), and then it burns them."
                add_about(turn, card, psyker, "They are immune." if fire.is_immune(psyker) else bears, "It holds.")
                finish(turn, card, psyker)
                return
            card = Card("")
            mine = psi.strength(psyker, "pyrokine")
            check = psi.against(mine, victim, mind=False, modifier=modifier, difficulty=difficulty)
            if success := add_attempt(turn, card, check, psyker, victim):
                hit = fire.ignite(victim, ranks, scene_of(turn), harm.armour_at(victim))
                # The fiercest flame follows from their Psi.
                add_hit(turn, card, hit, "Flame", secret=psyker)
                card.add(f"Flame {fire.flame_text(ranks)}, until /combat extinguish", turn.ranks_of(psyker))
                turn.save(initiative.struck(turn.fight, psyker, hit.before, hit.after))
            finish(turn, verdict_card(f"{psyker.name} sets {victim.name} alight", success, card), psyker)
