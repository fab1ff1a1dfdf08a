"""A dice expression, once it has been read."""

import operator
from collections.abc import Callable
from dataclasses import dataclass

from rules.errors import Refusal


@dataclass(frozen=True)
class Constant:
    value: int


@dataclass(frozen=True)
class Pool:
    """Each die is rerolled, then explodes into further dice; keeping or dropping comes last."""

    count: int
    sides: int
    reroll: int | None = None
    reroll_once: bool = False
    explode: int | None = None
    # `kh`, `kl`, `dh` or `dl`, and how many.
    select: tuple[str, int] | None = None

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

    @property
    def explodes(self) -> bool:
        return _explodes(self.node)

    @property
    def counts_successes(self) -> bool:
        """One term of several dice counts those that pass; anything else compares its total."""
        pool = self.node
        if self.comparison is None or not isinstance(pool, Pool):
            return False
        return len(range(pool.count)[pool.kept(pool.count)]) > 1


def _explodes(node: Node) -> bool:
    match node:
        case Group(inner) | Negative(inner):
            return _explodes(inner)
        case Operation(left, _, right):
            return _explodes(left) or _explodes(right)
    return isinstance(node, Pool) and node.explode is not None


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
