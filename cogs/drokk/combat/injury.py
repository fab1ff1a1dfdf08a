"""/combat: harm that comes from no attack, and recovery."""

from typing import Annotated, Literal

from discord.app_commands import Range

from bot.cards import Card
from bot.cog import Cog
from bot.request import Interaction
from cogs.drokk.cards import Play, add_about, add_hit, add_knock_out, publish, scene_of
from cogs.drokk.combat.tracker import COMBAT
from cogs.drokk.game import DROKK
from cogs.general.npc import name_the_seen
from cogs.options import Entered, Overrule, Someone, Targets
from rules.clock import without_timers
from rules.drokk import fire, harm, hazards, healing
from rules.drokk.character import CHEMICALS, FIRE, Character, require_able, require_living
from rules.drokk.harm import Damage
from rules.drokk.hazards import Exposure
from rules.drokk.healing import Treatment
from rules.drokk.house import HouseRules
from rules.durations import duration, read_duration
from rules.errors import Refusal
from rules.names import who
from rules.wording import counted

Hazard = Literal["heat", "cold", "drowning", "radiation", "disease", "fire", "chemicals"]


def _living(turn: Play, targets: str) -> list[Character]:
    named = turn.find_all(targets)
    living = [actor for actor in named if not actor.condition.dead] or named
    require_living(living[0])
    return living


def _expose(turn: Play, victims: list[Character], exposure: Exposure) -> Card:
    card = Card(f"{exposure.hazard.capitalize()}: {who(name_the_seen(turn, victims))}", "bad")
    steps = counted(exposure.steps, "step") if exposure.steps else "Until /combat extinguish, a step"
    rate = f"{', one' * bool(exposure.steps)} every {duration(exposure.every)}" if exposure.every else ""
    delay = f", starting in {duration(exposure.incubation)}" if exposure.incubation else ""
    card.add(f"{steps}{rate}{delay}, {'permanent' if exposure.permanent else 'temporary'}.")
    card.add("Each step costs 1 Hed, and 1 Str too once Hed is down to half.")
    for victim in victims:
        if victim.is_object:
            raise Refusal(f"{victim.name} is a {victim.stats.kind}, with no Hed to drain. Use /combat damage.")
        hit = hazards.expose(victim, exposure, scene_of(turn))
        turn.save(hit.after)
        add_about(turn, card, victim, f"{victim.name} is {hit.note}." if hit.note else "")
        add_knock_out(turn, card, hit)
    return card


def _medipack(turn: Play, card: Card, patient: Character, treatment: Treatment, *, waived: bool) -> None:
    ranks = healing.PACK_RANKS[treatment]
    turn.save(healing.medipack(patient, ranks, overruled=waived))
    card.add(f"+{ranks} to each reduced rank{', by the GM’s leave' * waived}")
    # A GM who names no medic is not spending the pack of whichever NPC is up.
    medic = turn.character_or_none if not turn.is_gm or "character" in turn.request.call.options else None
    if medic and not waived:
        medic, pack = turn.fresh(medic), healing.pack_for(treatment)
        if (after := healing.use_pack(medic, pack, turn.house(HouseRules))) != medic:
            turn.save(after)
            card.add(f"{medic.name}: {healing.packs_left(after, pack)} left", turn.ranks_of(medic))


