"""Buttons, menus and forms. Each id says where its card is stored, so nothing depends on memory.

`t:<entry>:<verb><n>` is a journal entry's, and `l:<campaign>:<board>:<stamp>:<verb><n>` a live board's.
Posted ids must keep working, so verbs may be added but never changed:
b button, a answer, m menu, f form, u undo, i details, p page, d page of details.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from bot.actions.changes import Turn
from bot.actions.path import STALE
from bot.actions.prompts import CANCEL
from bot.actions.view import Table, table_of
from bot.cards import Button, Call, Card, Question
from bot.model.journal import Entry
from bot.model.secrecy import Sight, Viewer, entry_sight, sight
from bot.request import Click, Interaction, Request, clicked
from bot.ui import render
from bot.ui.reply import reply_to
from rules.errors import Refusal

if TYPE_CHECKING:
    from bot.client import Tribunal

_ID = re.compile(r"(t:(\d{1,19})|l:(\d{1,19}):([\w.-]+):\w+):([a-z])(\d{1,4})")
_GONE = STALE.format("I no longer have its card")


async def route(bot: Tribunal, interaction: Interaction) -> None:
    data: Any = interaction.data
    parts = _ID.fullmatch(data["custom_id"])
    if not parts:
        raise Refusal(_GONE)
    address, entry, campaign, board, verb, number = parts.groups()
    if entry:
        await _on_entry(bot, interaction, int(entry), verb, int(number))
    else:
        await _on_board(bot, interaction, address, int(campaign), board, verb, int(number))


async def _table(bot: Tribunal, interaction: Interaction, campaign: int | None) -> tuple[Table[Any] | None, Viewer]:
    state = await bot.store.campaigns.states.get(campaign) if campaign else None
    ours = state and state.home.guild == interaction.guild_id
    table = await table_of(bot, state, interaction.user.id) if state and ours else None
    return table, Viewer(interaction.user.id, bool(table and table.is_gm), interaction.channel_id)


async def _on_entry(bot: Tribunal, interaction: Interaction, key: int, verb: str, number: int) -> None:
    entry = await bot.store.journal.get(key)
    if not entry or entry.guild != (interaction.guild_id or 0):
        raise Refusal(_GONE)
    _, viewer = await _table(bot, interaction, entry.campaign)
    card = entry.card
    if verb in "ipd":
        await _page(interaction, entry_sight(entry, viewer, details=verb != "p"), f"t:{key}", verb, number)
    elif verb == "u":
        await bot.run_call(interaction, clicked(interaction, Call("undo"), Click(entry.campaign, key)))
    elif verb == "b" and number < len(card.buttons):
        button = card.buttons[number]
        _check_button(card, button, viewer)
        click = Click(entry.campaign, key, number if button.once else None, button.moment)
        await bot.run_call(interaction, clicked(interaction, button.call, click))
    elif verb in "amf" and card.question:
        await _answer(bot, interaction, entry, card.question, viewer, verb, number)
    else:
        raise Refusal(_GONE)


async def _on_board(
    bot: Tribunal, interaction: Interaction, address: str, campaign: int, name: str, verb: str, number: int
) -> None:
    table, viewer = await _table(bot, interaction, campaign)
    board = bot.boards.of(await table_of(bot, table.state)).get(name) if table else None
    if not board:
        raise Refusal(STALE.format("what it belonged to is over"))
    if verb in "ipd":
        await _page(interaction, sight(board.card, viewer, details=verb != "p"), board.address(campaign), verb, number)
        return
    if verb != "b" or address != board.address(campaign) or number >= len(board.card.buttons):
        bot.boards.refresh(campaign, interaction.channel_id or 0, force=True)
        raise Refusal(STALE.format("play has moved on"))
    button = board.card.buttons[number]
    _check_button(board.card, button, viewer)
    await bot.run_call(interaction, clicked(interaction, button.call, Click(campaign, moment=button.moment)))


def _check_button(card: Card, button: Button, viewer: Viewer) -> None:
    if not viewer.hears(card.to) or not viewer.hears(button.to) or button.only not in (None, viewer.user):
        raise Refusal("That button is someone else’s. Type the command yourself.")


async def _page(interaction: Interaction, seen: Sight | None, address: str, verb: str, number: int) -> None:
    """Pages and details are each viewer's own, so turning one never changes a public message."""
    if not seen or (seen.more and verb != "p"):
        raise Refusal("That is not for you to see. Ask the GM.")
    message = render.draw(seen, address, page=number, details=verb != "p")
    if interaction.message and interaction.message.flags.ephemeral and verb != "i":
        await reply_to(interaction).replace(message)
    else:
        await reply_to(interaction).send(message, ephemeral=True)


async def _answer(
    bot: Tribunal, interaction: Interaction, entry: Entry, question: Question, viewer: Viewer, verb: str, number: int
) -> None:
    if not viewer.hears(question.who):
        whom = "another player, or the GM" if question.who else "the GM"
        raise Refusal(f"That question is for {whom}. Wait for their answer.")
    data: Any = interaction.data
    if verb == "f":
        values = tuple(box["component"].get("value") or "" for box in data["components"])
    else:
        values = tuple(question.choices[int(at)][0] for at in (data["values"] if verb == "m" else [number]))
    call = replace(question.call, answers=question.call.answers | {question.key: values})
    closes = (entry.id, question.prompt) if question.prompt else (entry.id,)
    request = replace(
        clicked(interaction, call, Click(entry.campaign, closes=closes, dice=entry.dice)),
        user=entry.user,
        user_name=entry.user_name,
        by_proxy=entry.user != viewer.user,
    )
    if verb != "f" and CANCEL in values:
        await _cancel(bot, interaction, request, entry)
        return
    try:
        await bot.run_call(interaction, request)
    except Refusal as refusal:
        if verb == "f" and not question.prompt:
            await _reopen(bot, interaction, question, values, refusal)
        elif request.by_proxy and not viewer.gm and not str(refusal).startswith(STALE[:20]):
            # It was worded for the typist, who may know more than this player should.
            raise Refusal("That can no longer go ahead as it was typed. Ask for it to be typed again.") from None
        else:
            raise


async def _cancel(bot: Tribunal, interaction: Interaction, request: Request, entry: Entry) -> None:
    interaction.extras["request"] = replace(request, call=Call(request.call.command))
    state = await bot.store.campaigns.states.get(entry.campaign) if entry.campaign else None
    async with bot.serve(interaction, state) as errand:
        card = Card(f"Cancelled: {entry.card.title}", to=entry.card.to, stub="Cancelled")
        if not entry.seq:
            errand.tell(card)
        elif isinstance(errand, Turn):
            # In the log, so that cancelling is no way to be rid of dice unseen.
            errand.logged = errand.final = True
            errand.show(card)


async def _reopen(
    bot: Tribunal, interaction: Interaction, question: Question, typed: tuple[str, ...], refusal: Refusal
) -> None:
    """A refused form comes back with all that was typed in it."""
    interaction.extras["request"] = clicked(interaction, Call(question.call.command), None)
    draft = replace(question.call, answers=question.call.answers | {f"{question.key} draft": typed})
    async with bot.serve(interaction) as errand:
        card = Card("That can’t be saved", "error").add(str(refusal))
        errand.tell(card.offer(Button("Back to the form", draft, once=False)))
