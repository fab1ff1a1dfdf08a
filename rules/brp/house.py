"""House rules."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.records import Value

Fumble = Literal["00", "99-00"]
Edition = Literal["stormbringer", "universal"]
FumbleLevels = Literal["2", "3"]


class HouseRules(Value, frozen=True):
    edition: Annotated[
        Edition, Meta(description="whose grades and wounds: the article’s Stormbringer, or the current rulebook’s")
    ] = "stormbringer"
    fumble: Annotated[Fumble, Meta(description="the rolls that fumble, in the stormbringer edition")] = "00"
    fumble_levels: Annotated[FumbleLevels, Meta(description="a fumble’s failure levels in a new project")] = "2"
    aim: Annotated[
        Literal["tenths", "flat"], Meta(description="whether each aid to aim adds a tenth of the chance, or 5")
    ] = "tenths"
    blow_through: Annotated[
        Literal["off", "on"], Meta(description="whether armour piercing comes off damage to the unarmoured")
    ] = "off"
