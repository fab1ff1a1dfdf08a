"""The exact distribution of a dice expression, as whole-number weights."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from math import comb, lcm

from rules.dice.tree import COMPARISONS, OPERATIONS, Constant, Expression, Group, Negative, Node, Operation, Pool
from rules.errors import Refusal

Weights = Counter[int]

# About a third of a second.
STEPS = 600_000
# Explosions have no end, so they are followed until less than this chance is left.
NEGLIGIBLE = Fraction(1, 10**12)
_ZERO: Weights = Counter({0: 1})


def totals(expression: Expression) -> Weights:
    """Of one roll: its total, or its number of successes if it counts them."""
    work = _Work()
    if not (expression.comparison and expression.compares_each_die and isinstance(expression.node, Pool)):
        return work.of(expression.node)
    symbol, target = expression.comparison
    passes, pool = COMPARISONS[symbol], expression.node
    return _mixed(
        (weight, work.pool(pool, lambda face, needed=needed: passes(face, needed)))  # type: ignore[misc]
        for needed, weight in work.of(target).items()
    )


def passing(expression: Expression) -> Fraction | None:
    """The chance that a total passes its comparison, if it has one."""
    if not expression.comparison or expression.compares_each_die:
        return None
    (symbol, target), work = expression.comparison, _Work()
    return at_least(work.joined(work.of(expression.node), work.of(target), COMPARISONS[symbol]), 1)


def at_least(weights: Weights, least: int) -> Fraction:
    return Fraction(sum(weight for value, weight in weights.items() if value >= least), weights.total())


def mean(weights: Weights) -> Fraction:
    return Fraction(sum(value * weight for value, weight in weights.items()), weights.total())


def histogram(weights: Weights, bars: int) -> list[tuple[int, int, Fraction]]:
    """Each bar's first value, last value and chance. Tails too thin to see go into the end bars."""
    values, whole = sorted(weights), weights.total()
    low, high = _past_tail(values, weights, whole), _past_tail(values[::-1], weights, whole)
    if len(values) <= bars:
        return [(value, value, Fraction(weights[value], whole)) for value in values]
    width = (high - low) // bars + 1
    grouped: dict[int, list[int]] = {}
    for value in values:
        grouped.setdefault((min(max(value, low), high) - low) // width, []).append(value)
    return [(bar[0], bar[-1], Fraction(sum(weights[value] for value in bar), whole)) for bar in grouped.values()]


def _past_tail(values: list[int], weights: Weights, whole: int) -> int:
    seen = 0
    for value in values:
        seen += weights[value]
        if seen * 1_000 >= whole:
            break
    return value


def _mixed(cases: Iterable[tuple[int, Weights]]) -> Weights:
    parts = list(cases)
    scale = lcm(*(weights.total() for _, weights in parts))
    mixed: Weights = Counter()
    for share, weights in parts:
        factor = share * scale // weights.total()
        mixed.update({value: weight * factor for value, weight in weights.items()})
    return mixed


class _Work:
    def __init__(self) -> None:
        self._left = STEPS

    def _spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise Refusal(f"Exact odds are limited to {STEPS:,} steps, and that takes more. Try fewer or smaller dice.")

    def of(self, node: Node) -> Weights:
        match node:
            case Constant(value):
                return Counter({value: 1})
            case Pool():
                return self.pool(node, node.score)
            case Group(inner):
                return self.of(inner)
            case Negative(inner):
                return self.joined(_ZERO, self.of(inner), OPERATIONS["-"])
            case Operation(left, symbol, right):
                return self.joined(self.of(left), self.of(right), OPERATIONS[symbol])

    def joined(self, left: Weights, right: Weights, how: Callable[[int, int], int]) -> Weights:
        self._spend(len(left) * len(right))
        joined: Weights = Counter()
        for first, first_weight in left.items():
            for second, second_weight in right.items():
                joined[how(first, second)] += first_weight * second_weight
        return joined

    def pool(self, pool: Pool, score: Callable[[int], int]) -> Weights:
        """However it explodes, a pool ends as `count` dice that did not, and some number that did."""
        self._spend(4 * pool.sides)
        # With one reroll, a face can come first time or second.
        first, second = (pool.sides, len(pool.reroll)) if pool.reroll_once else (1, 0)
        faces = +Counter({face: second + (0 if face in pool.reroll else first) for face in range(1, pool.sides + 1)})
        exploding = Counter({face: weight for face, weight in faces.items() if face in pool.explode})
        bursts = self._explosions(pool.count, exploding.total(), faces.total())
        if pool.select:
            return _mixed((weight, self._selected(pool, faces, burst, score)) for burst, weight in bursts.items())
        stopping, going_on = (
            self.joined(each, _ZERO, lambda face, _: int(score(pool.value(face))))
            for each in (faces - exploding, exploding)
        )
        extras = [_ZERO]
        for _ in range(max(bursts)):
            extras.append(self.joined(extras[-1], going_on, OPERATIONS["+"]))
        summed = _mixed((weight, extras[burst]) for burst, weight in bursts.items())
        for _ in range(pool.count):
            summed = self.joined(summed, stopping, OPERATIONS["+"])
        return summed

    def _explosions(self, count: int, exploding: int, whole: int) -> Weights:
        again = Fraction(exploding, whole)
        chances: list[Fraction] = []
        left = Fraction(1)
        while left >= NEGLIGIBLE:
            self._spend(100 + 10 * count)
            chances.append(comb(len(chances) + count - 1, count - 1) * again ** len(chances) * (1 - again) ** count)
            left -= chances[-1]
        scale = lcm(*(chance.denominator for chance in chances))
        return Counter({burst: int(chance * scale) for burst, chance in enumerate(chances)})

    def _selected(self, pool: Pool, faces: Weights, burst: int, score: Callable[[int], int]) -> Weights:
        """Deals the dice out to the faces, lowest first, so that each die's place in the sorted pool is known."""
        kept = range(pool.count + burst)[pool.kept(pool.count + burst)]
        last_to_explode = max((face for face in faces if face in pool.explode), default=0)
        # From the dice left to deal, of those that stop and those that explode, and the score so far, to the weight.
        ways = Counter({(pool.count, burst, 0): 1})
        for face in sorted(faces):
            explodes, worth = face in pool.explode, score(pool.value(face))
            after: Counter[tuple[int, int, int]] = Counter()
            for (stopping, bursting, points), weight in ways.items():
                place, left = pool.count + burst - stopping - bursting, bursting if explodes else stopping
                sizes = [left] if face == last_to_explode else range(left + 1)
                self._spend(3 * len(sizes))
                for size in sizes:
                    counting = max(min(place + size, kept.stop) - max(place, kept.start), 0)
                    rest = (stopping, bursting - size) if explodes else (stopping - size, bursting)
                    after[*rest, points + counting * worth] += weight * comb(left, size) * faces[face] ** size
            ways = after
        return Counter({points: weight for (stopping, _, points), weight in ways.items() if not stopping})
