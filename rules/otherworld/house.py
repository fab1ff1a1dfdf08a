"""House rules."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.records import Value

Ties = Literal["succeed", "fail"]


class HouseRules(Value, frozen=True):
    ties: Annotated[Ties, Meta(description="whether an unopposed roll that equals its target succeeds")] = "succeed"
