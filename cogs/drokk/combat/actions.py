"""An attack of any kind, in a tracked fight, uses one of its attacker's actions for the phase."""

from collections.abc import Sequence

from bot.actions.contexts import Action
from bot.cards import Card
from cogs.drokk.combat.tracker import enlist
from rules.drokk import initiative
from rules.drokk.character import Character
from rules.errors import Refusal
from rules.names import who


def allow_attacks(action: Action[Character], card: Card, attackers: Sequence[Character], each: int = 1) -> None:
    """Ruling: a player's attack past their actions is refused. A GM's goes through, and the card says so."""
    campaign = action.campaign
    if not (ongoing := campaign.fight):
        return
    fighting = [campaign.fresh(actor) for actor in attackers if actor.id in ongoing.members]
    if not (spent := [actor for actor in fighting if initiative.attacks_left(actor) < each]):
        return
    if not action.caller.is_gm:
        left = "too few actions" if initiative.attacks_left(spent[0]) else "no action"
        raise Refusal(
            f"{spent[0].name} has {left} left in this phase. End the turn with Pass, or /combat next. "
            "To take more from the next phase, each at a penalty, use /combat declare actions:2."
        )
    card.add(f"Past their actions for this phase, by the GM’s leave: {who(spent)}", small=True)


def use_action(action: Action[Character], actor: Character) -> None:
    campaign = action.campaign
    if campaign.fight and actor.id in campaign.fight.members:
        action.change.save(initiative.after_acting(campaign.fresh(actor)))


def take_action(action: Action[Character], card: Card, attacker: Character, *, joins: bool = True) -> None:
    """For a single attack, once it is resolved: one who fell in a tie loses their ranks when they have acted."""
    if joins:
        enlist(action, card, [attacker])
    use_action(action, attacker)
