"""Fire that needs the GM to say who is in its way: heatseekers, ricochets, high explosive and nuclear bursts."""

from bot.cards import GMS, Card, bold
from cogs.drokk.cards import add_note
from cogs.drokk.combat.attacking import AttackResolver, Result
from rules import limits
from rules.drokk import gunfire
from rules.drokk.character import Character
from rules.drokk.gunfire import HEATSEEKER_ARMS, HEATSEEKER_FINDS, Shot
from rules.errors import Refusal
from rules.names import who
from rules.outcomes import Person, Rolled, Verdict
from rules.wording import counted


def _ask_who(
    resolver: AttackResolver, key: str, title: str, *excluded: Character, most: int = limits.ACTORS
) -> list[Character]:
    campaign, key, out = resolver.campaign, f"{key} {resolver.count}", {actor.id for actor in excluded}
    among = [actor for actor in campaign.actors if not (actor.condition.dead or actor.id in out)]
    fighting = set(campaign.fight.members if campaign.fight else ())
    among.sort(key=lambda actor: actor.id not in fighting)
    return resolver.action.ask.pick(key, resolver.question(title), among, who=GMS, least=0, most=most, discreet=True)


def is_armed(resolver: AttackResolver, known: bool | None) -> bool:
    if known is not None:
        return known
    card = Card("How far is the target?").add("A heatseeker needs room to arm. Closer, it is a standard round.")
    choices = {"far": f"{HEATSEEKER_ARMS} m or more", "near": "Closer"}
    return resolver.action.ask.choose("distance", card, choices) == "far"


def heatseeker(resolver: AttackResolver, shooter: Character, target: Character, shot: Shot) -> Result:
    die, found = gunfire.seek(resolver.action.dice)
    before = f"{shooter.name} at {target.name} · " if resolver.mob or target.hidden else ""
    resolver.card.add(f"{before}🎲 {bold(die)} · needs 1 to {HEATSEEKER_FINDS}")
    resolver.name_weapon(shot, target)
    fact = Rolled(
        who=Person.of(shooter),
        what="Heatseeker",
        verdict=Verdict.of(found),
        result=die,
        target=HEATSEEKER_FINDS,
        against=Person.of(target),
        under=True,
    )
    resolver.card.record(fact.shown_to_all() if shooter.seat else fact)
    if found:
        resolver.shoot(shooter, target, shot)
        return Result.HIT
    for victim in _ask_who(resolver, "stray", "Who does the stray heatseeker hit?", target, shooter, most=1):
        resolver.shoot(shooter, victim, shot, named=True)
    return Result.WRONG_TARGET


def require_enclosed(resolver: AttackResolver, enclosed: bool | None) -> None:
    if enclosed is None:
        card = Card("Is the space enclosed?").add("A ricochet needs walls to bounce from.")
        resolver.action.ask.confirm("enclosed", card, "It is enclosed", who=GMS)
    elif not enclosed:
        raise Refusal("A ricochet works only in an enclosed space. Fire another round.")


def ricochet(resolver: AttackResolver, shooter: Character, target: Character, shot: Shot) -> Result:
    action = resolver.action
    things = [actor for actor in action.campaign.actors if actor.is_object]
    room = [target, *_ask_who(resolver, "room", f"Who else is in there with {target.name}?", target, *things)]
    bounces = gunfire.ricochet_attacks(action.dice)
    resolver.card.add(f"Ricochet: {counted(bounces, 'attack')}, slowest first", small=True)
    add_note(resolver.card, "Ruling: each is Gun against Dex, and the first hit ends them.")

    def first_of(tied: list[Character]) -> Character:
        key = f"tie {resolver.count} {tied[0].id} {len(tied)}"
        # For the GM alone, since a tie would tell the players that two ranks are equal.
        return action.ask.pick(key, Card("These tie on Spd. Who is first in its path?", to=GMS), tied, who=GMS)[0]

    for victim in gunfire.ricochet_path(room, bounces, first_of):
        if resolver.roll(shooter, victim, shot, answerable=False) is Result.HIT:
            resolver.shoot(shooter, victim, shot, named=True)
            if victim.id == target.id:
                return Result.HIT
            # The table must not learn that someone hidden stopped it.
            return Result.MISS if victim.hidden else Result.WRONG_TARGET
    return Result.MISS


def explode(
    resolver: AttackResolver,
    shooter: Character | None,
    shot: Shot,
    struck: list[Character],
    rings: tuple[list[Character], list[Character]] | None = None,
) -> list[Character]:
    """`struck` are in the inner ring for certain. Without `rings`, the GM is asked for the rest."""
    near, far = gunfire.burst_rings(shot.dam)
    if rings:
        inner, outer = rings
    else:
        title = f"Who else is within {near} m of {who(struck)}?" if struck else f"Who is within {near} m of the burst?"
        inner = [*struck, *_ask_who(resolver, "inner", title, *struck)]
        outer = _ask_who(resolver, "outer", f"Who is further off, but within {far} m?", *inner) if far > near else []
    if outer and far == near:
        raise Refusal(f"A burst of Dam {shot.dam} is too small for an outer ring. Leave outer out.")
    resolver.card.add(f"Full damage within {near} m" + (f", half out to {far} m" if far > near else ""), small=True)
    for ring, metres in ((inner, near), (outer, far)):
        for victim in ring:
            resolver.shoot(shooter, victim, shot, named=True, damage=gunfire.burst_damage(shot, metres))
    return [*inner, *outer]


def high_explosive(resolver: AttackResolver, shooter: Character, target: Character, shot: Shot) -> Result:
    result = resolver.roll(shooter, target, shot, answerable=False)
    if result is Result.MISS:
        add_note(resolver.card, "Ruling: the GM places a miss.")
    explode(resolver, shooter, shot, [target] if result is Result.HIT else [])
    return result


def irradiate(
    resolver: AttackResolver, shooter: Character | None, struck: list[Character], *, tad: bool, ask: bool
) -> list[Character]:
    title = "Who else is in the nuclear burst?" if struck else "Who is in the nuclear burst?"
    others = _ask_who(resolver, "burst", title, *struck) if ask else []
    resolver.card.add(f"It destroys all that is not {'behind a dimension warp' if tad else 'protected'}.", small=True)
    for victim in (*struck, *others):
        hit = gunfire.nuke(resolver.campaign.fresh(victim), tad=tad)
        # Only the protected need a line: the card's list of changes names the destroyed.
        resolver.land(shooter, hit, "Nuclear burst" if hit.note else "", named=True)
    return [*struck, *others]


def nuclear(resolver: AttackResolver, shooter: Character, target: Character, shot: Shot) -> Result:
    resolver.name_weapon(shot, target)
    irradiate(resolver, shooter, [target], tad=shot.gun.tad, ask=True)
    return Result.HIT
