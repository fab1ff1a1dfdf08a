"""/mission start, join, leave, end and history: a case from briefing to testimony."""

from collections.abc import Iterable
from typing import Annotated

from msgspec.structs import replace

from bot.actions.contexts import Action, Query
from bot.cards import GMS, Button, Card, Field, call
from bot.cog import Cog, button_only
from cogs.general.call import drop_calls
from cogs.options import Entered, Targets, Who
from cogs.otherworld import dream, onward
from cogs.otherworld.dragonfly import prepare
from cogs.otherworld.dragonfly.options import MISSION, EntityName, PlaceName, the_mission, the_way_out
from cogs.otherworld.game import OTHERWORLD
from rules import limits, names
from rules.errors import Refusal
from rules.otherworld import cases, energy, loops, missions, places
from rules.otherworld.character import Character
from rules.otherworld.contests import Contest
from rules.otherworld.loops import SceneStart
from rules.otherworld.missions import Case, Mission, Outcome, Scene
from rules.otherworld.places import Place
from rules.outcomes import Settled, Verdict
from rules.records import changed
from rules.wording import counted, listed


def _rest(action: Action[Character]) -> None:
    """Clears away contests, and rests every seat: those who have left too, so that they come back rested."""
    action.change.remove(*action.campaign.all(Contest), *action.campaign.all(SceneStart))
    action.change.dismiss(*(actor for actor in action.campaign.actors if actor.condition.makeshift))
    drop_calls(action)
    action.change.save(*(missions.rested(actor) for actor in action.campaign.all(Character) if actor.seat))


def _names(actors: Iterable[Character]) -> str:
    return listed(actor.name for actor in actors)


def _dreamscape(action: Action[Character], dealt: cases.Dreamscape) -> Place:
    """One that was dealt before and never found is used again, since a number on the name would betray it."""
    name = places.free_name(dealt.name, dream.open_places(action.campaign))
    place = names.exact(name, action.campaign.all(Place)) or dream.new_place(action, name)
    description, meaning = place.description or dealt.description, place.meaning or dealt.meaning
    action.change.save(place := replace(place, kind=place.kind or "dead", description=description, meaning=meaning))
    return place


