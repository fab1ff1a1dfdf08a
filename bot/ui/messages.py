"""Reading a message, whoever posted it and however."""

from collections.abc import Iterable, Iterator
from typing import Any

import discord


def parts(components: Iterable[Any]) -> Iterator[Any]:
    for component in components:
        yield component
        yield from parts(getattr(component, "children", ()))


def text_of(message: discord.Message) -> str:
    """As Markdown. Another bot's stat block is often an embed, and a forwarded message holds a copy of its own."""
    texts: list[str | None] = []
    whole: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    for each in whole:
        texts.append(each.content)
        for embed in each.embeds:
            texts += [embed.title, embed.description, *(f"{field.name}: {field.value}" for field in embed.fields)]
        texts += [part.content for part in parts(each.components) if isinstance(part, discord.TextDisplay)]
    return "\n".join(filter(None, texts))
