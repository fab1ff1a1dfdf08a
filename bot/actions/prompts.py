"""One command's work, with or without a campaign: its dice, its writes, its questions and its card."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from bot.cards import Button, Card, Field, Option, Question, Upload
from bot.model.campaign import Sheet
from bot.model.secrecy import Viewer
from bot.request import Request
from bot.store.database import Write
from bot.store.servers import Server
from rules.dice.source import RecordedDice
from rules.library import Shelf

if TYPE_CHECKING:
    from bot.client import Tribunal

Visibility = Literal["public", "private", "gm", "blind"]

CANCEL = "cancel"
MENU = 25


class Asked(Exception):
    """Stops a command to put a question. Nothing that it has done so far is kept, except its dice."""

    def __init__(self, card: Card) -> None:
        self.card = card


class Errand:
    def __init__(self, bot: Tribunal, request: Request, server: Server, dice: RecordedDice) -> None:
        self.store, self.request, self.server, self.dice = bot.store, request, server, dice
        self.user, self.guild = request.user, request.place.guild
        self.write = Write()
        self.card: Card | None = None
        self.ephemeral = False
        # Set this if an option holds a secret: anyone can open a public reply and read what was typed.
        self.typed_secret = False
        self.files: tuple[Upload, ...] = ()
        # Slow work for the reply, such as an export. It runs once the lock is free, and must change nothing.
        self.afterwards: Callable[[], Awaitable[None]] | None = None
        self.sheet_changes: dict[int, tuple[Sheet | None, Sheet | None]] = {}
        # Options that were left to a default, fixed so that a button or an answer means the same later.
        self.pinned: dict[str, Option] = {}

    @property
    def is_gm(self) -> bool:
        return False

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.user, self.is_gm, self.request.place.channel)

    def shelf_for(self, game: str) -> Shelf:
        return Shelf(game, self.server.library, user=self.user)

    def show(self, card: Card, *files: Upload) -> None:
        """Replies in the open. Whatever is secret on the card goes under Details; a file has no such cover."""
        self.card, self.files = card, files

    def tell(self, card: Card, *files: Upload) -> None:
        """Replies to the typist alone, with all that they may see."""
        self.card, self.files, self.ephemeral = card, files, True

    def save_sheet(self, old: Sheet | None, new: Sheet | None) -> None:
        sheet = old or new
        assert sheet
        self.sheet_changes[sheet.id] = self.sheet_changes.get(sheet.id, (old,))[0], new

    def again(self, label: str = "Again", *, moment: int | None = None) -> Button:
        """A button for this same command, with fresh dice."""
        options = {name: value for name, value in self.request.call.options.items() if name != "dice"} | self.pinned
        only = None if "character" in options else self.user
        return Button(label, replace(self.request.call, options=options, answers={}), only=only, moment=moment)

    def confirm(self, key: str, card: Card, yes: str, *, who: int | None = None) -> None:
        """Returns only if the answer is yes. The other button cancels the whole command."""
        self.choose(key, card, {"yes": yes, CANCEL: "Cancel"}, who=who)

    def choose(self, key: str, card: Card, choices: Mapping[str, str], *, who: int | None = None) -> str:
        """Asks for one of 25 at most, given as value and label.

        `key` tells this question from the command's others. `who` is the typist by default, or a user id,
        or `GMS`; a GM can always answer. If `card.to` is set, the question is put under Details.
        """
        return self.choose_many(key, card, choices, who=who, least=1, most=1)[0]

    def choose_many(
        self,
        key: str,
        card: Card,
        choices: Mapping[str, str],
        *,
        who: int | None = None,
        least: int = 0,
        most: int = MENU,
    ) -> tuple[str, ...]:
        assert 0 < len(choices) <= MENU
        answer = self.request.call.answers.get(key)
        if answer is not None and all(value in choices for value in answer):
            return answer
        question = self._question(key, who)
        card.question = replace(question, choices=tuple(choices.items()), least=least, most=min(most, len(choices)))
        raise Asked(card)

    def form(self, key: str, title: str, fields: Sequence[Field]) -> tuple[str, ...]:
        """Opens a form for whoever just typed or clicked, and returns what is in its boxes."""
        answers = self.request.call.answers
        if key in answers:
            return answers[key]
        drafts = answers.get(f"{key} draft", [field.value for field in fields])
        filled = tuple(replace(field, value=draft) for field, draft in zip(fields, drafts, strict=False))
        click = self.request.click
        prompt = click.closes[0] if click and click.closes else None
        raise Asked(Card(title, question=replace(self._question(key, None), fields=filled, prompt=prompt)))

    def _question(self, key: str, who: int | None) -> Question:
        call = self.request.call
        return Question(key, replace(call, options=call.options | self.pinned), self.user if who is None else who)
