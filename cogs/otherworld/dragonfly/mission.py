"""/mission start, join, leave, end and history: a case from briefing to testimony."""

from typing import Annotated

from msgspec.structs import replace

from bot.actions.contexts import Action, Query
from bot.actions.options import Secret
from bot.cards import GMS, Button, Card, call
from bot.cog import Cog
from cogs.general.call import drop_calls
from cogs.options import Entered, Targets, Who
from cogs.otherworld import dream
from cogs.otherworld.dragonfly import prepare
from cogs.otherworld.dragonfly.options import MISSION, Entity, PlaceName
from cogs.otherworld.dream import named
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


def _rest(action: Action[Character]) -> None:
    """Those who have left the campaign too, so that they come back rested."""
    action.change.remove(*action.campaign.all(Contest), *action.campaign.all(SceneStart))
    drop_calls(action)
    action.change.save(*(missions.rested(actor) for actor in action.campaign.all(Character) if actor.seat))


def _free_name(name: str, taken: list[Character] | list[Place]) -> str:
    return names.numbered(name, 1, (each.name for each in taken))[0]


def _deal(action: Action[Character], card: Card, mission: Mission, witness: str) -> str:
    """Saves the mission with what was not typed filled in, and returns the witness's name."""
    dealt = cases.deal(action.dice)
    # The tables are public, so the dice would tell a player the secret half.
    card.dice_to = GMS
    witness = witness or _free_name(dealt.victim.name, action.campaign.actors)
    secret = "\n".join(filter(None, (mission.secret, dealt.secret)))[: limits.NOTE]
    name = mission.name or dealt.victim.case
    action.change.save(replace(mission, name=name, brief=mission.brief or dealt.brief(witness), secret=secret))
    scape = dealt.dreamscape
    place = dream.new_place(action, _free_name(scape.name, action.campaign.all(Place)))
    action.change.save(replace(place, kind="dead", description=scape.description, meaning=scape.meaning))
    met = dealt.obstacle
    stats = replace(prepare.library_stats(action, met.name), nature=met.nature, meaning=met.meaning)
    obstacle = prepare.add_entity(action, _free_name(met.name, action.campaign.actors), stats, hidden=True)
    if not prepare.entity_named(action, witness):
        spirit = prepare.add_entity(
            action, witness, Stats(bonus=0, nature="spirit", meaning=f"It wants {dealt.wants}.")
        )
        action.change.save(changed(spirit, place=place.id))
    card.offer(
        Button(f"Reveal {obstacle.name}", call("npc reveal", targets=obstacle), to=GMS),
        Button("Open a scene in the dreamscape", call("mission scene", place=place), to=GMS),
    )
    return witness


def _first_place(action: Action[Character], typed: str) -> Place:
    if typed:
        return dream.place_for(action, typed)
    return names.exact(places.INBETWEEN, action.campaign.all(Place)) or dream.new_place(action, places.INBETWEEN)


