"""House rules."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.records import Value

Fumble = Literal["00", "99-00"]
FumbleLevels = Literal["2", "3"]


class HouseRules(Value, frozen=True):
    fumble: Annotated[Fumble, Meta(description="the rolls that fumble")] = "00"
    fumble_levels: Annotated[FumbleLevels, Meta(description="a fumble’s failure levels in a new project")] = "2"
    aim: Annotated[
        Literal["tenths", "flat"], Meta(description="whether each aid to aim adds a tenth of the chance, or 5")
    ] = "tenths"
    blow_through: Annotated[
        Literal["off", "on"], Meta(description="whether armour piercing comes off damage to the unarmoured")
    ] = "off"
