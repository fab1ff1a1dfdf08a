"""How a roll was read, in words. Other bots read much of the same text otherwise."""

from collections.abc import Iterator

from rules.dice.tree import Expression, Pool

_BEYOND = {">=": "{} or more", ">": "over {}", "<=": "{} or less", "<": "under {}", "=": "exactly {}"}


def in_words(expression: Expression) -> str:
    """Empty for plain arithmetic, and for keeping or dropping."""
    parts = [part for pool in expression.pools for part in _of_pool(pool)]
    if expression.comparison and isinstance(pool := expression.node, Pool) and pool.has_several:
        target = expression.target
        test = _BEYOND[expression.comparison[0]].format("the target" if target is None else target)
        parts.append(f"counts {test}" if expression.compares_each_die else f"the total must be {test}")
    return ", ".join(dict.fromkeys(parts))


def _of_pool(pool: Pool) -> Iterator[str]:
    if pool.reroll:
        yield f"rerolls {_faces(pool, pool.reroll)} {'once' if pool.reroll_once else 'until it is gone'}"
    if pool.explode:
        yield f"explodes on {_faces(pool, pool.explode)}"
    if pool.least:
        yield f"each die is at least {pool.least}"
    if pool.most:
        yield f"each die is at most {pool.most}"
    if pool.successes:
        yield f"counts {_faces(pool, pool.successes)}"
    if pool.failures:
        yield f"each {_faces(pool, pool.failures)} takes one away"


def _faces(pool: Pool, faces: range) -> str:
    if len(faces) == 1:
        return str(faces[0])
    return f"{faces[0]} or more" if faces[-1] == pool.sides else f"{faces[-1]} or less"
