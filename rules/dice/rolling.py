"""Rolling an expression, with its working."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from rules import limits
from rules.dice import notation
from rules.dice.source import Dice, RecordedDice
from rules.dice.tree import COMPARISONS, OPERATIONS, Constant, Expression, Group, Negative, Node, Operation, Pool
from rules.errors import Refusal

_SHOWN = {"-": "−", "*": "×", ">=": "≥", "<=": "≤"}


class Result(Struct, frozen=True):
    """`total` is the number of successes if the expression counts them. Dice that do not count are in brackets."""

    total: int
    working: str
    passed: bool | None = None


def roll(expression: Expression, dice: Dice) -> list[Result]:
    """One result for each repeat, all from one budget of dice."""
    return roll_all([expression], dice)[0]


def roll_all(expressions: Iterable[Expression], dice: Dice) -> list[list[Result]]:
    roller = _Roller(dice)
    return [[roller.result(expression) for _ in range(expression.repeats)] for expression in expressions]


def total(expression: str, die: Callable[[int], int]) -> int:
    """Rolls dice notation, adding up any repeats. `die(sides)` gives each face. Raises `Refusal` for bad notation."""
    return sum(each.total for results in roll_all(notation.read_all(expression), RecordedDice(die)) for each in results)


class _Roller:
    def __init__(self, dice: Dice) -> None:
        self._dice, self._budget = dice, limits.DICE

    def result(self, expression: Expression) -> Result:
        if expression.comparison is None:
            return Result(*self._value(expression.node))
        symbol, target = expression.comparison
        passes = COMPARISONS[symbol]
        if expression.compares_each_die and isinstance(expression.node, Pool):
            faces, working = self._pool(expression.node)
            needed, against = self._value(target)
            return Result(sum(passes(face, needed) for face in faces), _joined(working, symbol, against))
        value, working = self._value(expression.node)
        needed, against = self._value(target)
        return Result(value, _joined(working, symbol, against), passes(value, needed))

    def _value(self, node: Node) -> tuple[int, str]:
        match node:
            case Constant(value):
                return value, str(value)
            case Pool():
                faces, working = self._pool(node)
                return sum(map(node.score, faces)), working
            case Group(inner):
                value, working = self._value(inner)
                return value, f"({working})"
            case Negative(inner):
                value, working = self._value(inner)
                return -value, f"−{working}"
            case Operation(left, symbol, right):
                (first, before), (second, after) = self._value(left), self._value(right)
                return OPERATIONS[symbol](first, second), _joined(before, symbol, after)

    def _pool(self, pool: Pool) -> tuple[list[int], str]:
        faces: list[int] = []
        shown: list[str] = []
        waiting = pool.count
        while waiting:
            face, rerolled = self._die(pool.sides), ""
            while face in pool.reroll and not (rerolled and pool.reroll_once):
                face, rerolled = self._die(pool.sides), f"{rerolled}{face}→"
            faces.append(pool.value(face))
            shown.append(rerolled + _shown(pool, face))
            if face not in pool.explode:
                waiting -= 1
        if not pool.select:
            return faces, f"[{', '.join(shown)}]"
        kept = set(sorted(range(len(faces)), key=faces.__getitem__)[pool.kept(len(faces))])
        working = ", ".join(text if at in kept else f"({text})" for at, text in enumerate(shown))
        return [faces[at] for at in kept], f"[{working}]"

    def _die(self, sides: int) -> int:
        self._budget -= 1
        if self._budget < 0:
            raise Refusal(f"That takes more than {limits.DICE:,} dice, with explosions and repeats. Roll fewer.")
        return self._dice.roll(sides)


def _shown(pool: Pool, face: int) -> str:
    if pool.fate:
        return ("−1", "0", "+1")[face - 1]
    text = f"{face}!" if face in pool.explode else str(face)
    return text if pool.value(face) == face else f"{text}→{pool.value(face)}"


def _joined(left: str, symbol: str, right: str) -> str:
    return f"{left} {_SHOWN.get(symbol, symbol)} {right}"
