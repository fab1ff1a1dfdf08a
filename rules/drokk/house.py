"""House rules."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.records import Value


class HouseRules(Value, frozen=True):
    armour: Annotated[
        Literal["subtract", "threshold"], Meta(description="whether armour that is beaten still comes off the damage")
    ] = "subtract"
