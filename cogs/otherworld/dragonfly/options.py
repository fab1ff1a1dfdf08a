"""The two command families, and the options that they share."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions.contexts import Action
from bot.actions.options import Between, TypedSoFar
from bot.actions.view import CampaignView
from bot.cog import Family
from cogs.options import in_campaign
from cogs.otherworld.dream import known_places, off_mission
from cogs.otherworld.game import OTHERWORLD
from rules.errors import Refusal
from rules.otherworld import energy
from rules.otherworld.character import MOST_ENERGY, Character
from rules.otherworld.missions import Case, Mission
from rules.records import Record


def the_mission(campaign: CampaignView[Character], named: Sequence[Record]) -> object:
    """Each mission follows another's case, so the latest case tells them apart."""
    return bool(campaign.get(Mission)), [case.id for case in campaign.all(Case)[-1:]]


DRAGONFLY = Family("dragonfly", "The Otherworld: rolls, powers, contests and nightmares", the_mission)
MISSION = Family("mission", "The Otherworld: cases, scenes, places and entities", the_mission)


def _places(campaign: CampaignView[Character], _: TypedSoFar) -> list[str]:
    return [place.name for place in reversed(known_places(campaign))]


def _entities(campaign: CampaignView[Character], _: TypedSoFar) -> list[str]:
    return [actor.name for actor in campaign.known if not actor.seat]


PlaceName = Annotated[str, "Which place", in_campaign(_places, OTHERWORLD)]
Entity = Annotated[str, "Which entity", in_campaign(_entities, OTHERWORLD)]
Energy = Annotated[int, "Energy to spend on the roll: +3 each", Between(0, MOST_ENERGY)]


def free_dragonfly(action: Action[Character]) -> Character:
    """Who acts, for something that the whole party shares in."""
    actor = action.character
    energy.require_dragonfly(actor)
    energy.require_free(actor)
    if off_mission(action.campaign, actor):
        raise Refusal(f"{actor.name} is not on this mission. Use /mission join first.")
    return actor
