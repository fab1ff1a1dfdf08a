"""/psi attack, use, group and astral."""

from typing import Annotated

from discord.app_commands import Range

from bot.cards import GMS, Button, Card, call
from bot.cog import Cog
from bot.request import Interaction
from cogs.drokk.attempts import require_open
from cogs.drokk.cards import Play, add_hit, add_roll, publish, scene_of, verdict_card
from cogs.drokk.combat.attacking import choose_target
from cogs.drokk.combat.tracker import enlist, next_button
from cogs.drokk.game import DROKK
from cogs.drokk.options import Difficulty
from cogs.drokk.psi.psykers import PSI, Power, add_attempt, finish, psyker_for, usual_power
from cogs.options import Entered, Modifier, Overrule, Seen, Target, Targets, Who
from rules import names
from rules.drokk import harm, initiative, psi
from rules.drokk.character import Character, require_able, require_living
from rules.drokk.rolls import Effort
from rules.durations import duration, read_duration
from rules.errors import Refusal
from rules.names import who
from rules.records import changed
from rules.wording import counted

Intent = Annotated[str, "What you are trying to do"]
Bolt = Annotated[int, "GM: temporary damage on a success", Range[int, 1, 99]]


def _whisper_button(card: Card, to: Character, text: str = "") -> None:
    if to.owner and len(card.buttons) < 5:
        whisper = call("gm whisper", character=to.name, text=text or None)
        card.offer(Button(f"Whisper to {to.name}", whisper, to=GMS, once=False))


def _bolt(turn: Play, card: Card, psyker: Character | None, target: Character, damage: int | None) -> None:
    if damage:
        hit = harm.hurt(turn.fresh(target), damage, "temporary", scene_of(turn))
        add_hit(turn, card, hit, "Mind bolt", named=True)
        turn.save(initiative.struck(turn.fight, psyker, hit.before, hit.after) if psyker else hit.after)


def _dominate(turn: Play, card: Card, psyker: Character, target: Character, suggestion: str) -> None:
    if psi.controls(psyker) and psyker.hidden:
        # The state shows on the tracker, where it would give the psyker away.
        card.add(f"{target.name} is under their control. Once the table may know: /gm set stats:dominated")
    elif psi.controls(psyker):
        turn.save(changed(turn.fresh(target), dominated=True))
    else:
        card.add(f"A suggestion takes root in {target.name}.")
    # A hidden psyker's card is the GM's alone, so it cannot carry the words.
    if suggestion and not psyker.hidden:
        card.add(f"To {target.name}: {suggestion}", target.owner or psyker.owner or GMS)
        card.pings += [target.owner] if target.owner else []
    else:
        _whisper_button(card, target, suggestion)


