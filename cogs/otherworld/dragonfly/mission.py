"""/mission start, join, leave, end and history: a case from briefing to testimony."""

from typing import Annotated

from msgspec.structs import replace

from bot.cards import GMS, Button, Card, call
from bot.cog import Cog
from bot.request import Interaction
from cogs.general.call import drop_calls
from cogs.options import Entered, Targets, Who
from cogs.otherworld import dream
from cogs.otherworld.dragonfly import prepare
from cogs.otherworld.dragonfly.options import MISSION, Entity, PlaceName
from cogs.otherworld.dream import Acting, named
from cogs.otherworld.game import OTHERWORLD
from rules import limits, names
from rules.errors import Refusal
from rules.otherworld import cases, energy, loops, missions, places
from rules.otherworld.character import Character, Stats
from rules.otherworld.contests import Contest
from rules.otherworld.loops import SceneStart
from rules.otherworld.missions import Case, Mission, Outcome, Scene
from rules.otherworld.places import Place
from rules.records import changed
from rules.wording import counted, listed


def _rest(turn: Acting) -> None:
    """Those who have left the campaign too, so that they come back rested."""
    turn.remove(*turn.all(Contest), *turn.all(SceneStart))
    drop_calls(turn)
    turn.save(*(missions.rested(actor) for actor in turn.all(Character) if actor.seat))


def _free_name(name: str, taken: list[Character] | list[Place]) -> str:
    return names.numbered(name, 1, (each.name for each in taken))[0]


def _deal(turn: Acting, card: Card, mission: Mission, witness: str) -> str:
    """Saves the mission with what was not typed filled in, and returns the witness's name."""
    dealt = cases.deal(turn.dice)
    # The tables are public, so the dice would tell a player the secret half.
    card.dice_to = GMS
    witness = witness or _free_name(dealt.victim.name, turn.actors)
    secret = "\n".join(filter(None, (mission.secret, dealt.secret)))[: limits.NOTE]
    name = mission.name or dealt.victim.case
    turn.save(replace(mission, name=name, brief=mission.brief or dealt.brief(witness), secret=secret))
    scape = dealt.dreamscape
    place = dream.new_place(turn, _free_name(scape.name, turn.all(Place)))
    turn.save(replace(place, kind="dead", description=scape.description, meaning=scape.meaning))
    met = dealt.obstacle
    stats = replace(prepare.library_stats(turn, met.name), nature=met.nature, meaning=met.meaning)
    obstacle = prepare.add_entity(turn, _free_name(met.name, turn.actors), stats, hidden=True)
    if not prepare.entity_named(turn, witness):
        spirit = prepare.add_entity(turn, witness, Stats(bonus=0, nature="spirit", meaning=f"It wants {dealt.wants}."))
        turn.save(changed(spirit, place=place.id))
    card.offer(
        Button(f"Reveal {obstacle.name}", call("npc reveal", targets=obstacle.name), to=GMS),
        Button("Open a scene in the dreamscape", call("mission scene", place=place.name), to=GMS),
    )
    return witness


def _first_place(turn: Acting, typed: str) -> Place:
    if typed:
        return dream.place_for(turn, typed)
    return names.exact(places.INBETWEEN, turn.all(Place)) or dream.new_place(turn, places.INBETWEEN)


