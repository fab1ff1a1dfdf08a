"""The one path that every command and click takes.

find the campaign → take its lock → run the command → commit → reply → boards and dice channel
"""

from __future__ import annotations

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING, Any

from bot.actions import locate
from bot.actions.changes import Turn
from bot.actions.commit import Done, commit
from bot.actions.prompts import MENU, Asked, Errand, Visibility
from bot.actions.view import seated_sheets
from bot.cards import GMS, Card
from bot.game import Game
from bot.model.campaign import State
from bot.request import Interaction, Request, request_of
from bot.ui.deliver import deliver
from bot.ui.reply import reply_to
from rules.dice.source import RecordedDice, read_entered
from rules.errors import Refusal

if TYPE_CHECKING:
    from bot.client import Tribunal

NO_CAMPAIGN = "There is no campaign in this channel. Start one with /campaign start."
STALE = "That button is stale: {}. Use a newer card, or type the command."


class Answered(Exception):
    """The interaction has had its reply, and the command must go no further."""


@asynccontextmanager
async def perform(
    bot: Tribunal, interaction: Interaction, game: Game[Any] | None, *, needs_campaign: bool, state: State | None = None
) -> AsyncIterator[Errand]:
    """Reads the `dice`, `visibility` and `overrule` options itself, so that no command can treat them differently.

    `state` names a campaign that is not the channel's running one: a new one, or one that has ended.
    """
    request = request_of(interaction)
    visibility: Visibility = request.call.options.get("visibility", "public")  # type: ignore[assignment]
    errand = Errand(bot, request, await bot.store.servers.by_id.get(request.place.guild), _cup(bot, request))
    try:
        campaign = state.id if state else await _campaign(bot, errand, game)
    except Asked as asked:
        await deliver(bot, interaction, await _ask(bot, errand, asked))
        raise Answered from None

    async with bot.lock(campaign or request.user):
        if campaign:
            errand = await _turn(bot, errand, await bot.store.campaigns.states.get(campaign) or state, bool(state))
        _admit(errand, game, visibility, needs_campaign)
        await _check_click(errand)
        try:
            yield errand
        except Asked as asked:
            done = await _ask(bot, errand, asked)
        else:
            done = await commit(bot, errand, visibility)
        reply_to(interaction).committed = done.counted
    if done.errand.afterwards:
        await done.errand.afterwards()
    await deliver(bot, interaction, done)


def _cup(bot: Tribunal, request: Request) -> RecordedDice:
    entered = read_entered(str(request.call.options.get("dice", "")))
    return RecordedDice(bot.die, entered, request.click.dice if request.click else ())


async def _campaign(bot: Tribunal, errand: Errand, game: Game[Any] | None) -> int | None:
    request, place = errand.request, errand.request.place
    if request.click and request.click.campaign:
        return request.click.campaign
    if campaign := await locate.campaign_at(bot, place):
        return campaign
    if place.channel != errand.server.dice_channel:
        return None
    tables = await locate.copying_tables(bot, place.guild, request.user, game)
    if table := await locate.remembered(bot, place.guild, request.user, tables):
        return table.state.id
    if not tables:
        return None
    card = Card("Which campaign is this for?").add("I will remember. To change it later, use /campaign choose.")
    names = {str(table.state.id): table.campaign.name for table in tables[:MENU]}
    campaign = int(errand.choose("campaign", card, names))
    bot.store.campaigns.choose(errand.write, place.guild, request.user, campaign)
    return campaign


async def _turn(bot: Tribunal, errand: Errand, state: State | None, named: bool) -> Turn[Any]:
    if not state or state.home.guild != errand.guild:
        raise Refusal("That campaign has been deleted. Start another with /campaign start.")
    if state.archived and not named:
        raise Refusal("That campaign has ended. A GM can bring it back with /campaign resume.")
    turn: Turn[Any] = Turn(bot, errand.request, errand.server, errand.dice, state, await seated_sheets(bot, state))
    turn.write = errand.write
    return turn


def _admit(errand: Errand, game: Game[Any] | None, visibility: Visibility, needs_campaign: bool) -> None:
    if not isinstance(errand, Turn):
        if needs_campaign and errand.request.place.channel == errand.server.dice_channel:
            raise Refusal("You are in no campaign that fits and copies here. Type that in the campaign's own channel.")
        if needs_campaign:
            raise Refusal(NO_CAMPAIGN)
        if visibility in ("gm", "blind"):
            raise Refusal("There is no campaign here, so no GM to see that. Roll in private, or use /campaign start.")
        return
    if game and game is not errand.game:
        raise Refusal(f"That command is for {game.title}, and this campaign plays {errand.game.title}. Try /help.")
    if errand.request.call.options.get("overrule"):
        errand.require_gm("overrule a rule")
    entered = "dice" in errand.request.call.options and visibility != "private"
    if entered and not errand.is_gm and errand.settings.entered_dice == "gm":
        raise Refusal(
            "Only GMs enter dice in this campaign. Leave the dice option out, "
            "or ask a GM for /campaign set setting:entered_dice value:everyone."
        )


async def _check_click(errand: Errand) -> None:
    click, journal = errand.request.click, errand.store.journal
    if not click:
        return
    for key in {click.entry, *click.closes} - {None}:
        entry = await journal.get(key or 0)
        if not entry or entry.state in ("undone", "sealed"):
            raise Refusal(STALE.format("its action was undone"))
        if entry.state == "closed":
            raise Refusal(STALE.format("that question has been answered"))
    if click.entry and click.button is not None and await journal.used(click.entry, click.button):
        raise Refusal(STALE.format("it has been used"))
    if click.moment is not None and isinstance(errand, Turn) and click.moment != errand.moment:
        raise Refusal(STALE.format("the turn has passed"))


async def _ask(bot: Tribunal, errand: Errand, asked: Asked) -> Done:
    """Drops all that the command had done, and keeps its dice and its question."""
    card, question = asked.card, asked.card.question
    assert question
    blank = Errand(bot, errand.request, errand.server, errand.dice)
    if isinstance(errand, Turn):
        blank = await _turn(bot, blank, errand.state, named=True)
        assert isinstance(blank, Turn)
        blank.named = errand.named
    blank.typed_secret, card.tone = errand.typed_secret, "ask"
    # With dice rolled, or someone else to answer, the table must see it: the GM may answer for the absent.
    for_typist = question.who == errand.user or (errand.is_gm and question.who == GMS)
    if question.fields or (for_typist and not errand.dice.rolled and not errand.request.by_proxy):
        blank.tell(card)
    else:
        card.stub = card.stub or "Waiting for an answer: it is under Details"
        gms = errand.campaign.gms if isinstance(errand, Turn) else ()
        card.pings = [user for user in ([question.who] if question.who else gms) if user != errand.user]
        blank.show(card)
    return await commit(bot, blank, "public")
