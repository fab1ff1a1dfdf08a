"""Each game's rules in our own words. `/rules` and the manual's rules pages are both made from them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec

from rules.records import Value


class Point(Value, frozen=True):
    # book: the author's rule. ruling: ours, where the book is silent or wrong. placeholder: a number we made up.
    mark: Literal["book", "ruling", "placeholder"]
    text: str
    # `setting=value`, if it holds only under that house rule.
    when: str = ""

    def holds(self, house_rules: Mapping[str, str]) -> bool:
        setting, _, value = self.when.partition("=")
        return not self.when or house_rules.get(setting) == value


class Topic(Value, frozen=True):
    name: str
    # Full names, such as `combat attack`.
    commands: tuple[str, ...]
    points: tuple[Point, ...]
    # Other words that someone might look it up by.
    also: tuple[str, ...] = ()


@cache
def topics(game: str) -> tuple[Topic, ...]:
    """Reads the `[[topic]]` tables of `rules/<game>/topics.toml`."""
    text = files(f"rules.{game}").joinpath("topics.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text)["topic"], tuple[Topic, ...])
