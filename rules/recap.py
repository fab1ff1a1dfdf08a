"""What a stretch of play came to, from its outcomes alone."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from rules import gear
from rules.dossier import Entry
from rules.fight import Fight
from rules.outcomes import Began, Ended, Fact, Fell, Gained, Person, Recovered, Rolled, Sentenced, Settled, Verdict

_LUCK = {Verdict.CRITICAL: 2, Verdict.SUCCESS: 1, Verdict.TIE: 0, Verdict.FAILURE: -1, Verdict.FUMBLE: -2}


@dataclass
class Recap:
    fights: int = 0
    # How each last fell.
    fallen: dict[Person, str] = field(default_factory=dict)
    recovered: set[int] = field(default_factory=set)
    sentences: list[Sentenced] = field(default_factory=list)
    # Missions, projects and the like, by kind and name: the last that is known of each.
    threads: dict[tuple[str, str], Began | Ended | Settled] = field(default_factory=dict)
    came_to_light: dict[str, None] = field(default_factory=dict)
    gained: Counter[str] = field(default_factory=Counter)
    # Each player's character's best roll and worst.
    rolls: dict[int, tuple[Rolled, Rolled]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return any(vars(self).values())


def luck(roll: Rolled) -> tuple[int, int]:
    """Ruling: by the verdict, and then by the die."""
    return _LUCK[roll.verdict or Verdict.TIE], (roll.known_result or 0) * (-1 if roll.under else 1)


def is_filing(fact: Fact) -> bool:
    return isinstance(fact, Began) and fact.kind == Entry.kind_tag()


def recap(facts: Iterable[Fact], seats: Collection[int]) -> Recap:
    told, fighting, spelled = Recap(), False, dict[str, str]()
    for fact in facts:
        match fact:
            case Began(kind=kind) | Ended(kind=kind) if kind == Fight.kind_tag():
                # One that only ends here began in an earlier session.
                told.fights += isinstance(fact, Began) or not fighting
                fighting = isinstance(fact, Began)
            case Began(name=name) if is_filing(fact):
                told.came_to_light[name] = None
            case Began(kind=kind, name=name) | Settled(kind=kind, name=name):
                told.threads[kind, name] = fact
            case Ended(kind=kind, name=name) if not isinstance(told.threads.get((kind, name)), Settled):
                told.threads[kind, name] = fact
            case Fell(who=Person() as who):
                told.fallen[who] = fact.how
                told.recovered.discard(who.id)
            case Recovered(who=Person() as who) if who in told.fallen:
                told.recovered.add(who.id)
            case Sentenced():
                told.sentences.append(fact)
            case Gained(what=what):
                told.gained[spelled.setdefault(gear.key(what), what)] += fact.count
            case Rolled(who=Person(id=key), verdict=Verdict()) if key in seats:
                both = [*told.rolls.get(key, ()), fact]
                told.rolls[key] = max(both, key=luck), min(both, key=luck)
    return told
