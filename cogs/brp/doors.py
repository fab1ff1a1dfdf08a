"""Two doors to one fight: /melee and /gunfight."""

from bot.actions.view import CampaignView
from rules.brp import turns
from rules.brp.character import Character

FAMILY = "gunfight"


def is_melee(campaign: CampaignView[Character]) -> bool:
    return campaign.get(turns.Melee) is not None


def family(campaign: CampaignView[Character]) -> str:
    """The door by which the fight was started."""
    return "melee" if is_melee(campaign) else FAMILY
