"""Drawing a card as a Discord message, within Discord's limits."""

import io
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import ui

from bot.actions.clicks import stamp
from bot.cards import Board, Card, Question, Tone, Upload
from bot.model.pages import clip, escape, pages, unmarked
from bot.model.secrecy import Sight

COLOURS: dict[Tone, int] = {
    "plain": 0x5865F2,
    "good": 0x2E9E5B,
    "bad": 0x8A8F98,
    "great": 0xF1C40F,
    "dire": 0x992D22,
    "ask": 0xE67E22,
    "error": 0xED4245,
}
_ROW_WIDTH = 5


@dataclass
class Message:
    embed: discord.Embed
    view: ui.View | None = None
    pings: list[int] = field(default_factory=list)
    files: list[Upload] = field(default_factory=list)

    def arguments(self) -> dict[str, Any]:
        """For sending. Made afresh each time, since a file can be read only once."""
        arguments: dict[str, Any] = {"embed": self.embed}
        if self.view:
            arguments["view"] = self.view
        if self.files:
            arguments["files"] = [discord.File(io.BytesIO(file.data), file.name) for file in self.files]
        # Discord refuses a message that allows one user twice.
        if users := [discord.Object(user) for user in dict.fromkeys(self.pings)][:50]:
            arguments["content"] = " ".join(f"<@{user.id}>" for user in users)
            arguments["allowed_mentions"] = discord.AllowedMentions(users=users, everyone=False, roles=False)
        return arguments

    def edit_arguments(self) -> dict[str, Any]:
        # An edit with no content would otherwise fall back to Discord's default mentions.
        return {
            "content": None,
            "embed": self.embed,
            "view": self.view,
            "allowed_mentions": discord.AllowedMentions.none(),
        }


def embed(seen: Sight, text: str, footer: str = "") -> discord.Embed:
    drawn = discord.Embed(title=clip(escape(seen.title), 256), description=text, colour=COLOURS[seen.tone])
    return drawn.set_footer(text=footer) if footer else drawn


def draw(
    seen: Sight, address: str | None, *, page: int = 0, details: bool = False, undo: bool = False, footer: str = ""
) -> Message:
    """`address` starts each button's id. A card with none is not stored, so what does not fit is attached."""
    texts = pages(seen)
    page = min(page, len(texts) - 1)
    if address is None:
        message = Message(embed(seen, texts[0], footer))
        if len(texts) > 1:
            message.files.append(Upload("card.txt", "\n".join(unmarked(line.text) for line in seen.lines).encode()))
        return message
    buttons = _answers(seen.question, address) if seen.question else []
    for at, label in seen.buttons:
        buttons.append(_button(label, f"{address}:b{at}", primary=not buttons))
    if len(texts) > 1:
        footer = " · ".join(filter(None, (footer, f"Page {page + 1} of {len(texts)}")))
        for label, to in (("Previous page", page - 1), ("Next page", page + 1)):
            if 0 <= to < len(texts):
                buttons.append(_button(label, f"{address}:{'d' if details else 'p'}{to}"))
    if seen.more:
        buttons.append(_button("Details", f"{address}:i0"))
    if undo:
        buttons.append(_button("Undo", f"{address}:u0"))
    return Message(embed(seen, texts[page], footer), _view(buttons) if buttons else None)


def _button(label: str, custom_id: str, *, primary: bool = False) -> ui.Item[ui.View]:
    style = discord.ButtonStyle.primary if primary else discord.ButtonStyle.secondary
    return ui.Button(style=style, label=clip(label, 80), custom_id=custom_id)


def _answers(question: Question, address: str) -> list[ui.Item[ui.View]]:
    labels = list(enumerate(label for _, label in question.choices))
    if question.least == question.most == 1 and len(labels) <= _ROW_WIDTH:
        return [_button(label, f"{address}:a{at}", primary=at == 0) for at, label in labels]
    menu: ui.Item[ui.View] = ui.Select(
        custom_id=f"{address}:m0",
        options=[discord.SelectOption(label=clip(label, 100), value=str(at)) for at, label in labels],
        placeholder="Choose one" if question.most == 1 else "Choose all that apply",
        min_values=question.least,
        max_values=question.most,
    )
    return [menu]


def _view(controls: list[ui.Item[ui.View]]) -> ui.View:
    view = ui.View(timeout=None)
    for control in controls:
        view.add_item(control)
    # A stopped view is not kept in memory. Clicks are routed by id alone, so they outlive a restart.
    view.stop()
    return view


def form(card: Card, address: str) -> ui.Modal:
    assert card.question
    modal = ui.Modal(title=clip(card.title, 45), custom_id=f"{address}:f0")
    for at, box in enumerate(card.question.fields):
        style = discord.TextStyle.paragraph if box.long else discord.TextStyle.short
        text: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=str(at),
            style=style,
            default=box.value or None,
            placeholder=clip(box.hint, 100) or None,
            required=False,
        )
        modal.add_item(ui.Label(text=clip(box.label, 45), component=text))
    modal.stop()
    return modal


def entry_address(entry: int) -> str:
    return f"t:{entry}"


def board_address(campaign: int, board: Board) -> str:
    return f"b:{campaign}:{board.name}:{stamp(board)}"
