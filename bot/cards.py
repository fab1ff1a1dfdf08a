"""Cards: what an action says, line by line, and to whom.

All text here is plain. It is escaped when it is drawn, so a cog cannot let a name turn into markup.
Cards are stored in the journal, so their fields are part of the stored format.
"""

from typing import Final, Literal, Self

from msgspec import Struct

from rules.records import Value

# Everyone, the GMs, or (a user id) that player and the GMs.
Audience = int | None
EVERYONE: Final = None
GMS: Final = 0

Tone = Literal["plain", "good", "bad", "great", "dire", "ask", "error"]
Option = str | int | float | bool


class Line(Value, frozen=True):
    text: str
    to: Audience = EVERYONE
    # What those outside the audience read in its place.
    otherwise: str = ""
    # Shown only under Details.
    detail: bool = False
    strong: bool = False


class Upload(Value, frozen=True):
    name: str
    data: bytes


class Call(Value, frozen=True):
    """A command with its options: what was typed, or what a button or an answered prompt runs."""

    command: str
    options: dict[str, Option] = {}
    answers: dict[str, tuple[str, ...]] = {}
    upload: Upload | None = None


class Button(Value, frozen=True):
    """Runs a command as whoever clicks it, with their own authority."""

    label: str
    call: Call
    # Who sees it. Unless everyone does, it is under Details.
    to: Audience = EVERYONE
    # If set, nobody else may click it.
    only: int | None = None
    # If set, it is stale once the fight's turn has passed: pass `turn.moment`.
    moment: int | None = None
    once: bool = True


class Field(Value, frozen=True):
    """One box of a form."""

    label: str
    value: str = ""
    hint: str = ""
    long: bool = False


class Question(Value, frozen=True):
    """A command that stopped to ask. The answer runs it again from the top, as its typist, with the same dice."""

    key: str
    call: Call
    who: int
    # Each is a value and its label.
    choices: tuple[tuple[str, str], ...] = ()
    least: int = 1
    most: int = 1
    fields: tuple[Field, ...] = ()
    # For a form opened from a prompt: that prompt, which stays open until the form is sent.
    prompt: int | None = None


class Card(Struct, omit_defaults=True, forbid_unknown_fields=True):
    title: str
    tone: Tone = "plain"
    lines: list[Line] = []
    buttons: list[Button] = []
    # Those outside the audience see only `stub`. With no stub, they do not know that the card exists.
    to: Audience = EVERYONE
    stub: str = ""
    # Who may learn the faces rolled, from Details, undo or an export.
    dice_to: Audience = EVERYONE
    pings: list[int] = []
    question: Question | None = None

    def add(
        self, text: str, to: Audience = EVERYONE, otherwise: str = "", *, detail: bool = False, strong: bool = False
    ) -> Self:
        """Empty text adds nothing."""
        if text:
            self.lines.append(Line(text, to, "" if to is EVERYONE else otherwise, detail, strong))
        return self

    def offer(self, *buttons: Button) -> Self:
        self.buttons += buttons
        return self


def call(command: str, **options: Option | None) -> Call:
    """`command` is its full name, such as `combat attack`."""
    return Call(command, {name: value for name, value in options.items() if value is not None})


def user_mention(user: int) -> str:
    """Drawn as the user's name, without a ping. Typed text cannot hold these control characters."""
    return f"\x02@{user}\x03"


def role_mention(role: int) -> str:
    return f"\x02@&{role}\x03"


def channel_mention(channel: int) -> str:
    return f"\x02#{channel}\x03"