def _deal(action: Action[Character], card: Card, witness: Character | None, new_witness: str) -> Character:
    """Fills in what the GM left out of the mission, and returns its witness."""
    campaign, change, dealt = action.campaign, action.change, cases.deal(action.dice)
    # The tables are public, so the dice would tell a player the secret half.
    card.dice_to = GMS
    place = _dreamscape(action, dealt.dreamscape)
    if not witness:
        name = new_witness or change.free_names(dealt.victim.name)[0]
        change.save(witness := changed(prepare.add_spirit(action, name, f"It wants {dealt.wants}."), place=place.id))
    met = dealt.obstacle
    stats = replace(prepare.library_stats(campaign, met.name), nature=met.nature, meaning=met.meaning)
    obstacle = prepare.add_entity(action, change.free_names(met.name, hidden=True)[0], stats, hidden=True)
    mission = dream.require_mission(campaign)
    secret = "\n".join(filter(None, (mission.secret, dealt.secret(place.called, obstacle.called))))[: limits.NOTE]
    # Cleaning it leaves a hidden witness unnamed.
    brief = mission.brief or names.clean_note(dealt.brief(witness.name))
    change.save(replace(mission, name=mission.name or dealt.victim.case, brief=brief, secret=secret))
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
        secret: prepare.SecretHalf = "",
        witness: Annotated[EntityName, "The spirit to bring back"] = "",
        party: Annotated[Targets[Character], "Who goes, if not every Dragonfly with a seat"] = (),
        place: Annotated[PlaceName, "Where it opens, if not the InBetween"] = "",
        deal: Annotated[bool, "Roll up a victim, a dreamscape, an obstacle and what the spirit wants"] | None = None,
        dice: Entered = "",
    ) -> None:
        campaign = action.campaign
        if running := campaign.get(Mission):
            raise Refusal(f"{running.name} is still under way. Finish it with /mission end.")
        deal = not (name or brief or secret or witness) if deal is None else deal
        if not name and not deal:
            raise Refusal("A case needs a name. Give one, or add deal:True.")
        going = [each for each in (party or campaign.seats) if each.is_dragonfly]
        if party and not going:
            raise Refusal("None of those is a Dragonfly. Name players’ characters, or leave party out.")
        _rest(action)
        spirit = dream.entity_meant(action, witness) if witness else None
        first, card = _first_place(action, place), Card("", "good")
        mission = Mission(
            name and names.clean_name(name),
            names.clean_note(brief),
            names.clean_note(secret),
            party=tuple(each.id for each in going),
            scene=Scene(place=first.id),
        )
        action.change.save(mission)
        if deal:
            spirit = _deal(action, card, spirit, witness)
        elif witness and not spirit:
            spirit = prepare.add_spirit(action, witness)
        if spirit:
            prepare.set_witness(action, spirit)
        dream.move(action, going, first.id)
        dream.mark_start(action)

        mission = dream.require_mission(campaign)
        card.title = f"Mission: {mission.name}"
        card.add(mission.brief).add(mission.secret and f"Secret: {mission.secret}", GMS)
        if spirit:
            card.add(f"Witness: {spirit.name}")
        card.add(f"Party: {_names(going)}" if going else "Nobody is in the party yet: use /mission join.")
        if unapproved := [each for each in going if not each.approved]:
            card.add(f"Not yet approved: {_names(unapproved)}", GMS)
        card.add(dream.scene_title(mission.scene), strong=True, rule=True)
        dream.describe_place(campaign, card, campaign.get(Place, first.id) or first)
        if deal:
            card.add("GM: what I dealt is under Details.", small=True)
        onward.call_onward(action)
        action.show(card.offer(Button("Write the brief", call("mission brief"), to=GMS, once=False)))

    @button_only("mission start write", gm=True, moment=the_mission, conspicuous=True)
    async def write(self, action: Action[Character]) -> None:
        boxes = [Field("Name", hint="The Bookkeeper"), *prepare.brief_boxes("", "", "")]
        name, brief, secret, witness = (typed.strip() for typed in action.ask.form("case", "A new case", boxes))
        if not name:
            raise Refusal("A case needs a name.")
        await self.start(action, name, brief, secret, witness)

    @MISSION.command("Join the mission that is under way")
    async def join(self, action: Action[Character], character: Annotated[Who, "Who, if not your own"] = None) -> None:
        campaign = action.campaign
        mission, actor = dream.require_mission(campaign), action.character
        energy.require_dragonfly(actor)
        if actor.id in mission.party:
            raise Refusal(f"{actor.name} is already on {mission.name}. /mission status shows the party.")
        action.change.save(replace(mission, party=(*mission.party, actor.id)))
        dream.move(action, [] if actor.trapped else [actor], mission.scene.place)
        action.change.save(*(loops.with_latecomer(start, campaign.fresh(actor)) for start in campaign.all(SceneStart)))
        action.show(Card(f"{actor.name} joins {mission.name}", "good", [campaign.status(actor)]))

    @MISSION.command("Sit this mission out, with no share of its reward")
    async def leave(self, action: Action[Character], character: Annotated[Who, "Who, if not your own"] = None) -> None:
        mission, actor = dream.require_mission(action.campaign), action.character
        if actor.id not in mission.party:
            raise Refusal(f"{actor.name} is not on {mission.name}. /mission status shows the party.")
        action.change.save(replace(mission, party=tuple(key for key in mission.party if key != actor.id)))
        card = Card(f"{actor.name} sits out {mission.name}")
        action.show(card.add("They will have no share of its reward, unless they come back with /mission join."))

    @MISSION.command("Close the case. Success raises each Dragonfly’s maximum Energy by 1", gm=True, moment=the_way_out)
    async def end(
        self,
        action: Action[Character],
        outcome: Annotated[Outcome, "How it ended"],
        testimony: Annotated[str, "What the court heard, for the history"] = "",
    ) -> None:
        campaign = action.campaign
        if not (mission := campaign.get(Mission)):
            raise Refusal("There is no mission under way to end. /mission history shows those that have ended.")
        party, past = dream.party_of(campaign), campaign.all(Case)
        # Every player can read the history, so it keeps no hidden witness's name.
        witness = next((each for each in campaign.present([mission.witness]) if not each.hidden), None)
        testimony = names.clean_note(testimony)
        case = missions.closed(mission, outcome, witness.called if witness else None, testimony, past)
        action.change.remove(mission, *past[: 1 - missions.MOST_CASES])
        action.change.save(replace(case, id=action.change.new_id()))
        gone = campaign.present(mission.entities)
        action.change.dismiss(*gone)
        action.change.save(*(changed(each, convinced=False, place=None) for each in campaign.actors if not each.seat))
        _rest(action)
        card = Card(f"{mission.name}: {outcome}", "great" if outcome == "success" else "bad")
        card.record(Settled(kind=mission.kind_tag(), name=mission.name, verdict=Verdict(outcome)))
        card.add(case.testimony and f"Testimony: {case.testimony}")
        if outcome == "success":
            action.change.save(*(missions.rewarded(campaign.fresh(member)) for member in party))
            card.add(f"Maximum Energy goes up by {missions.REWARD} for {_names(party) or 'nobody'}.")
            if witness and not witness.condition.convinced:
                card.add(f"{witness.name} was never convinced. If this is a slip, use Undo.", small=True)
            if absent := [seat for seat in campaign.seats if seat.is_dragonfly and seat.id not in mission.party]:
                card.add(f"Not in the party, so no reward: {_names(absent)}", small=True)
        else:
            card.add("No reward. Everyone wakes, rested.")
        if gone:
            card.add(f"NPCs gone with the case: {_names(gone)}", GMS)
        action.show(card.offer(onward.DEAL))

    @MISSION.command("Show the cases that have ended, latest first")
    async def history(self, query: Query[Character]) -> None:
        card = Card("Case history")
        for case in reversed(query.campaign.all(Case)):
            party = [actor for key in case.party if (actor := query.campaign.get(Character, key))]
            card.add(f"{case.number}. {case.name}: {case.outcome}", strong=True, rule=True).add(case.brief)
            facts = _names(party), counted(case.scenes, "scene"), case.witness and f"witness {case.witness}"
            card.add(" · ".join(filter(None, facts)), small=True).add(case.testimony and f"Testimony: {case.testimony}")
            card.add(case.secret and f"Secret: {case.secret}", GMS)
        query.tell(card if card.lines else card.add("None yet. A GM closes a case with /mission end."))
