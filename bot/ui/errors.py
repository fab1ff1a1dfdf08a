"""The one error ladder. Whatever went wrong, the user hears the cause and whether the action counted."""

import logging
import sqlite3

from discord import app_commands

from bot.actions.commit import Repeated
from bot.actions.path import Answered
from bot.cards import Line
from bot.model.secrecy import Sight
from bot.request import Interaction
from bot.ui import render
from bot.ui.reply import UNREACHABLE, loggable, reply_to
from rules.errors import Refusal

log = logging.getLogger(__name__)

REFUSED, FAILED = "That can’t be done", "Something went wrong"


def cause(error: BaseException) -> BaseException:
    wrapped = isinstance(error, app_commands.CommandInvokeError | app_commands.TransformerError)
    return error.__cause__ if wrapped and error.__cause__ else error


async def report(interaction: Interaction, error: BaseException) -> None:
    error, reply = cause(error), reply_to(interaction)
    outcome = "The action counted: see /log show." if reply.committed else "Nothing was changed."
    title, text = FAILED, ""
    if isinstance(error, Refusal):
        title, text = REFUSED, str(error)
    elif isinstance(error, sqlite3.OperationalError):
        log.warning("The database failed: %s", error)
        text = f"I could not use my database ({error}). {outcome} Try again, and tell whoever hosts me if it goes on."
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        text = f"Discord has an old copy of that command. {outcome} Reload Discord and try again."
    elif isinstance(error, UNREACHABLE):
        log.warning("Discord failed during interaction %s: %s", interaction.id, loggable(error))
        text = f"I could not reach Discord. {outcome} Try again in a moment."
    elif not isinstance(error, Answered | Repeated):
        log.error("Interaction %s failed", interaction.id, exc_info=error)
        text = f"That was my fault, not yours. {outcome} Whoever hosts me will find it in the log as {interaction.id}."
    try:
        if text:
            await reply.send(render.draw(Sight(title, "error", [Line(text)]), None), ephemeral=True)
        else:
            await reply.settle()
    except UNREACHABLE as failure:
        log.warning("Could not answer interaction %s: %s", interaction.id, loggable(failure))
