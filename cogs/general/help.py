"""/help, and the first message on a new server."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from bot.actions.commands import Command
from bot.actions.contexts import ServerAction, ServerQuery
from bot.actions.options import Role, Suggest, TypedSoFar
from bot.actions.view import CampaignView
from bot.cards import Button, Card
from bot.cog import Cog, button_only, command
from bot.game import game_of
from rules import names


def _topics(query: ServerQuery) -> dict[str, list[Command]]:
    """Each family with its commands, and each command by itself."""
    topics: dict[str, list[Command]] = {}
    for each in query.services.registry.typed:
        if each.group:
            topics.setdefault(each.group.name, []).append(each)
        topics[each.name] = [each]
    return topics


async def _command_names(query: ServerQuery, _: TypedSoFar) -> Iterable[str]:
    return _topics(query)


def _getting_started(query: ServerQuery) -> Card:
    card = Card("Tribunal referees tabletop games").add("To run one in this channel, as its GM:")
    for key, game in query.games.items():
        card.add(f"/campaign start game:{key} for {game.title}")
    card.add("Players then use /sheet create, and /help says what to do next.")
    return card.add("/roll works anywhere. /privacy policy says what I keep.")


def _next_steps(campaign: CampaignView[Any]) -> Iterator[str | Button]:
    if not campaign.is_gm and not campaign.mine:
        yield f"Make a character: /sheet create name:… stats:{campaign.game.example}"
        yield "Or bring one that you have: /campaign join"
        return
    if campaign.is_gm and not campaign.seats:
        yield "Nobody has a seat yet. Ask your players for /sheet create."
    yield from game_of(campaign).next_steps(campaign)
    yield "Put anything right: /undo, /gm set" if campaign.is_gm else "See your character: /sheet show"


def _where_you_stand(query: ServerQuery, campaign: CampaignView[Any]) -> Card:
    role = "a GM" if campaign.is_gm else f"playing {campaign.mine[0].name}" if campaign.mine else "not seated yet"
    card = Card(f"{campaign.game.title}: you are {role}")
    for step in _next_steps(campaign):
        card.add(step) if isinstance(step, str) else card.offer(step)
    card.add("Look up a rule with /rules, a chance with /odds, or a command with /help command:…")
    here = [each for each in query.services.registry.typed if each.game in (None, campaign.game)]
    return card.add(f"Commands here: {' '.join(dict.fromkeys(f'/{each.name.split()[0]}' for each in here))}")


def _explain(query: ServerQuery, typed: str) -> Card:
    topics = _topics(query)
    name = names.find_word(typed.strip().lstrip("/"), topics, "command")
    card, first = Card(f"/{name}"), topics[name][0]
    if first.group and name == first.group.name:
        card.add(first.group.description)
        for each in topics[name]:
            card.add(f"/{each.name}: {each.description}")
        return card
    card.add(first.description)
    for option in first.options.values():
        choices = query.games if option.role is Role.GAME else option.choices
        values = f" ({', '.join(map(str, choices))})" if choices else ""
        card.add(f"{option.name}{' (needed)' if option.required else ''}: {option.description}{values}")
    return card


class Help(Cog):
    @command("What to do next, or how a command works")
    async def help(
        self, query: ServerQuery, command: Annotated[str, "A command to explain", Suggest(_command_names)] = ""
    ) -> None:
        if command:
            query.tell(_explain(query, command))
        elif query.campaign:
            query.tell(_where_you_stand(query, query.campaign))
        else:
            query.tell(_getting_started(query))

    @button_only("welcome")
    async def welcome(self, action: ServerAction) -> None:
        action.show(_getting_started(action))