class Minds(Cog):
    game = DROKK

    @PSI.command("Attack a mind: Psi against their Psi or Hed")
    async def attack(
        self,
        interaction: Interaction,
        target: Annotated[Targets, "Whose mind. From Psi 6, a teledominat can name several"],
        power: Power | None = None,
        suggestion: Annotated[str, "What you put in their mind, which only they can read"] = "",
        damage: Bolt | None = None,
        character: Who = "",
        modifier: Modifier = 0,
        overrule: Overrule = False,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            if damage:
                turn.require_gm("set a mind attack’s damage")
            using = power or ("teledominat" if suggestion else usual_power(turn.character, psi.MIND_POWERS))
            psyker = psyker_for(turn, using, overrule)
            targets = turn.find_all(target or choose_target(turn, psyker))
            if len(targets) > 1 and not (overrule or (using == "teledominat" and psi.controls(psyker))):
                raise psi.Forbidden("Only a teledominat of Psi 6 or more reaches several minds at once.")
            card, won = Card(""), 0
            for victim in targets:
                _require_other(psyker, victim)
                check = psi.against(psi.strength(psyker, using), victim, mind=True, modifier=modifier)
                _require_recorded(turn, visibility, victim)
                if add_attempt(turn, card, check, psyker, victim, f"{victim.name}. " * (len(targets) > 1)):
                    won += 1
                    if using == "teledominat":
                        _dominate(turn, card, psyker, victim, names.clean_note(suggestion))
                    _bolt(turn, card, psyker, victim, damage)
            verdict = "success" if won else "failure"
            verdict = f"{counted(won, 'success', 'successes')} of {len(targets)}" if len(targets) > 1 else verdict
            card.title = f"{psyker.name} attacks the mind of {who(targets)}: {verdict}"
            card.tone = "good" if won else "bad"
            if won and using != "teledominat" and not damage:
                card.add("The GM says what comes of it.")
            if visibility == "public":
                enlist(turn, card, [psyker])
            finish(turn, card.offer(*[next_button(turn)] * bool(turn.fight)), psyker)

    @PSI.command("Use a power: read a mind, feel, foresee, or work on a thing")
    async def use(
        self,
        interaction: Interaction,
        power: Power | None = None,
        intent: Intent = "",
        target: Annotated[Target, "Who resists it, or what it is used on"] = "",
        difficulty: Annotated[Difficulty, "For a thing or an obstacle: roll Aggro"] = "",
        search: Annotated[bool, "Whether you are seeking the target out"] = False,
        character: Who = "",
        modifier: Modifier = 0,
        overrule: Overrule = False,
        visibility: Seen = "public",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            using = power or usual_power(turn.character)
            psyker = psyker_for(turn, using, overrule, psi.least_to_use(using))
            other, card = turn.find(target) if target else None, Card("")
            if search and not other:
                raise Refusal("Say whom you are seeking, with the target option.")
            if other:
                _require_other(psyker, other)
                _require_recorded(turn, visibility, other)
            success = True
            card.add(names.clean_note(intent))
            if other or difficulty:
                mine, mind = psi.strength(psyker, using), psi.works_on_mind(using, other)
                check = psi.against(mine, other, mind=mind, modifier=modifier, difficulty=difficulty)
                success = add_attempt(turn, card, check, psyker, other)
            else:
                card.add("Nothing resists it, so there is no roll.")
            if search and other and psi.blanks_search(other):
                # The die is rolled all the same, so that its absence does not mark a teledominat.
                success = False
                card.add(f"{other.name}, a teledominat, senses the search and blanks it.", other.owner or GMS)
            what = f"{psyker.name} uses {f'{using} powers' if using else 'Psi'}{f' on {other.name}' if other else ''}"
            verdict_card(what, success, card)
            if success and using in ("empath", "pre-cog", "telepath", "") and psyker.owner:
                _whisper_button(card.add("The GM whispers what they learn."), psyker)
                card.pings = [gm for gm in turn.campaign.gms if gm != turn.user]
            finish(turn, card, psyker)

    @PSI.command("GM: psykers join forces, at a rank and a price that you set")
    async def group(
        self,
        interaction: Interaction,
        targets: Annotated[Targets, "The psykers"],
        rank: Annotated[int, "Their joint Psi", Range[int, 1, 99]],
        opponent: Annotated[Target, "Whose mind opposes it"] = "",
        difficulty: Difficulty = "",
        damage: Bolt | None = None,
        price: Annotated[str, "What it costs each of them, such as scaly skin"] = "",
        lasts: Annotated[str, "How long the price lasts. They are not told"] = "",
        modifier: Modifier = 0,
        overrule: Overrule = False,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("set a group power")
            members, other = turn.find_all(targets), turn.find(opponent) if opponent else None
            if len(members) < 2:
                raise Refusal("A group takes two psykers or more. For one, use /psi use.")
            if (lasts and not price.strip()) or (damage and not other):
                raise Refusal(
                    "The lasts option needs a price, and damage needs an opponent. Add it, or leave both out."
                )
            for member in members:
                require_able(member)
            if not overrule:
                psi.require_group(members)
            card = Card(f"{who(members)} join forces").add(f"Joint Psi {rank}", turn.ranks_of(*members))
            if other or difficulty:
                mind = bool(other and not other.is_object)
                check = psi.against(Effort("Psi", rank), other, mind=mind, modifier=modifier, difficulty=difficulty)
                # The joint rank is secret if any member's is.
                speaker = max(members, key=lambda member: turn.ranks_of(member) == GMS)
                verdict_card(card.title, success := add_attempt(turn, card, check, speaker, other), card)
                if other and success:
                    _bolt(turn, card, None, other, damage)
            wait = read_duration(lasts) if lasts else None
            for member in map(turn.fresh, members):
                member = psi.strained(member, turn.now, turn.dice)[0]
                turn.save(psi.paying(member, names.clean_name(price), wait and turn.now + wait) if price else member)
            publish(turn, card.add(f"The price lifts in {duration(wait)}." if wait else "", GMS))

    @PSI.command("Fight on the astral plane. With no target, go there or come back")
    async def astral(
        self,
        interaction: Interaction,
        target: Target = "",
        character: Who = "",
        modifier: Modifier = 0,
        overrule: Overrule = False,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            psyker, other = turn.character, turn.find(target) if target else None
            require_able(psyker)
            if psyker.condition.astral and not other:
                turn.save(changed(psyker, astral=False))
                turn.show(Card(f"{psyker.name} returns from the astral plane"))
                return
            # An NPC that falls upon a traveller is a planar entity, and there already.
            if not (psyker.condition.astral or (other and other.condition.astral and not psyker.seat)):
                psyker_for(turn, "telepath", overrule, psi.ASTRAL)
            turn.save(psyker := changed(psyker, astral=True))
            if not other:
                finish(turn, Card(f"{psyker.name} enters the astral plane"), psyker)
                return
            _require_other(psyker, other)
            if not overrule:
                psi.require_spirit(other)
            if not turn.is_gm and not psi.could_be_astral(other):
                turn.confirm("spirit", Card(f"Is {other.name} on the astral plane?"), "They are", who=GMS)
            turn.reveal(psyker)
            turn.save(other := changed(other, astral=True))
            roll = psi.astral_check(psyker, other, modifier).roll(turn.dice)
            card = verdict_card(f"{psyker.name} fights {other.name} on the astral plane", roll.success)
            add_roll(turn, card, roll, psyker, other)
            card.add(f"The loser loses {psi.ASTRAL_LOSS} Psi (ruling, placeholder), and dies at 0.")
            turn.save(psi.astral_defeat(turn.fresh(other if roll.success else psyker)))
            finish(turn, card.offer(turn.again(moment=turn.moment)), psyker)


def _require_other(psyker: Character, target: Character) -> None:
    require_living(target)
    if target.id == psyker.id:
        raise Refusal(f"{psyker.name} cannot be their own target. Choose another, or say who acts.")


def _require_recorded(turn: Play, visibility: str, target: Character) -> None:
    if visibility == "private":
        require_open(turn, target, what="Private rolls")