class Missions(Cog):
    game = OTHERWORLD

    @MISSION.command("GM: open a case and its first scene. With no name, I deal you one")
    async def start(
        self,
        interaction: Interaction,
        name: Annotated[str, "The case’s name"] = "",
        brief: prepare.Brief = "",
        secret: Annotated[str, "What only the GMs know"] = "",
        witness: Annotated[Entity, "The spirit to bring back"] = "",
        party: Annotated[Targets, "Who goes, if not every Dragonfly with a seat"] = "",
        place: Annotated[PlaceName, "Where it opens, if not the InBetween"] = "",
        deal: Annotated[bool, "Roll up a victim, a dreamscape, an obstacle and what the spirit wants"] | None = None,
        dice: Entered = "",
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            turn.require_gm("start a mission")
            if running := turn.get(Mission):
                raise Refusal(f"{running.name} is still under way. Finish it with /mission end.")
            deal = not (name or brief or secret or witness) if deal is None else deal
            if not name and not deal:
                raise Refusal("A case needs a name. Give one, or add deal:True.")
            going = [each for each in (turn.find_all(party) if party else turn.seats) if each.is_dragonfly]
            if party and not going:
                raise Refusal("None of those is a Dragonfly. Name players’ characters, or leave party out.")
            _rest(turn)
            turn.typed_secret = bool(secret)
            witness = witness and dream.entity_meant(turn, witness)
            first, card = _first_place(turn, place), Card("", "good")
            mission = Mission(
                name and names.clean_name(name),
                names.clean_note(brief),
                names.clean_note(secret),
                party=tuple(each.id for each in going),
                scene=Scene(place=first.id),
            )
            turn.save(mission)
            witness = _deal(turn, card, mission, witness) if deal else witness
            spirit = [prepare.set_witness(turn, witness)] if witness else []
            dream.move(turn, going, first.id)
            dream.mark_start(turn)

            mission = dream.require_mission(turn)
            card.title = f"Mission: {mission.name}"
            card.add(mission.brief).add(mission.secret and f"Secret: {mission.secret}", GMS)
            card.add(f"Witness: {named(spirit)}" * bool(spirit))
            card.add(f"Party: {named(going)}" if going else "Nobody is in the party yet: use /mission join.")
            if unapproved := [each for each in going if not each.approved]:
                card.add(f"Not yet approved: {named(unapproved)}", GMS)
            dream.describe_place(card.add(dream.scene_title(mission.scene), strong=True), first)
            card.add("GM: what I dealt, and buttons for it, are under Details." * deal)
            turn.show(card.offer(Button("Write the brief", call("mission brief"), to=GMS, once=False)))

    @MISSION.command("Join the mission that is under way")
    async def join(self, interaction: Interaction, character: Annotated[Who, "Who, if not your own"] = "") -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            mission, actor = dream.require_mission(turn), turn.character
            energy.require_dragonfly(actor)
            if actor.id in mission.party:
                raise Refusal(f"{actor.name} is already on {mission.name}. /mission status shows the party.")
            turn.save(replace(mission, party=(*mission.party, actor.id)))
            dream.move(turn, [] if actor.trapped else [actor], mission.scene.place)
            turn.save(*(loops.with_latecomer(start, turn.fresh(actor)) for start in turn.all(SceneStart)))
            turn.show(Card(f"{actor.name} joins {mission.name}", "good", [turn.status(actor)]))

    @MISSION.command("Sit this mission out, with no share of its reward")
    async def leave(self, interaction: Interaction, character: Annotated[Who, "Who, if not your own"] = "") -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            mission, actor = dream.require_mission(turn), turn.character
            if actor.id not in mission.party:
                raise Refusal(f"{actor.name} is not on {mission.name}. /mission status shows the party.")
            turn.save(replace(mission, party=tuple(key for key in mission.party if key != actor.id)))
            card = Card(f"{actor.name} sits out {mission.name}")
            turn.show(card.add("They will have no share of its reward, unless they come back with /mission join."))

    @MISSION.command("GM: close the case. Success raises each Dragonfly’s maximum Energy by 1")
    async def end(
        self,
        interaction: Interaction,
        outcome: Annotated[Outcome, "How it ended"],
        testimony: Annotated[str, "What the court heard, for the history"] = "",
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            turn.require_gm("end a mission")
            if not (mission := turn.get(Mission)):
                raise Refusal("There is no mission under way to end. /mission history shows those that have ended.")
            party, past = dream.party_of(turn), turn.all(Case)
            witness = next((each for each in turn.present([mission.witness]) if not each.hidden), None)
            testimony = names.clean_note(testimony)
            case = missions.closed(mission, outcome, witness.name if witness else None, testimony, past)
            turn.remove(mission, *past[: 1 - missions.MOST_CASES])
            turn.save(replace(case, id=turn.new_id()))
            gone = turn.present(mission.entities)
            turn.dismiss(*gone)
            turn.save(*(changed(each, convinced=False, place=None) for each in turn.actors if not each.seat))
            _rest(turn)
            card = Card(f"{mission.name}: {outcome}", "great" if outcome == "success" else "bad")
            card.add(case.testimony and f"Testimony: {case.testimony}")
            if outcome == "success":
                turn.save(*(missions.rewarded(turn.fresh(member)) for member in party))
                card.add(f"Maximum Energy goes up by {missions.REWARD} for {named(party) or 'nobody'}.")
                if witness and not witness.condition.convinced:
                    card.add(f"{witness.name} was never convinced. If this is a slip, use Undo.")
                if absent := [seat for seat in turn.seats if seat.is_dragonfly and seat.id not in mission.party]:
                    card.add(f"Not in the party, so no reward: {named(absent)}")
            else:
                card.add("No reward. Everyone wakes, rested.")
            card.add(f"NPCs gone with the case: {listed(each.name for each in gone)}" * bool(gone), GMS)
            turn.show(card)

    @MISSION.command("Show the cases that have ended, latest first")
    async def history(self, interaction: Interaction) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            card = Card("Case history")
            for case in reversed(turn.all(Case)):
                party = [actor for key in case.party if (actor := turn.get(Character, key))]
                card.add(f"{case.number}. {case.name}: {case.outcome}", strong=True).add(case.brief)
                facts = named(party), counted(case.scenes, "scene"), case.witness and f"witness {case.witness}"
                card.add(" · ".join(filter(None, facts))).add(case.testimony and f"Testimony: {case.testimony}")
                card.add(case.secret and f"Secret: {case.secret}", GMS)
            turn.tell(card if card.lines else card.add("None yet. A GM closes a case with /mission end."))
