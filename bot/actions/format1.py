"""What database format 1 left out: it bound its buttons and prompts to nothing but names, and kept no outcomes.

Both are worked out when they are wanted, from the campaign as it stood then. The journal's earlier values give that.
"""

from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.actions import reports
from bot.actions.bindings import Bindings, Stale
from bot.actions.finish import bind, boards_of
from bot.actions.moments import the_turn
from bot.actions.services import Services
from bot.actions.view import CampaignView
from bot.cards import Call, Card
from bot.model.campaign import State
from bot.model.journal import Entry
from bot.model.records import WorkingCopy
from rules.errors import Refusal
from rules.outcomes import Fact

# Older than this many actions, a button is bound to the campaign as it was that far back.
_FURTHEST = 1_000


async def _last_entry(services: Services) -> int:
    return int(await services.store.facts.get("last entry of format 1") or 0)


async def _as_it_was(services: Services, state: State, entry: int, user: int, bindings: Bindings) -> CampaignView[Any]:
    records = WorkingCopy(state.records)
    for before in await services.store.journal.replaced_since(state.id, entry, _FURTHEST):
        for (kind, key), old in before.decoded().items():
            records.put(kind, key, old)
    return await services.view(replace(state, records=records.now), user, bindings)


async def bound(services: Services, entry: Entry, call: Call, user: int, turn: int | None = None) -> Call:
    """A call that has its moment already is returned as it is."""
    if call.moment is not None:
        return call
    command = services.registry.commands[call.command]
    state = await services.store.campaigns.states.get(entry.campaign) if entry.campaign else None
    known = {name: value for name, value in call.options.items() if name in command.options}
    if not state:
        return replace(call, options=known)
    if turn is not None and turn != the_turn(await services.view(state), ()):
        raise Stale("the turn has passed")
    bindings = Bindings({})
    then = await _as_it_was(services, state, entry.id, user, bindings)
    for name, value in call.options.items():
        # Whatever is refused here is refused again, in the open, when the command runs.
        with suppress(Refusal):
            if name in known and (find := command.options[name].find) and value:
                find.read(then, str(value))
            elif name == "character" and name not in known:
                # The default character was pinned under this name, even for a command with no such option.
                bindings.keep(then.game.actor.kind_tag(), "", [then.find(str(value)).id])
    call = replace(call, options=known, bound=bindings.bound)
    return replace(call, moment=command.moment_of(call, then))


async def board_buttons(services: Services, campaign: int, name: str, message: int) -> Card:
    """Those that it had at the upgrade, if that message is still the board's."""
    store, card = services.store, Card("")
    state, posted = await store.campaigns.states.get(campaign), (await store.posts.boards.get(campaign)).get(name)
    if not state or not posted or posted.message != message:
        return card
    then = await _as_it_was(services, state, await _last_entry(services), 0, Bindings({}))
    if board := boards_of(services.registry, then).get(name):
        then.naming.name(card.offer(*(board.first_buttons or board.card.buttons)))
        bind(services.registry, then, card)
    return card


async def with_outcomes(services: Services, state: State, entries: list[Entry]) -> list[Entry]:
    """With who came, went and fell, and what began and ended. Rolls and verdicts cannot be had."""
    last = await _last_entry(services)
    if not (
        old := [
            entry.seq
            for entry in entries
            if entry.seq and entry.changed and entry.id <= last and not entry.card.outcome
        ]
    ):
        return entries
    records, outcomes = WorkingCopy(state.records), dict[int | None, list[Fact]]()
    for seq, before in await services.store.journal.replaced_from(state.id, min(old), _FURTHEST):
        made = before.decoded()
        if seq in old:
            then = await services.view(replace(state, records=records.now))
            then.naming.name(card := Card("", outcome=list(reports.facts(then, made))))
            outcomes[seq] = card.outcome
        for (kind, key), record in made.items():
            records.put(kind, key, record)
    return [
        replace(each, card=replace(each.card, outcome=outcomes[each.seq])) if each.seq in outcomes else each
        for each in entries
    ]
