"""The powers that change the dream, or read it."""

from msgspec.structs import replace

from bot.cards import GMS, Button, Card, call
from cogs.otherworld import cards, dream
from cogs.otherworld.dragonfly.wish import Effect, Wish
from rules import names
from rules.errors import Refusal
from rules.otherworld import creations, missions, places
from rules.otherworld.creations import DreamObject
from rules.otherworld.places import Place
from rules.outcomes import Gained, Person
from rules.records import changed
from rules.wording import listed


def own_invention(wish: Wish) -> Effect:
    return lambda card, _: wish.add_intent(card)


def shapeshifter(wish: Wish) -> Effect:
    form = wish.said("Form to take", "a grey cat")

    def effect(card: Card, _: int) -> None:
        own = names.fold(form) in ("own", "myown", "myself", names.fold(wish.actor.stats.form))
        wish.action.change.save(changed(wish.campaign.fresh(wish.actor), form="" if own else form))
        card.add(
            "Back in their own Form." if own else "The new Form is looks only: it brings no Abilities or memories.",
            small=True,
        )

    return effect


def pathfinder(wish: Wish) -> Effect:
    mission = dream.require_mission(wish.campaign)
    mission = missions.with_path(mission, path := wish.said("Way that you find", "a stair behind the waterfall"))

    def effect(card: Card, _: int) -> None:
        wish.action.change.save(mission)
        card.add(f"A way round: {path}")

    return effect


def opener(wish: Wish) -> Effect:
    action, kind = wish.action, wish.said("Kind of place", "a safe place to rest", wish.place)
    every = wish.campaign.all(Place)
    places.require_room(every)
    place = places.open_place(wish.actor, kind, dream.open_places(wish.campaign), action.change.new_id())

    def effect(card: Card, _: int) -> None:
        action.change.save(place)
        if wish.place:
            wish.add_intent(card)
        card.add(f"Just out of sight lies: {place.name}")
        if namesake := names.exact(place.called, every):
            action.change.save(renamed := places.giving_way(namesake, every))
            card.add(f"The secret place of that name is now {renamed.called}.", GMS)
        card.offer(Button("Go there", call("mission travel", place=place), to=GMS))

    return effect


def _here(wish: Wish) -> Place | None:
    """Bound, so that a form sent after the party has moved changes the place that it was opened in."""
    here = dream.place_at(wish.campaign, wish.actor.condition.place)
    return next(iter(wish.campaign.lookup(Place, "", lambda: [here] if here else [])), None)


def dreamscaper(wish: Wish) -> Effect:
    action = wish.action
    place = wish.known_place() if wish.place else _here(wish)
    if not place:
        raise Refusal(
            f"{wish.actor.name} is in no place yet. Name one, or ask a GM for /mission start or /mission scene."
        )
    look = wish.said("New look and mood", "sunlit, and hung with banners")

    def effect(card: Card, _: int) -> None:
        action.change.save(replace(place, look=look))
        card.add(f"{place.name} is now: {look}").add("Its layout is unchanged.", small=True)

    return effect


def tulpa_crafter(wish: Wish) -> Effect:
    action, task = wish.action, wish.said("Task for the tulpa", "guard this door")
    (name,) = action.change.free_names(names.clean_name(wish.name or "Tulpa"))
    tulpa = creations.craft(wish.actor, name, task, action.change.new_id())
    names.require_no_bare_number(name)

    def effect(card: Card, _: int) -> None:
        action.change.admit(tulpa)
        card.add(f"{name} comes into being, with one task: {task}")

    return effect


def shaper(wish: Wish) -> Effect:
    action, name = wish.action, wish.said("Object to make", "the victim’s locket", wish.name)
    if len(wish.targets) > 1:
        raise Refusal("An object has one holder. Name only one, with the targets option.")
    holder = wish.targets[0] if wish.targets else wish.actor
    places.require_together(wish.actor, holder)
    made = creations.shape(name, holder, wish.campaign.all(DreamObject), action.change.new_id())

    def effect(card: Card, _: int) -> None:
        action.change.save(made)
        if wish.name:
            wish.add_intent(card)
        card.add(f"{holder.name} now holds: {made.name}").record(Gained(who=Person.of(holder), what=made.name))

    return effect


def seer(wish: Wish) -> Effect:
    action, actor, chosen = wish.action, wish.actor, wish.targets
    place = wish.known_place() if wish.place else None
    about = [each for each in wish.campaign.actors if not each.seat and not each.hidden]
    seen = [each for each in chosen or ([] if place else about) if places.together(actor, each)]
    away = [each for each in chosen if each not in seen]
    if not (seen or away or place or wish.intent):
        raise Refusal(
            f"No entity is in view for {actor.name} to read, so nothing is spent. "
            "Name a place, name someone to sense with targets, or put a question to the GM with intent."
        )
    unwritten = any(not (each.seat or each.stats.nature) for each in seen) or (place and not place.meaning)

    def effect(card: Card, _: int) -> None:
        wish.add_intent(card)
        audience = actor.owner or GMS
        if seen or place:
            card.add(
                f"{actor.name} sees:", audience, f"What {actor.name} sees is under Details, for their player alone."
            )
        for entity in seen:
            nature = "dreamer" if entity.seat else entity.stats.nature
            card.add(f"{entity.name}: {nature or 'the GM will say'}", audience)
            if chosen and entity.stats.meaning:
                card.add(f"What {entity.name} stands for: {entity.stats.meaning}", audience)
            if not entity.seat:
                action.change.save(changed(entity, read_by=tuple(dict.fromkeys((*entity.condition.read_by, actor.id)))))
        if away:
            card.add(f"Not here, so only sensed: {listed(each.name for each in away)}")
        if place:
            card.add(f"{place.name}: {place.meaning or 'the GM will say'}", audience)
        if wish.intent or away or unwritten:
            card.add(f"GM: what does {actor.name} see or sense? Whisper it, from Details.", strong=True)
            cards.ping_gms(action, card)
        else:
            card.add("The GM whispers anything more, such as who is nearer or farther.", small=True)
        card.offer(Button(f"Whisper to {actor.name}", call("gm whisper", character=actor), to=GMS, once=False))

    return effect
