"""Options that /gunfight's commands share."""

from typing import Annotated, Any

from discord.app_commands import Range

from bot.actions.view import Table
from cogs.brp.game import BRP
from cogs.options import at_table
from rules.brp import weapons
from rules.brp.character import Burst, Character, Fire


def _guns(table: Table[Character], _: Any) -> list[str]:
    own = [gun.name for seat in table.mine for gun in weapons.carried(seat, table.shelf)]
    return [*own, *(entry.name for entry in table.shelf.visible("weapon"))]


Gun = Annotated[str, "If not the one in hand", at_table(_guns, BRP)]
FireMode = Annotated[Fire, "Snap is one more shot, a step harder. Area keeps heads down"]
BurstMode = Annotated[Burst, "For an automatic. A narrow burst can hit several times; a wide one is easier"]
Rounds = Annotated[int, "How many in a burst (up to 10) or in area fire (15 to 30)", Range[int, 1, 30]]
