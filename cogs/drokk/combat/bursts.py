"""Fire that needs the GM to say who is in its way: heatseekers, ricochets, high explosive and nuclear bursts."""

from bot.cards import GMS, Card
from cogs.drokk.combat.attacking import HIT, MISS, Exchange
from rules import limits
from rules.drokk import gunfire
from rules.drokk.character import Character
from rules.drokk.gunfire import HEATSEEKER_ARMS, HEATSEEKER_STRAYS, Shot
from rules.errors import Refusal
from rules.names import who
from rules.wording import counted


def _ask_who(play: Exchange, key: str, title: str, *excluded: Character, most: int = limits.ACTORS) -> list[Character]:
    action, key, out = play.action, f"{key} {play.count}", {actor.id for actor in excluded}
    among = [actor for actor in action.campaign.actors if not (actor.condition.dead or actor.id in out)]
    fighting = set(action.campaign.fight.members if action.campaign.fight else ())
    among.sort(key=lambda actor: actor.id not in fighting)
    return action.ask.pick(key, play.question(title), among, who=GMS, least=0, most=most, discreet=True)


def is_armed(play: Exchange, known: bool | None) -> bool:
    if known is not None:
        return known
    card = Card("How far is the target?").add("A heatseeker needs room to arm. Closer, it is a standard round.")
    choices = {"far": f"{HEATSEEKER_ARMS} m or more", "near": "Closer"}
    return play.action.ask.choose("distance", card, choices) == "far"


def heatseeker(play: Exchange, shooter: Character, target: Character, shot: Shot) -> str:
    die = play.action.dice.roll(10)
    before = f"{shooter.name} at {target.name}. " * play.mob
    play.card.add(f"{before}Heatseeker: finds its target on 1 to {HEATSEEKER_STRAYS - 1}, rolled {die}")
    if die < HEATSEEKER_STRAYS:
        play.shoot(shooter, target, shot)
        return HIT
    for victim in _ask_who(play, "stray", "Who does the stray heatseeker hit?", target, shooter, most=1):
        play.shoot(shooter, victim, shot, named=True)
    return "wrong target"


def require_enclosed(play: Exchange, enclosed: bool | None) -> None:
    if enclosed is None:
        card = Card("Is the space enclosed?").add("A ricochet needs walls to bounce from.")
        play.action.ask.confirm("enclosed", card, "It is enclosed", who=GMS)
    elif not enclosed:
        raise Refusal("A ricochet works only in an enclosed space. Fire another round.")


def ricochet(play: Exchange, shooter: Character, target: Character, shot: Shot) -> str:
    action = play.action
    things = [actor for actor in action.campaign.actors if actor.is_object]
    room = [target, *_ask_who(play, "room", f"Who else is in there with {target.name}?", target, *things)]
    bounces = action.dice.roll(10)
    play.card.add(f"Ricochet: {counted(bounces, 'attack')}, slowest first, until one hits (ruling)")

    def first_of(tied: list[Character]) -> Character:
        key = f"tie {play.count} {tied[0].id} {len(tied)}"
        # Under Details: that they tie is news of their ranks.
        return action.ask.pick(key, Card("These tie on Spd. Who is first in its path?", to=GMS), tied, who=GMS)[0]

    for victim in gunfire.ricochet_path(room, bounces, first_of):
        if play.roll(shooter, victim, shot, answerable=False) == HIT:
            play.shoot(shooter, victim, shot, named=True)
            return HIT if victim.id == target.id else "wrong target"
    return MISS


def explode(
    play: Exchange,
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
        inner = [*struck, *_ask_who(play, "inner", title, *struck)]
        outer = _ask_who(play, "outer", f"Who is further off, but within {far} m?", *inner) if far > near else []
    if outer and far == near:
        raise Refusal(f"A burst of Dam {shot.dam} is too small for an outer ring. Leave outer out.")
    play.card.add(f"Full damage within {near} m" + f", half out to {far} m" * (far > near))
    for ring, metres in ((inner, near), (outer, far)):
        for victim in ring:
            play.shoot(shooter, victim, shot, named=True, damage=gunfire.burst_damage(shot, metres))
    return [*inner, *outer]


def high_explosive(play: Exchange, shooter: Character, target: Character, shot: Shot) -> str:
    verdict = play.roll(shooter, target, shot, answerable=False)
    if verdict == MISS:
        play.card.add("The GM places a miss (ruling).")
    explode(play, shooter, shot, [target] * (verdict == HIT))
    return verdict


def irradiate(
    play: Exchange, shooter: Character | None, struck: list[Character], *, tad: bool, ask: bool
) -> list[Character]:
    others = _ask_who(play, "burst", f"Who{' else' * bool(struck)} is in the nuclear burst?", *struck) if ask else []
    play.card.add(f"It destroys all that is not {'behind a dimension warp' if tad else 'protected'}.")
    for victim in (*struck, *others):
        hit = gunfire.nuke(play.action.campaign.fresh(victim), tad=tad)
        # The line of changes says all there is to say of the rest.
        play.land(shooter, hit, "Nuclear burst" if hit.note else "", named=True)
    return [*struck, *others]


def nuclear(play: Exchange, shooter: Character, target: Character, shot: Shot) -> str:
    irradiate(play, shooter, [target], tad=shot.gun.tad, ask=True)
    return HIT
