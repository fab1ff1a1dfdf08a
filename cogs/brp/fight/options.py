"""Options that /gunfight's commands share."""

from typing import Annotated

from bot.actions.options import Between, TypedSoFar
from bot.actions.view import CampaignView
from cogs.brp.game import BRP
from cogs.options import in_campaign
from rules.brp import weapons
from rules.brp.character import Burst, Character, Fire


def _guns(campaign: CampaignView[Character], _: TypedSoFar) -> list[str]:
    own = [gun.name for seat in campaign.mine for gun in weapons.carried(seat, campaign.shelf)]
    return [*own, *(entry.name for entry in campaign.shelf.visible("weapon"))]


Gun = Annotated[str, "If not the one in hand", in_campaign(_guns, BRP)]
FireMode = Annotated[Fire, "Snap is one more shot, a step harder. Area keeps heads down"]
BurstMode = Annotated[Burst, "For an automatic. A narrow burst can hit several times; a wide one is easier"]
Rounds = Annotated[int, "How many in a burst (up to 10) or in area fire (15 to 30)", Between(1, 30)]
