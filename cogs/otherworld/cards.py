"""Lines that the Otherworld's cards share."""

from bot.actions.contexts import Action
from bot.actions.view import CampaignView
from bot.cards import GMS, Button, Card, Tone, call
from cogs.otherworld.dream import named, off_mission
from rules.otherworld.character import Character
from rules.otherworld.contests import Contest, Side
from rules.otherworld.energy import settle
from rules.otherworld.rolls import DIFFICULTIES, ENERGY_BUYS, Effort, Roll, Throw
from rules.wording import number, signed

_MOST_FOE_BUTTONS = 4


def effort_words(effort: Effort) -> str:
    parts = [f"{name} {signed(bonus)}" for name, bonus in effort.parts]
    parts += [f"{effort.energy} Energy {signed(ENERGY_BUYS * effort.energy)}"] * bool(effort.energy)
    return ", ".join(parts)


def throw_words(throw: Throw) -> str:
    added = effort_words(throw.effort)
    return f"rolled {throw.die}, {added} = {number(throw.total)}" if added else f"rolled {throw.die}"


def target_words(target: int | None) -> str:
    if target is None:
        return "a d20"
    return next((f"{target} ({word})" for word, value in DIFFICULTIES.items() if value == target), str(target))


def margin_words(roll: Roll) -> str:
    return f"{abs(roll.margin)} {'over' if roll.margin > 0 else 'under'}" if roll.margin else "level"


def verdict_of(roll: Roll) -> tuple[str, Tone]:
    if roll.verdict == "tie":
        return "tie", "plain"
    if roll.verdict == "success":
        return "success" if roll.margin else "success at a cost", "great" if roll.narrates else "good"
    return ("failure with a complication", "dire") if roll.complication else ("failure", "bad")


def add_tie(card: Card, roll: Roll) -> None:
    if roll.verdict == "tie":
        card.add("Nobody wins a tie (ruling).")
    elif not roll.margin:
        card.add(
            "A tie succeeds, at a cost that the GM names (ruling)." if roll.ties == "succeed" else "A tie fails here."
        )


def ping_gms(action: Action[Character], card: Card) -> None:
    card.pings += [gm for gm in action.campaign.gms if gm != action.caller.user and gm not in card.pings]


def add_margin(
    action: Action[Character], card: Card, name: str, roll: Roll, cost: int, actor: Character | None
) -> None:
    """What a wide margin means for a player. `actor` is as they were before they paid `cost`."""
    plain, moved = (settle(actor, cost, change).energy if actor else 0 for change in (0, roll.energy_change))
    if roll.complication:
        card.add(f"The GM adds a complication for {name}{', who loses 1 Energy' * (moved < plain)}.")
        ping_gms(action, card)
    elif roll.narrates:
        card.add(f"{name}’s player narrates the result{', and regains 1 Energy' * (moved > plain)}.")
        if actor and actor.energy and moved == plain:
            card.add("Energy is already full." if plain else "The gain in Energy comes too late (ruling).")


def add_vanishing(action: Action[Character], card: Card, *actors: Character) -> None:
    """For each who has just lost their last Energy. The nightmare is fetched by a button, so no log holds it."""
    for before in actors:
        if not before.trapped and action.campaign.fresh(before).trapped:
            card.add(f"{before.name} vanishes into their nightmare.", strong=True)
            card.offer(*nightmare_buttons(before))
            ping_gms(action, card)


def add_off_mission(campaign: CampaignView[Character], card: Card, actor: Character) -> None:
    if off_mission(campaign, actor):
        card.add(f"{actor.name} is not on the mission, and will have no share of its reward.")
        card.offer(Button("Join the mission", call("mission join", character=actor)))


def nightmare_buttons(actor: Character) -> tuple[Button, Button]:
    return (
        Button(f"{actor.name}’s nightmare", call("dragonfly nightmare", character=actor), once=False),
        Button(f"Rescue {actor.name}", call("dragonfly rescue", character=actor), to=GMS),
    )


def confirm_last_point(action: Action[Character], actor: Character) -> None:
    card = Card(f"Spend {actor.name}’s last Energy?")
    card.add(f"The action resolves first. Then {actor.name} is trapped in their nightmare, until a GM frees them.")
    action.ask.confirm("last point", card, "Spend it")


def side_words(campaign: CampaignView[Character], side: Side) -> str:
    return named(campaign.present(side.members), most=4) or "Nobody"


def tally(campaign: CampaignView[Character], contest: Contest) -> str:
    first, second = contest.sides
    score = f"{side_words(campaign, first)} {first.wins}–{second.wins} {side_words(campaign, second)}"
    return f"{contest.name}, first to {contest.needed}:\n{score}"


def contest_button(contest: Contest, label: str = "Roll", against: int | None = None) -> Button:
    return Button(label, call("dragonfly contest roll", contest=contest.id, against=against), once=False)


def settle_contest(action: Action[Character], card: Card, contest: Contest) -> None:
    """Saves it, or ends it if a side has won."""
    card.add(tally(action.campaign, contest), strong=not contest.winner)
    if contest.winner:
        action.change.remove(contest)
        card.add(f"The contest goes to {side_words(action.campaign, contest.winner)}.", strong=True)
    else:
        action.change.save(contest)
        card.offer(contest_button(contest))
        # These save a player the question of whom.
        foes = [foe for foe in action.campaign.present(contest.sides[1].members) if not foe.hidden]
        if 1 < len(foes) <= _MOST_FOE_BUTTONS:
            card.offer(*(contest_button(contest, f"Against {foe.name}", foe.id) for foe in foes))
