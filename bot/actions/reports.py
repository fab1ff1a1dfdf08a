"""The line that says what an action changed for one actor, and who may read it."""

from bot.actions.view import Table
from bot.cards import EVERYONE, Line
from rules.records import A
from rules.wording import number


def change_line(table: Table[A], old: A, new: A, before: str, vaguely: str) -> Line | None:
    """It starts with `before` or, for those who may not know the numbers, with `vaguely`."""
    game = table.game
    if (old.stats, old.condition, old.timers) == (new.stats, new.condition, new.timers):
        return None
    was, now = game.gauges(old), game.gauges(new)
    numbers = [
        f"{name} {number(was[name])} → {number(now[name])}" for name in now if was.get(name, now[name]) != now[name]
    ]
    had, has = game.states(old), game.states(new)
    states = [state for state in has if state not in had]
    if new.in_play or not states:
        states += [f"no longer {state}" for state in had if state not in has]
    if not numbers and not states:
        return None
    audience, vague = table.ranks_of(new), ""
    if audience is not EVERYONE and not new.hidden:
        first, last = game.health(old), game.health(new)
        health = f"{first} → {last}" if first != last else f"still {last}" if last and not states else ""
        words = filter(None, [health, *(state for state in states if not health or state != last)])
        vague = f"{vaguely}{new.name}: {', '.join(words) or 'changed'}"
    return Line(f"{before}{new.name}: {', '.join(numbers + states)}", audience, vague)
