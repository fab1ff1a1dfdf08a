"""How a character reads: on a sheet, in a list, and to someone who can only look at them."""

from collections.abc import Iterator

from bot.cards import GMS, Line
from rules.clock import timer_for
from rules.drokk import hazards, psi
from rules.drokk.character import CHEMICALS, FIRE, OWN_FLAME, PRICE, PSI_REST, RAD_PILLS, Character, down
from rules.drokk.healing import packs_left
from rules.drokk.stats import PACKS, rank_word
from rules.durations import duration
from rules.library import Shelf
from rules.wording import listed

_TIMED = {
    FIRE: "burning",
    CHEMICALS: "burning with chemicals",
    OWN_FLAME: "wreathed in flame",
    RAD_PILLS: "on rad-pills",
    PSI_REST: "exhausted",
    "drowning": "drowning",
    **{hazard: f"exposed to {hazard}" for hazard in hazards.HAZARDS if hazard != "drowning"},
}


def shown(actor: Character, trait: str) -> str:
    rank, healthy = actor.rank(trait), actor.healthy(trait)
    return f"{trait} {rank}" if rank == healthy else f"{trait} {rank}/{healthy}"


def states(actor: Character) -> list[str]:
    state = actor.condition
    if actor.untouched or state.dead:
        return [down(actor)] if state.dead else []
    words = [down(actor), "under arrest" if state.arrested else "", "totalled" if state.totalled else ""]
    words += [_TIMED.get(timer.what, "") for timer in actor.timers if not hazards.is_latent(timer)]
    words += [f"{part} disabled" for part in state.disabled]
    words += [f"out of {name} ammunition" for name, left in state.stock.items() if not left and name not in PACKS]
    words += ["astral" if state.astral else "", "dominated" if state.dominated else "", state.price or ""]
    if state.lift:
        words += [f"holding {state.lift.load}", "due a /psi hold" if state.lift.slipping else ""]
    return list(dict.fromkeys(filter(None, words)))


def health(actor: Character) -> str:
    if actor.condition.dead:
        return down(actor)
    words = ("intact", "damaged", "badly damaged") if actor.life == "Mass" else ("unhurt", "hurt", "badly hurt")
    if actor.untouched:
        return words[0]
    lasting, healthy = actor.lasting(actor.life), actor.healthy(actor.life)
    if lasting < healthy:
        return words[1] if 2 * lasting > healthy else words[2]
    return words[1] if actor.condition.wounds else "dazed" if actor.condition.temporary else words[0]


def summary(actor: Character) -> str:
    life, state = actor.life, actor.condition
    parts = [f"{life} {actor.rank(life)}/{actor.healthy(life)}"]
    if actor.stats.kind == "vehicle":
        parts.append(f"speed {state.speed} of {actor.rank('Spd')}")
    elif not actor.untouched and actor.rank(actor.mind) < actor.healthy(actor.mind):
        parts.append(shown(actor, actor.mind))
    if (loss := actor.lasting(life) - actor.rested(life)) and not state.dead:
        # Say how much will pass, or someone stunned to Str 0 would look dead.
        parts[0] += f" (−{loss} temporary)"
    return ", ".join([*parts, *(f"{name} {left} left" for name, left in state.stock.items() if left)])


def describe(actor: Character, shelf: Shelf, now: int) -> Iterator[Line]:
    stats = actor.stats
    nature = [stats.outline or "", "" if stats.kind == "human" else stats.kind, *stats.powers, *stats.features]
    worded = not actor.is_object and stats.kind != "faction"
    facets = [
        f"{shown(actor, f)} ({rank_word(f, actor.healthy(f))})" if worded else shown(actor, f) for f in actor.facets
    ]
    others = [*(shown(actor, trait) for trait in actor.traits if trait not in actor.facets), f"BA {stats.armour}"]
    packs = [f"{pack.lower()} {left}" for pack in PACKS if (left := packs_left(actor, pack))]
    texts = [", ".join(filter(None, nature)), *([facets, others] if worded else [facets + others])]
    for name, items in (("Skills", stats.skills), ("Weapons", stats.weapons), ("Kit", (*stats.kit, *packs))):
        texts.append(f"{name}: {', '.join(items)}" if items else "")
    for text in (*texts, *_condition(actor)):
        if text:
            yield Line(text if isinstance(text, str) else ", ".join(text))
    for timer in sorted(actor.timers, key=lambda timer: timer.due):
        secret = timer.what == PRICE or hazards.is_latent(timer)
        yield Line(f"In {duration(max(timer.due - now, 0))}: {timer.what}", GMS if secret else None)
    yield from map(Line, _advice(actor, shelf))


def _condition(actor: Character) -> Iterator[str]:
    state = actor.condition
    harms = [f"{trait} −{loss} permanent" for trait, loss in state.wounds.items()]
    if state.disintegrated:
        harms.append(f"{actor.life} −{state.disintegrated} disintegrated")
    if state.stun:
        harms.append(f"{state.stun} temporary damage")
    if state.treated:
        harms.append(f"{state.treated} of 2 medipack ranks used")
    harms += [f"{name} {left} left" for name, left in state.stock.items() if name not in PACKS]
    if now := [*states(actor), *harms]:
        yield f"Now: {', '.join(now)}"


def _advice(actor: Character, shelf: Shelf) -> Iterator[str]:
    stats = actor.stats
    if actor.seat and (missing := [facet for facet in actor.facets if facet not in stats.ranks]):
        yield f"Left to fill in with /sheet set, and average until then: {', '.join(missing)}"
    if actor.seat and not stats.ranks:
        yield "For a ready-made judge: /sheet set stats:Outline: street judge"
    if unknown := [name for name in stats.weapons if not shelf.get("weapon", name)]:
        yield f"Not in the library, so of no use yet: {listed(unknown)}. A GM adds weapons with /library add."
    if psi.too_many_powers(actor):
        yield "Warning: below Psi 6 a psyker has one specialisation. This stands unless the GM vetoes it."
    if timer_for(actor, PSI_REST):
        yield "Psi is halved until they have rested, and any use adds d10 hours."
