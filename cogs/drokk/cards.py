"""Lines that Drokk City's cards share."""

from bot.actions.contexts import Action
from bot.cards import GMS, Button, Card, call
from rules.drokk.character import Character
from rules.drokk.harm import FATAL_HEAD_SHOT, KNOCK_OUT, Hit
from rules.drokk.house import HouseRules, Scene
from rules.drokk.rolls import Check, Roll
from rules.durations import MINUTE
from rules.wording import number


def scene_of(action: Action[Character]) -> Scene:
    return Scene(
        action.dice,
        action.campaign.now,
        action.campaign.house(HouseRules),
        action.campaign.shelf,
        action.campaign.actor,
    )


def verdict_card(what: str, success: bool, card: Card | None = None) -> Card:
    """A new card, or the title for one that was begun before the verdict was known."""
    card = card or Card("")
    card.title, card.tone = f"{what}: {'success' if success else 'failure'}", "good" if success else "bad"
    return card


def working(check: Check) -> str:
    if check.theirs:
        return f"{check.mine} against {check.theirs}"
    mine = check.mine
    name = str(mine) if mine.modifiers or mine.trait == "Difficulty" else mine.trait
    return name + " (placeholder: no difficulty was given)" * check.assumed


def add_roll(
    action: Action[Character], card: Card, roll: Roll, *sides: Character | None, before: str = "", vague: str = ""
) -> None:
    """`sides` are whose ranks an opposed roll pits. The number needed would give a secret one away."""
    check = roll.check
    die = "no roll" if roll.die is None else f"rolled {roll.die}"
    needs = "five or more ranks apart, so" if roll.die is None else f"needs {number(check.needs)},"
    text = f"{before}{working(check)}: {needs} {die}"
    if not check.theirs:
        card.add(text)
        return
    efforts = zip((check.mine, check.theirs), sides, strict=True)
    seen = [effort.trait if action.campaign.ranks_of(side) == GMS else str(effort) for effort, side in efforts]
    card.add(text, action.campaign.ranks_of(*sides), f"{before}{vague or ' against '.join(seen)}: {die}")


def add_about(
    action: Action[Character], card: Card, actor: Character, text: str, vague: str = "", *others: Character
) -> None:
    """`vague` is for those who may not know their numbers. Nothing is said in the open of the hidden."""
    if actor.hidden:
        card.add(text, GMS)
    else:
        card.add(text, action.campaign.ranks_of(actor, *others) if vague else None, vague)


def _damage_words(hit: Hit, head: str, note: str, *, secret: bool) -> tuple[str, str]:
    """In full, and for those who may not know the armour or, if it is `secret`, the damage."""
    dealt = f"{head} {hit.damage}" if hit.damage else head
    if hit.note:
        return f"{dealt}: {hit.note}", f"{head}: {hit.note}"
    ending = f" ({note})" if note else ""
    full, vague = dealt + ending, (head if secret else dealt) + ending
    if hit.armour is None:
        return full, vague
    if hit.armour and not hit.through:
        return f"{full}, armour {hit.armour}, stopped", f"{vague}, stopped by armour"
    through = f": {hit.through} through" if hit.armour else ""
    return f"{full}, armour {hit.armour}{through}{' (ruling)' * hit.ruled}", vague


def add_hit(
    action: Action[Character],
    card: Card,
    hit: Hit,
    what: str,
    *,
    note: str = "",
    secret: Character | None = None,
    named: bool = False,
) -> None:
    """Saves it too. With `secret`, the damage follows from their rank or the target's, and is as secret."""
    target = hit.after
    action.change.save(target)
    if what:
        head = f"{target.name}: {what[0].lower()}{what[1:]}" if named else what
        add_about(action, card, target, *_damage_words(hit, head, note, secret=bool(secret)), *filter(None, [secret]))
    if hit.fatal_die:
        result = "fatal" if hit.fatal_die >= FATAL_HEAD_SHOT else "not fatal"
        add_about(action, card, target, f"Head shot: kills on {FATAL_HEAD_SHOT}, rolled {hit.fatal_die}, {result}")
    if target.condition.disabled != hit.before.condition.disabled and not target.is_object:
        add_about(action, card, target, "Whether that also costs Str or IQ is up to the GM.")
    add_knock_out(action, card, hit)
    _offer_crash(action, card, hit)


def add_knock_out(action: Action[Character], card: Card, hit: Hit) -> None:
    if hit.out_die and not hit.after.condition.dead:
        minutes = hit.out_die * KNOCK_OUT // MINUTE
        add_about(action, card, hit.after, f"{hit.after.name} is out for {minutes} minutes: rolled {hit.out_die}")


def _offer_crash(action: Action[Character], card: Card, hit: Hit) -> None:
    """What becomes of a moving vehicle that is shot to pieces, or loses its driver, is the GM's to say."""
    before = hit.before
    if not before.in_play or hit.after.in_play or len(card.buttons) > 2:
        return
    if before.condition.speed:
        crash = call("vehicle crash", vehicle=before, speed=before.condition.speed, totalled=False)
        card.offer(Button("Crash the occupants", crash, to=GMS))
    elif (ride := scene_of(action).vehicle_of(before)) and ride.condition.driver == before.id and ride.condition.speed:
        card.offer(Button("Lose control", call("vehicle control", vehicle=ride), to=GMS))
