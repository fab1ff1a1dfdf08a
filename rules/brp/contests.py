"""One skill against another."""

from rules.brp.rolls import Level, Roll


def margin(mine: Roll, theirs: Roll) -> int:
    """The winner's level, which is negative if they win, and 0 if nobody does.

    Ruling: nobody wins if both fail, or if the grades and the dice are equal.
    """
    ours, others = max(mine.level, Level.FAILURE), max(theirs.level, Level.FAILURE)
    if ours != others or not mine.success:
        return ours - others
    return (mine.die > theirs.die) - (mine.die < theirs.die)
