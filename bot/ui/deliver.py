"""Showing an action once it is committed: the reply, then the boards and the dice channel."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from bot.actions.changes import Turn
from bot.actions.commit import Done
from bot.model.secrecy import Sight, Viewer, sight
from bot.request import Interaction
from bot.ui import render
from bot.ui.render import Message
from bot.ui.reply import UNREACHABLE, loggable, reply_to

if TYPE_CHECKING:
    from bot.client import Tribunal

log = logging.getLogger(__name__)


async def deliver(bot: Tribunal, interaction: Interaction, done: Done) -> None:
    errand, entry = done.errand, done.entry
    posted = None
    try:
        posted = await _reply(interaction, done)
    except UNREACHABLE as error:
        log.warning("Could not answer interaction %s: %s", interaction.id, loggable(error))
        if done.counted:
            posted = await reply_to(interaction).post(_belated(interaction, done))
    finally:
        if done.copy_to:
            bot.mirror.send(entry, done.copy_to, posted)
        if isinstance(errand, Turn) and (entry.changed or errand.redraw):
            place, home = errand.request.place, errand.state.home
            at_home = place.parent == home.channel and not place.private_thread
            bot.boards.refresh(errand.state.id, place.channel if at_home else home.channel, force=errand.redraw)


async def _reply(interaction: Interaction, done: Done) -> int | None:
    errand, card, reply = done.errand, done.entry.card, reply_to(interaction)
    if card.question and card.question.fields:
        await reply.form(render.form(card, f"t:{done.entry.id}"))
        return None
    message = _drawn(interaction, done)
    click, clicked = errand.request.click, interaction.message
    if errand.typed_secret and not (click or errand.ephemeral):
        await reply.cover()
    if not (click and click.closes and clicked):
        return await reply.send(message, ephemeral=errand.ephemeral)
    message.pings = [user for user in message.pings if user != interaction.user.id]
    # An answered prompt becomes the card, so that the action ends in one. An edit pings nobody and hides nothing.
    if clicked.flags.ephemeral == errand.ephemeral and not message.pings and not message.files:
        return await reply.replace(message)
    await reply.replace(render.draw(Sight("Answered"), None))
    return await reply.send(message, ephemeral=errand.ephemeral)


def _drawn(interaction: Interaction, done: Done) -> Message:
    errand, entry = done.errand, done.entry
    turn = errand if isinstance(errand, Turn) else None
    viewer = Viewer()
    if errand.ephemeral:
        # Whoever answered the prompt gets the reply, and need not be whoever typed the command.
        user = interaction.user.id
        viewer = Viewer(user, bool(turn and user in turn.campaign.gms))
    seen = sight(entry.card, viewer, details=errand.ephemeral) or Sight("Done")
    away = turn and entry.channel == errand.server.dice_channel != turn.state.home.channel
    message = render.draw(
        seen,
        f"t:{entry.id}" if done.stored else None,
        details=errand.ephemeral,
        undo=entry.changed and entry.state == "done",
        footer=turn.campaign.name if turn and away else "",
    )
    if not errand.ephemeral:
        message.pings = entry.card.pings
    for file in errand.files if viewer.hears(entry.card.to) else ():
        message.files.append(file)
        if file.name.endswith(".png"):
            message.embed.set_image(url=f"attachment://{file.name}")
    return message


def _belated(interaction: Interaction, done: Done) -> Message:
    if not done.errand.ephemeral:
        return _drawn(interaction, done)
    message = render.draw(Sight(f"Your /{done.entry.command} counted, but Discord would not take my answer"), None)
    message.pings = [interaction.user.id]
    return message
