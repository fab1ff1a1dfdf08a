"""Drawing a card as a Discord message, within Discord's limits."""

import io
import re
from dataclasses import dataclass, field
from typing import Any

import discord
from discord import ui

from bot.cards import Card, Line, Question, Tone, Upload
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
PAGE_LINES, PAGE_SIZE = 30, 3_800
# Escaping, or counting an emoji as two, can double a line.
_LONGEST_LINE = PAGE_SIZE // 2 - 10

Control = dict[str, Any]
# Discord's numbers for kinds of component, and for styles of button.
_ROW, _BUTTON, _MENU = 1, 2, 3
_PRIMARY, _SECONDARY = 1, 2
_ROW_WIDTH = 5

_MARKUP = re.compile(r"[\\*_~|`<\[\]]|^ *[#>+-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )|:(?=//|\w+:)", re.MULTILINE)
_MENTION = re.compile("\x02((?:@&?|#)[0-9]+)\x03")


def escape(text: str) -> str:
    """discord.py's own leaves mentions, links, timestamps and lists live."""
    return _MENTION.sub(r"<\1>", _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text))


def unmarked(text: str) -> str:
    """For a file, where nothing is markup."""
    return _MENTION.sub(r"<\1>", text)


def size(text: str) -> int:
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * most - 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"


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


def pages(seen: Sight) -> list[str]:
    lines = seen.lines if size(escape(seen.title)) <= 256 else [Line(seen.title), *seen.lines]
    done: list[str] = []
    page: list[str] = []
    room = PAGE_SIZE
    for line in lines:
        for part in line.text.split("\n"):
            for start in range(0, len(part), _LONGEST_LINE):
                text = escape(part[start : start + _LONGEST_LINE])
                text = f"**{text.strip()}**" if line.strong else text
                if page and (len(page) == PAGE_LINES or size(text) >= room):
                    done.append("\n".join(page))
                    page, room = [], PAGE_SIZE
                page.append(text)
                room -= size(text) + 1
    return [*done, "\n".join(page)]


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
        whole = "\n".join(unmarked(line.text) for line in seen.lines)
        return Message(embed(seen, texts[0], footer), files=[Upload("card.txt", whole.encode())] * (len(texts) > 1))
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
    return Message(embed(seen, texts[page], footer), _Controls(buttons) if buttons else None)


def _button(label: str, custom_id: str, *, primary: bool = False) -> Control:
    style = _PRIMARY if primary else _SECONDARY
    return {"type": _BUTTON, "style": style, "label": clip(label, 80), "custom_id": custom_id}


def _answers(question: Question, address: str) -> list[Control]:
    labels = list(enumerate(label for _, label in question.choices))
    if question.least == question.most == 1 and len(labels) <= _ROW_WIDTH:
        return [_button(label, f"{address}:a{at}", primary=at == 0) for at, label in labels]
    menu = {
        "type": _MENU,
        "custom_id": f"{address}:m0",
        "options": [{"label": clip(label, 100), "value": str(at)} for at, label in labels],
        "placeholder": "Choose one" if question.most == 1 else "Choose all that apply",
        "min_values": question.least,
        "max_values": question.most,
    }
    return [menu]


class _Controls(ui.View):
    """Discord's own JSON, since building discord.py's buttons only to serialise them slows every reply."""

    def __init__(self, controls: list[Control]) -> None:
        super().__init__(timeout=None)
        buttons = [control for control in controls if control["type"] == _BUTTON]
        self._rows = [[control] for control in controls if control["type"] == _MENU]
        self._rows += [buttons[at : at + _ROW_WIDTH] for at in range(0, len(buttons), _ROW_WIDTH)]
        # A stopped view is not kept in memory. Clicks are routed by id alone, so they outlive a restart.
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [{"type": _ROW, "components": row} for row in self._rows]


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
