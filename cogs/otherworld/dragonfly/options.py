"""The two command families, and the options that they share."""

from typing import Annotated, Any

from discord.app_commands import Range

from bot.cog import Family
from cogs.options import at_table
from cogs.otherworld.dream import Acting, Reading, known_places, off_mission
from cogs.otherworld.game import OTHERWORLD
from rules.errors import Refusal
from rules.otherworld import energy
from rules.otherworld.character import MOST_ENERGY, Character

DRAGONFLY = Family("dragonfly", "The Otherworld: rolls, powers, contests and nightmares")
MISSION = Family("mission", "The Otherworld: cases, scenes, places and entities")


def _places(table: Reading, _: Any) -> list[str]:
    return [place.name for place in reversed(known_places(table))]


def _entities(table: Reading, _: Any) -> list[str]:
    return [actor.name for actor in table.known if not actor.seat]


PlaceName = Annotated[str, "Which place", at_table(_places, OTHERWORLD)]
Entity = Annotated[str, "Which entity", at_table(_entities, OTHERWORLD)]
Energy = Annotated[int, "Energy to spend on the roll: +3 each", Range[int, 0, MOST_ENERGY]]


def free_dragonfly(turn: Acting) -> Character:
    """Who acts, for something that the whole party shares in."""
    actor = turn.character
    energy.require_dragonfly(actor)
    energy.require_free(actor)
    if off_mission(turn, actor):
        raise Refusal(f"{actor.name} is not on this mission. Use /mission join first.")
    return actor
