"""The /combat family, and the tracker of a fight in progress."""

from bot.actions.contexts import Action
from bot.actions.view import CampaignView
from bot.cards import GMS, Board, Button, Card, call
from bot.cog import Family
from cogs.general.fights import tracker
from rules import fight
from rules.drokk import initiative
from rules.drokk.character import Character
from rules.drokk.stats import HAND_TO_HAND
from rules.fight import Fight, Slot
from rules.names import who
from rules.wording import counted

COMBAT = Family("combat", "Drokk City: fights and injuries")


NEXT = Button("Next", call("combat next"))


def turn_buttons(campaign: CampaignView[Character]) -> tuple[Button, Button]:
    """Attack does what was declared. With no target, each of these commands asks for one."""
    up = campaign.up
    declared = initiative.declared(up) if up else ""
    command = {HAND_TO_HAND: "combat strike", "Psi": "psi attack"}.get(declared, "combat attack")
    attack = call(command, target="", character=up)
    return Button("Attack", attack), NEXT


def enlist(action: Action[Character], card: Card, actors: list[Character]) -> None:
    """Whoever attacks or declares during a fight is in it, so that a latecomer need not wait for the GM."""
    campaign = action.campaign
    if campaign.fight and (joining := _outside(campaign.fight, [*map(campaign.fresh, actors)])):
        action.change.save(fight.joined(campaign.fight, [actor.id for actor in joining], []))
        card.add(f"Into the fight, with a turn from the next phase: {who(joining)}")


def _outside(ongoing: Fight, actors: list[Character]) -> list[Character]:
    members = set(ongoing.members)
    return [
        actor for actor in actors if actor.id not in members and not actor.hidden and initiative.is_combatant(actor)
    ]


def intent(actor: Character, trait: str) -> str:
    state = actor.condition
    stance = {"dodge": "", "return": "returns attacks", "both": "dodges and attacks"}[state.stance]
    return ", ".join(filter(None, (trait, stance, f"{state.actions} actions" if state.actions > 1 else "")))


def board(campaign: CampaignView[Character], ongoing: Fight) -> Board:
    def note(actor: Character, slot: Slot) -> str:
        acted = ", has acted" if initiative.has_acted(actor) else ""
        return f" ({intent(actor, slot.what)}{acted})" if actor.in_play else ""

    def rank(slot: Slot) -> str:
        return "ambush" if initiative.is_ambush(slot) else str(slot.rank)

    live = tracker(
        campaign, ongoing, f"Fight: phase {ongoing.round}", note, *turn_buttons(campaign), family=COMBAT.name, rank=rank
    )
    if outside := _outside(ongoing, campaign.actors):
        text = "Not in the fight: {}. A GM brings them in with /combat add."
        live.card.add(text.format(who(outside)), GMS, text.format(counted(len(outside), "other")))
    return live