class Missions(Cog):
    game = OTHERWORLD

    @MISSION.command("Open a case and its first scene. With no name, I deal you one", gm=True, conspicuous=True)
    async def start(
        self,
        action: Action[Character],
        name: Annotated[str, "The case’s name"] = "",
        brief: prepare.Brief = "",
        secret: Annotated[Secret[str], "What only the GMs know"] = "",
        witness: Annotated[Entity, "The spirit to bring back"] = "",
        party: Annotated[Targets[Character], "Who goes, if not every Dragonfly with a seat"] = (),
        place: Annotated[PlaceName, "Where it opens, if not the InBetween"] = "",
        deal: Annotated[bool, "Roll up a victim, a dreamscape, an obstacle and what the spirit wants"] | None = None,
        dice: Entered = "",
    ) -> None:
        if running := action.campaign.get(Mission):
            raise Refusal(f"{running.name} is still under way. Finish it with /mission end.")
        deal = not (name or brief or secret or witness) if deal is None else deal
        if not name and not deal:
            raise Refusal("A case needs a name. Give one, or add deal:True.")
        going = [each for each in (party or action.campaign.seats) if each.is_dragonfly]
        if party and not going:
            raise Refusal("None of those is a Dragonfly. Name players’ characters, or leave party out.")
        _rest(action)
        witness = witness and dream.entity_meant(action, witness)
        first, card = _first_place(action, place), Card("", "good")
        mission = Mission(
            name and names.clean_name(name),
            names.clean_note(brief),
            names.clean_note(secret),
            party=tuple(each.id for each in going),
            scene=Scene(place=first.id),
        )
        action.change.save(mission)
        witness = _deal(action, card, mission, witness) if deal else witness
        spirit = [prepare.set_witness(action, witness)] if witness else []
        dream.move(action, going, first.id)
        dream.mark_start(action)

        mission = dream.require_mission(action.campaign)
        card.title = f"Mission: {mission.name}"
        card.add(mission.brief).add(mission.secret and f"Secret: {mission.secret}", GMS)
        card.add(f"Witness: {named(spirit)}" * bool(spirit))
        card.add(f"Party: {named(going)}" if going else "Nobody is in the party yet: use /mission join.")
        if unapproved := [each for each in going if not each.approved]:
            card.add(f"Not yet approved: {named(unapproved)}", GMS)
        dream.describe_place(card.add(dream.scene_title(mission.scene), strong=True), first)
        card.add("GM: what I dealt, and buttons for it, are under Details." * deal)
        action.show(card.offer(Button("Write the brief", call("mission brief"), to=GMS, once=False)))

    @MISSION.command("Join the mission that is under way")
    async def join(self, action: Action[Character], character: Annotated[Who, "Who, if not your own"] = None) -> None:
        mission, actor = dream.require_mission(action.campaign), action.character
        energy.require_dragonfly(actor)
        if actor.id in mission.party:
            raise Refusal(f"{actor.name} is already on {mission.name}. /mission status shows the party.")
        action.change.save(replace(mission, party=(*mission.party, actor.id)))
        dream.move(action, [] if actor.trapped else [actor], mission.scene.place)
        action.change.save(
            *(loops.with_latecomer(start, action.campaign.fresh(actor)) for start in action.campaign.all(SceneStart))
        )
        action.show(Card(f"{actor.name} joins {mission.name}", "good", [action.campaign.status(actor)]))

    @MISSION.command("Sit this mission out, with no share of its reward")
    async def leave(self, action: Action[Character], character: Annotated[Who, "Who, if not your own"] = None) -> None:
        mission, actor = dream.require_mission(action.campaign), action.character
        if actor.id not in mission.party:
            raise Refusal(f"{actor.name} is not on {mission.name}. /mission status shows the party.")
        action.change.save(replace(mission, party=tuple(key for key in mission.party if key != actor.id)))
        card = Card(f"{actor.name} sits out {mission.name}")
        action.show(card.add("They will have no share of its reward, unless they come back with /mission join."))

    @MISSION.command("Close the case. Success raises each Dragonfly’s maximum Energy by 1", gm=True)
    async def end(
        self,
        action: Action[Character],
        outcome: Annotated[Outcome, "How it ended"],
        testimony: Annotated[str, "What the court heard, for the history"] = "",
    ) -> None:
        if not (mission := action.campaign.get(Mission)):
            raise Refusal("There is no mission under way to end. /mission history shows those that have ended.")
        party, past = dream.party_of(action.campaign), action.campaign.all(Case)
        witness = next((each for each in action.campaign.present([mission.witness]) if not each.hidden), None)
        testimony = names.clean_note(testimony)
        case = missions.closed(mission, outcome, witness.name if witness else None, testimony, past)
        action.change.remove(mission, *past[: 1 - missions.MOST_CASES])
        action.change.save(replace(case, id=action.change.new_id()))
        gone = action.campaign.present(mission.entities)
        action.change.dismiss(*gone)
        action.change.save(
            *(changed(each, convinced=False, place=None) for each in action.campaign.actors if not each.seat)
        )
        _rest(action)
        card = Card(f"{mission.name}: {outcome}", "great" if outcome == "success" else "bad")
        card.add(case.testimony and f"Testimony: {case.testimony}")
        if outcome == "success":
            action.change.save(*(missions.rewarded(action.campaign.fresh(member)) for member in party))
            card.add(f"Maximum Energy goes up by {missions.REWARD} for {named(party) or 'nobody'}.")
            if witness and not witness.condition.convinced:
                card.add(f"{witness.name} was never convinced. If this is a slip, use Undo.")
            if absent := [seat for seat in action.campaign.seats if seat.is_dragonfly and seat.id not in mission.party]:
                card.add(f"Not in the party, so no reward: {named(absent)}")
        else:
            card.add("No reward. Everyone wakes, rested.")
        card.add(f"NPCs gone with the case: {listed(each.name for each in gone)}" * bool(gone), GMS)
        action.show(card)

    @MISSION.command("Show the cases that have ended, latest first")
    async def history(self, query: Query[Character]) -> None:
        card = Card("Case history")
        for case in reversed(query.campaign.all(Case)):
            party = [actor for key in case.party if (actor := query.campaign.get(Character, key))]
            card.add(f"{case.number}. {case.name}: {case.outcome}", strong=True).add(case.brief)
            facts = named(party), counted(case.scenes, "scene"), case.witness and f"witness {case.witness}"
            card.add(" · ".join(filter(None, facts))).add(case.testimony and f"Testimony: {case.testimony}")
            card.add(case.secret and f"Secret: {case.secret}", GMS)
        query.tell(card if card.lines else card.add("None yet. A GM closes a case with /mission end."))
