"""A dice expression, once it has been read."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from rules.errors import Refusal


@dataclass(frozen=True)
class Constant:
    value: int


@dataclass(frozen=True)
class Pool:
    """Each die is rerolled, then explodes into further dice, then meets its floor and ceiling.

    Keeping or dropping comes next, and counting last.
    """

    count: int
    sides: int
    # Three sides, worth −1, 0 and +1.
    fate: bool = False
    reroll: range = range(0)
    reroll_once: bool = False
    explode: range = range(0)
    least: int = 0
    most: int = 0
    # `kh`, `kl`, `dh` or `dl`, and how many.
    select: tuple[str, int] | None = None
    successes: range = range(0)
    failures: range = range(0)

    def value(self, face: int) -> int:
        return face - 2 if self.fate else min(max(face, self.least), self.most or self.sides)

    def score(self, value: int) -> int:
        """What a die that is kept adds to the total."""
        return (value in self.successes) - (value in self.failures) if self.successes else value

    @property
    def has_several(self) -> bool:
        """Whether more than one die is added up."""
        return len(range(self.count)[self.kept(self.count)]) > 1 and not self.successes

    @property
    def ends(self) -> tuple[int, int]:
        """The lowest and highest values that one die can end on."""
        gone = range(0) if self.reroll_once else self.reroll
        return self.value(gone.stop if 1 in gone else 1), self.value(
            gone.start - 1 if self.sides in gone else self.sides
        )

    def kept(self, rolled: int) -> slice:
        """Which of that many dice count, lowest first."""
        how, many = self.select or ("dl", 0)
        rest = max(rolled - many, 0)
        return {"kh": slice(rest, None), "kl": slice(many), "dh": slice(rest), "dl": slice(many, None)}[how]


@dataclass(frozen=True)
class Group:
    inner: "Node"


@dataclass(frozen=True)
class Negative:
    inner: "Node"


@dataclass(frozen=True)
class Operation:
    left: "Node"
    symbol: str
    right: "Node"


Node = Constant | Pool | Group | Negative | Operation


@dataclass(frozen=True)
class Expression:
    text: str
    node: Node
    comparison: tuple[str, Node] | None = None
    repeats: int = 1
    label: str = ""
    # For text that another bot would have read otherwise: how to say that here.
    hint: str = ""

    @cached_property
    def pools(self) -> tuple[Pool, ...]:
        return tuple(_pools_in(self.node))

    @property
    def explodes(self) -> bool:
        return any(pool.explode for pool in self.pools)

    @property
    def target(self) -> int | None:
        """What it is compared with, unless that takes dice."""
        return _constant(self.comparison[1]) if self.comparison else None

    @property
    def compares_each_die(self) -> bool:
        """One term of several dice does, unless no single die could pass or none could fail: then it is the total."""
        pool, target = self.node, self.target
        if self.comparison is None or not isinstance(pool, Pool) or not pool.has_several or pool.fate:
            return False
        if target is None:
            return True
        low, high = pool.ends
        passes = COMPARISONS[self.comparison[0]]
        return len({passes(value, target) for value in (low, high, min(max(target, low), high))}) == 2

    @cached_property
    def counts_successes(self) -> bool:
        return self.compares_each_die if self.comparison else any(pool.successes for pool in self.pools)


def _pools_in(node: Node) -> Iterator[Pool]:
    match node:
        case Pool():
            yield node
        case Group(inner) | Negative(inner):
            yield from _pools_in(inner)
        case Operation(left, _, right):
            yield from _pools_in(left)
            yield from _pools_in(right)


def _constant(node: Node) -> int | None:
    match node:
        case Constant(value):
            return value
        case Group(inner):
            return _constant(inner)
        case Negative(inner):
            value_inside = _constant(inner)
            return None if value_inside is None else -value_inside
        case Operation(left, symbol, right):
            first, second = _constant(left), _constant(right)
            return None if first is None or second is None else OPERATIONS[symbol](first, second)
    return None


def _divide(left: int, right: int) -> int:
    if right == 0:
        raise Refusal("That divides by zero. Change what follows the /.")
    return left // right


OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
