"""Chases, on the road and in warp."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from rules.drokk.character import Character
from rules.drokk.house import Scene
from rules.records import Id, Record

# Ruling, with a number that we made up.
WINS = 3
MOST_CHASES = 5
Wins = Annotated[int, Meta(ge=0, le=20)]


class Chase(Record, frozen=True, kw_only=True, tag="drokk.chase"):
    notable: ClassVar[bool] = True

    pursuer: Id
    quarry: Id
    goal: Wins = WINS
    pursuer_wins: Wins = 0
    quarry_wins: Wins = 0

    @property
    def is_over(self) -> bool:
        return max(self.pursuer_wins, self.quarry_wins) >= self.goal

    def won_by(self, actor: int) -> "Chase":
        if actor == self.pursuer:
            return replace(self, pursuer_wins=self.pursuer_wins + 1)
        return replace(self, quarry_wins=self.quarry_wins + 1)


def is_stranded(runner: Character, scene: Scene) -> bool:
    ride = (scene.vehicle_of(runner) or runner).condition
    return not runner.in_play or ride.dead or ride.totalled


def overtakes_in(pursuer: int, quarry: int, head_start: int) -> int | None:
    """The pursuer's turn in which it draws level, each moving its Warp in squares. `head_start` is in turns."""
    if pursuer <= quarry:
        return None
    return max(-(-quarry * head_start // (pursuer - quarry)), 1)