class Injuries(Cog):
    game = DROKK

    @COMBAT.command("GM: deal damage, with no roll")
    async def damage(
        self,
        interaction: Interaction,
        targets: Targets,
        amount: Annotated[int, "How much", Range[int, 1, 9_999]],
        kind: Annotated[Damage, "What kind"] = "permanent",
        armour: Annotated[bool, "Whether armour counts"] = False,
        facet: Annotated[Literal["hed"], "To sap Hed alone, as when routing a faction"] | None = None,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("deal damage without a roll")
            if facet and kind == "disintegration":
                raise Refusal("Disintegration takes Str, never Hed. Choose another kind, or leave facet out.")
            victims = _living(turn, targets)
            card = Card(f"Damage to {who(name_the_seen(turn, victims))}", "bad")
            for victim in victims:
                worn, trait = harm.armour_at(victim) if armour else None, victim.trait("Hed") if facet else ""
                hit = harm.hurt(victim, amount, kind, scene_of(turn), worn, trait=trait)
                add_hit(turn, card, hit, kind.capitalize(), note=trait and f"to {trait}", named=len(victims) > 1)
            publish(turn, card)

    @COMBAT.command("Treat someone’s injuries")
    async def heal(
        self,
        interaction: Interaction,
        target: Annotated[Someone, "The patient"],
        treatment: Annotated[Treatment, "What they are given"],
        character: Annotated[Someone, "Who gives it, if not your own character"] = "",
        overrule: Overrule = False,
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            patient = turn.find(target)
            healing.require_patient(patient, treatment)
            if character or not turn.is_gm:
                require_able(turn.character, bodily=True)
            if treatment in ("speedheal", "rest") and not turn.is_gm and patient.owner != turn.user:
                whose = "their player or a GM" if patient.seat else "a GM"
                raise Refusal(f"Only {whose} can give {patient.name} {treatment}. Ask them, or use a medipack.")
            if treatment == "rest" and turn.fight and patient.id in turn.fight.members and not turn.is_gm:
                raise Refusal("There is no rest in the middle of a fight. Use a medipack, or ask the GM.")
            names = {"advanced": "an advanced medipack", "medipack": "a medipack", "radpills": "rad-pills"}
            card = Card(f"{patient.name} gets {names.get(treatment, treatment)}", "good")
            if treatment in healing.PACK_RANKS:
                _medipack(turn, card, patient, treatment, waived=overrule)
            elif treatment == "speedheal":
                turn.save(after := healing.speedheal(patient, turn.now))
                facet, wait = healing.worst_facet(patient), duration(after.timers[-1].due - turn.now)
                text = f"Full recovery in {wait}: an hour for each healthy rank of {facet}, the most reduced facet."
                add_about(turn, card, patient, text, "Full recovery takes some hours.")
            elif treatment == "radpills":
                turn.save(healing.rad_pills(patient, turn.now))
                card.add(f"Immune to radiation for {duration(healing.RAD_PILL_TIME)}. It cures nothing.")
            else:
                turn.save(healing.rest(patient))
                card.add("Temporary damage clears (ruling).")
            turn.show(card)

    @COMBAT.command("GM: expose some to fire, cold, drowning or the like")
    async def hazard(
        self,
        interaction: Interaction,
        targets: Targets,
        hazard: Annotated[Hazard, "What threatens them"],
        steps: Annotated[int, "How many steps of harm", Range[int, 1, 200]] | None = None,
        every: Annotated[str, "The time between steps, such as 1 min"] = "",
        kind: Annotated[Literal["permanent", "temporary"], "What kind"] = "permanent",
        incubation: Annotated[str, "A secret delay before it starts"] = "",
        flame: Annotated[str, "For fire or chemicals, such as 1/2/3"] = "",
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            turn.require_gm("bring on a hazard")
            victims = _living(turn, targets)
            if hazard not in (FIRE, CHEMICALS):
                if flame:
                    raise Refusal(f"Only fire and chemicals have a flame. For {hazard}, give steps or every.")
                rate, delay = (read_duration(typed) if typed else 0 for typed in (every, incubation))
                exposure = Exposure(hazard, kind == "permanent", steps or (0 if rate else 1), rate, delay)
                (turn.tell if delay else turn.show)(_expose(turn, victims, exposure))
                return
            if steps or every or incubation or kind != "permanent":
                raise Refusal("Fire and chemicals burn as incendiaries do. Give only flame, such as 1/2/3.")
            ranks = fire.read_flame(flame) if flame else fire.WEAKEST
            card = Card(f"{hazard.capitalize()}: {who(name_the_seen(turn, victims))}", "bad")
            card.add(f"{fire.flame_text(ranks)}{' (placeholder)' * (not flame)}, until /combat extinguish")
            for victim in victims:
                hit = fire.ignite(victim, ranks, scene_of(turn), harm.armour_at(victim), hazard)
                add_hit(turn, card, hit, "Impact", named=len(victims) > 1)
            publish(turn, card)

    @COMBAT.command("Put out a fire, or get someone out of a hazard")
    async def extinguish(
        self, interaction: Interaction, targets: Annotated[Targets, "Who, if not your own character"] = ""
    ) -> None:
        async with self.bot.act(interaction, DROKK) as turn:
            if not turn.is_gm:
                require_able(turn.character, bodily=True)
            saved = []
            for actor in turn.find_all(targets) if targets else [turn.character]:
                safe = fire.extinguish(actor)
                if turn.is_gm:
                    safe = without_timers(safe, *hazards.HAZARDS)
                saved += [safe] * (safe != actor)
            if not saved:
                rest = "or in a hazard. /gm clock lists those who are" if turn.is_gm else "Only a GM ends other hazards"
                raise Refusal(f"Nobody named is burning{' ' if turn.is_gm else '. '}{rest}.")
            turn.save(*saved)
            turn.show(Card(f"Out of danger: {who(name_the_seen(turn, saved))}", "good"))
