"""The live mission board, and /mission status."""

from collections.abc import Iterable

from bot.actions.contexts import Query
from bot.actions.view import CampaignView
from bot.cards import EVERYONE, GMS, Board, Card
from bot.cog import Cog
from cogs.otherworld import cards, dream
from cogs.otherworld.dragonfly.options import MISSION
from cogs.otherworld.game import OTHERWORLD
from cogs.otherworld.sheets import age_words
from rules.otherworld.character import Character
from rules.otherworld.contests import Contest
from rules.otherworld.creations import DreamObject
from rules.otherworld.missions import Mission
from rules.wording import listed


def _elsewhere(campaign: CampaignView[Character], actor: Character, mission: Mission | None, known: set[int]) -> str:
    place = dream.place_at(campaign, actor.condition.place)
    if not place or actor.trapped or (mission and place.id == mission.scene.place):
        return ""
    return f" · in {place.name}" if place.id in known else " · elsewhere"


def _add_entities(campaign: CampaignView[Character], card: Card, mission: Mission | None, known: set[int]) -> None:
    entities = [actor for actor in campaign.actors if not actor.seat]
    if entities:
        card.add("Entities", GMS if all(each.hidden for each in entities) else EVERYONE, strong=True)
    for entity in entities:
        crafted = entity.condition.crafted
        notes = f" · {entity.stats.form}" * bool(entity.stats.form)
        if mission and mission.witness == entity.id:
            found = entity.condition.place or entity.condition.convinced
            notes += " · the witness" if found else " · the witness, yet to be found"
        notes += f" · tulpa, {age_words(crafted.age)}: {crafted.task}" if crafted else ""
        card.lines.append(campaign.status(entity, after=notes + _elsewhere(campaign, entity, mission, known)))
        if entity.stats.nature and not crafted:
            seers = {seer.owner for seer in campaign.present(entity.condition.read_by) if seer.owner}
            card.add(f"↳ {entity.stats.nature}", campaign.user if campaign.user in seers and not entity.hidden else GMS)


def state_of_play(campaign: CampaignView[Character]) -> Card:
    mission, known = campaign.get(Mission), {place.id for place in dream.open_places(campaign)}
    card = Card(f"Mission: {mission.name}" if mission else "Between missions")
    if mission:
        card.add(mission.brief).add(mission.secret and f"Secret: {mission.secret}", GMS)
        card.add(dream.scene_title(mission.scene), strong=True)
        if place := dream.place_at(campaign, mission.scene.place):
            dream.describe_place(card, place)
        for path in mission.scene.paths:
            card.add(f"A way round: {path}")
        card.add("A dragonfly is leading the way out." * bool(mission.guide))
    for contest in campaign.all(Contest):
        card.add(cards.tally(campaign, contest), strong=True)
        card.offer(cards.contest_button(contest, f"Roll: {contest.name}"))
    if party := dream.party_of(campaign):
        card.add("Party", strong=True)
    for member in party:
        power = f" · {member.stats.power}" if member.stats.power else ""
        card.lines.append(campaign.status(member, after=power + _elsewhere(campaign, member, mission, known)))
    _add_entities(campaign, card, mission, known)
    if objects := campaign.all(DreamObject):
        card.add("Objects", strong=True)
    for each in objects:
        card.add(f"{each.name}: held by {dream.named(campaign.present([each.holder])) or 'nobody'}")
    return card


class MissionBoard(Cog):
    game = OTHERWORLD

    def boards(self, campaign: CampaignView[Character]) -> Iterable[Board]:
        return [Board("mission", state_of_play(campaign))] if campaign.get(Mission) or campaign.all(Contest) else []

    @MISSION.command("Show where things stand: the scene, the party, entities, objects and places", redraw=True)
    async def status(self, query: Query[Character]) -> None:
        card, known = state_of_play(query.campaign), dream.open_places(query.campaign)
        if places := dream.known_places(query.campaign):
            card.add("Places", strong=True)
        for place in reversed(places):
            visitors = [seat.name for seat in query.campaign.seats if place.id in seat.condition.visited]
            unvisited = "not yet visited" if place in known else "unknown to the players"
            card.add(f"{place.name}: {f'visited by {listed(visitors)}' if visitors else unvisited}")
        query.tell(card if query.campaign.get(Mission) else card.add("A GM opens a case with /mission start."))
