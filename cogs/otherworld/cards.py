"""Lines that the Otherworld's cards share."""

from bot.actions.contexts import Action, Query
from bot.actions.view import CampaignView
from bot.cards import GMS, Button, Card, Tone, call
from cogs.otherworld.dream import off_mission
from rules.otherworld.character import Character
from rules.otherworld.contests import Contest, Side
from rules.otherworld.energy import settle
from rules.otherworld.rolls import DIFFICULTIES, ENERGY_BUYS, Effort, Roll, Throw
from rules.outcomes import Person, Settled, Verdict
from rules.references import hinted
from rules.wording import listed, number, signed

_MOST_FOE_BUTTONS = 4


def effort_words(effort: Effort) -> str:
    parts = [f"{name} {signed(bonus)}" for name, bonus in effort.parts]
    if effort.energy:
        parts.append(f"{effort.energy} Energy {signed(ENERGY_BUYS * effort.energy)}")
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


def ping_gms(query: Query[Character], card: Card) -> None:
    card.pings += [gm for gm in query.campaign.gms if gm != query.caller.user and gm not in card.pings]


def add_margin(query: Query[Character], card: Card, name: str, roll: Roll, cost: int, actor: Character | None) -> None:
    """What a wide margin means for a player. `actor` is as they were before they paid `cost`."""
    after_cost = settle(actor, cost).energy if actor else 0
    after_margin = settle(actor, cost, roll.energy_change).energy if actor else 0
    if roll.complication:
        loss = ", who loses 1 Energy" if after_margin < after_cost else ""
        card.add(f"The GM adds a complication for {name}{loss}.")
        ping_gms(query, card)
    elif roll.narrates:
        gain = ", and regains 1 Energy" if after_margin > after_cost else ""
        card.add(f"{name}’s player narrates the result{gain}.")
        if actor and actor.energy and not gain:
            card.add("Energy is already full." if after_cost else "The gain in Energy comes too late (ruling).")


def add_vanishing(query: Query[Character], card: Card, *actors: Character) -> None:
    """For each who has just lost their last Energy. The nightmare is fetched by a button, so no log holds it."""
    for before in actors:
        if not before.trapped and query.campaign.fresh(before).trapped:
            card.add(f"{before.name} vanishes into their nightmare.", strong=True)
            read = Button(f"{before.name}’s nightmare", call("dragonfly nightmare", character=before), once=False)
            card.offer(read, rescue_button(before))
            ping_gms(query, card)


def add_off_mission(campaign: CampaignView[Character], card: Card, actor: Character) -> None:
    if off_mission(campaign, actor):
        card.add(f"{actor.name} is not on the mission, and will have no share of its reward.")
        card.offer(Button("Join the mission", call("mission join", character=actor)))


def rescue_button(actor: Character) -> Button:
    return Button(f"Rescue {actor.name}", call("dragonfly rescue", character=actor), to=GMS)


def confirm_last_point(action: Action[Character], actor: Character) -> None:
    card = Card(f"Spend {actor.name}’s last Energy?")
    card.add(f"The action resolves first. Then {actor.name} is trapped in their nightmare, until a GM frees them.")
    action.ask.confirm("last point", card, "Spend it")


def side_words(campaign: CampaignView[Character], side: Side) -> str:
    """A side that is all hidden reads as someone unseen, so that the players still have the tally."""
    members = campaign.present(side.members)
    words = listed((member.name for member in members), most=4) or "Nobody"
    return hinted(words) if all(member.hidden for member in members) else words


def tally(campaign: CampaignView[Character], contest: Contest) -> str:
    first, second = contest.sides
    score = f"{side_words(campaign, first)} {first.wins}–{second.wins} {side_words(campaign, second)}"
    return f"{contest.name}, first to {contest.needed}:\n{score}"


def contest_button(contest: Contest, label: str = "Roll", against: int | None = None) -> Button:
    return Button(label, call("dragonfly contest roll", contest=contest.id, against=against), once=False)


def add_contest(campaign: CampaignView[Character], card: Card, contest: Contest, *, strong: bool = False) -> None:
    """For a card that may list several."""
    card.add(tally(campaign, contest), strong=strong).offer(contest_button(contest, f"Roll: {contest.name}"))


def settle_contest(action: Action[Character], card: Card, contest: Contest) -> None:
    """Saves it, or ends it if a side has won."""
    campaign = action.campaign
    card.add(tally(campaign, contest), strong=not contest.winner)
    if contest.winner:
        action.change.remove(contest)
        card.add(f"The contest goes to {side_words(campaign, contest.winner)}.", strong=True)
        card.record(_settled(campaign, contest))
        if still_trapped := [each for each in campaign.present(contest.trapped) if each.trapped]:
            card.add("The GM says whether that ends the nightmare.").offer(*map(rescue_button, still_trapped))
            ping_gms(action, card)
        return
    action.change.save(contest)
    card.offer(contest_button(contest))
    # Whether there are buttons for single foes must not depend on how many more are hidden.
    foes = [foe for foe in campaign.present(contest.sides[1].members) if not foe.hidden]
    if 1 < len(foes) <= _MOST_FOE_BUTTONS:
        card.offer(*(contest_button(contest, f"Against {foe.name}", foe.id) for foe in foes))


def _settled(campaign: CampaignView[Character], contest: Contest) -> Settled:
    """For the party, if it is on one side only. Otherwise, for the first of the first side."""
    seated = [side for side in contest.sides if any(member.seat for member in campaign.present(side.members))]
    side, who = contest.sides[0], None
    if len(seated) == 1:
        side = seated[0]
    else:
        who = Person.of(next(iter(campaign.present(side.members)), None))
    return Settled(who=who, kind=contest.kind_tag(), name=contest.name, verdict=Verdict.of(side == contest.winner))
