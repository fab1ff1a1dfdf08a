"""Showing an action once it is committed."""

from bot.actions.commit import Done
from bot.model.secrecy import Sight, sight
from bot.ui import render
from bot.ui.render import Message
from bot.ui.reply import Reply


def drawn(done: Done) -> Message:
    entry = done.entry
    seen = sight(entry.card, done.viewer, details=done.private) or Sight("Done")
    # A message that is not a reply does not say whose command it was.
    typist = f"/{entry.command}, by {entry.user_name}" if done.covered else ""
    message = render.draw(
        seen,
        render.entry_address(entry.id) if done.stored else None,
        details=done.private,
        undo=entry.changed and entry.state == "done",
        footer=" · ".join(filter(None, (done.footer, typist))),
    )
    if not done.private:
        message.pings = entry.card.pings
    for file in done.files if done.viewer.hears(entry.card.to) else ():
        message.files.append(file)
        if file.name.endswith(".png"):
            message.embed.set_image(url=f"attachment://{file.name}")
    return message


async def deliver(reply: Reply, done: Done, *, on_a_message: bool) -> int | None:
    """Returns the id of the message that shows it."""
    card, click = done.entry.card, done.request.click
    if card.question and card.question.fields:
        await reply.form(render.form(card, render.entry_address(done.entry.id)))
        return None
    message = drawn(done)
    if not (click and click.closes and on_a_message):
        return await reply.send(message, private=done.private, apart=done.covered)
    # An answered prompt becomes the card, so that the action ends in one.
    message.pings = [user for user in message.pings if user != done.request.reader]
    return await reply.replace(message, private=done.private)
