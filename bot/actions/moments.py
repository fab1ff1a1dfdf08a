"""How long a button or a prompt stays good.

Each command declares its moment: a function of the campaign, and of the records that the button is bound to.
Once its value has changed, the button is stale. So is a button whose records have gone.
"""

import zlib
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from bot.actions.view import CampaignView
from rules.records import Record

Moment = Callable[[CampaignView[Any], Sequence[Record]], object]


def the_turn(campaign: CampaignView[Any], named: Sequence[Record]) -> int:
    """This turn of the fight, or a lull. It is the default, so that forgetting makes a button go stale too soon."""
    return campaign.fight.moment if campaign.fight else 0


def any_time(campaign: CampaignView[Any], named: Sequence[Record]) -> None:
    return None


def digest(value: object) -> int:
    return zlib.crc32(msgspec.json.encode(value))
