"""/rules: looking a rule up."""

from collections.abc import Iterable
from typing import Annotated, Any

from bot.actions.changes import Turn
from bot.cards import Button, Card, call
from bot.cog import Cog, command
from bot.game import Game
from bot.model.campaign import choices
from bot.request import Interaction
from cogs.options import GameKey, Suggest, table_for
from rules.errors import Refusal, quoted
from rules.topics import Topic, search, topics


async def _topic_names(interaction: Interaction) -> Iterable[str]:
    table = await table_for(interaction)
    game = interaction.namespace.game or (table and table.game.key)
    games = [game] if game in interaction.client.games else interaction.client.games
    found = [topic for key in games for topic in topics(key)]
    return [topic.name for topic in found] + [word for topic in found for word in topic.also]


def topic_card(game: Game[Any], topic: Topic, chosen: dict[str, str]) -> Card:
    house = {setting.name: chosen.get(setting.name, setting.default) for setting in choices(game.house_rules)}
    card = Card(f"{topic.name} ({game.title})")
    for point in topic.points:
        if point.holds(house):
            card.add(f"{point.mark.title()}: {point.text}")
    for name in dict.fromkeys(point.when.partition("=")[0] for point in topic.points if point.when):
        card.add(f"House rule in force: {name} {house[name]}. A GM changes it with /campaign set.")
    return card.add(f"Use {', '.join(f'/{name}' for name in topic.commands)}", strong=True)


class Rulebook(Cog):
    @command("Look up a rule")
    async def rules(
        self,
        interaction: Interaction,
        topic: Annotated[str, "What about, such as armour", Suggest(_topic_names)],
        game: Annotated[GameKey, "If not this campaign’s"] = "",
    ) -> None:
        async with self.bot.serve(interaction) as errand:
            here = errand if isinstance(errand, Turn) else None
            found = search(topic, [game] if game else self.bot.games, first=here.game.key if here else "")
            if not found:
                raise Refusal(f"I have no rule like {quoted(topic)}. Start typing in the topic option to see them all.")
            (key, best), *others = found
            chosen = here.campaign.settings if here and here.game.key == key else {}
            card = topic_card(self.bot.games[key], best, chosen)
            for other_key, other in sorted(others, key=lambda other: other[0] != key)[:3]:
                label = other.name if other_key == key else f"{other.name} ({other_key})"
                card.offer(Button(label, call("rules", topic=other.name, game=other_key), once=False))
            errand.tell(card)
