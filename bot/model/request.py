"""Who is asking for what, and where: the same for a typed command, a click and something that the bot does itself."""

from msgspec import Struct

from bot.cards import Call
from bot.model.campaign import Home
from rules import limits
from rules.dice.source import Die


class Location(Struct, frozen=True):
    # 0 in a direct message.
    guild: int
    channel: int
    # The channel that holds it, if it is a thread.
    parent: int | None = None
    private_thread: bool = False
    age_restricted: bool = False
    # What the bot would need in order to post here by itself.
    lacking: tuple[str, ...] = ()
    may_attach: bool = False

    @property
    def as_home(self) -> Home:
        return Home(self.guild, self.channel, self.parent, self.private_thread)

    def is_private_within(self, home: Home) -> bool:
        """Whether some who play in that campaign may not be here."""
        return self.private_thread and self.channel != home.channel


class Click(Struct, frozen=True):
    """What must still be true, under the campaign's lock, for a click to count."""

    campaign: int | None
    entry: int | None = None
    # The button's place on its card, if it works once.
    button: int | None = None
    # The prompts that this answers.
    closes: tuple[int, ...] = ()
    dice: tuple[Die, ...] = ()
    cancels: bool = False
    # The key of the form that this sends, if a refusal should bring it back.
    form: str = ""
    # Whether a typed command opened that form. Discord then names the command on the reply.
    after_typing: bool = False
    # Who answered, if not the one whose command it is.
    proxy: int | None = None


class Request(Struct, frozen=True):
    # An interaction's id, or any other that is used once: a repeat is not applied.
    id: int
    call: Call
    # Whose authority it runs with. For an answered prompt that is the typist, not the one who answered.
    user: int
    user_name: str
    location: Location
    manages_server: bool = False
    roles: tuple[int, ...] = ()
    click: Click | None = None
    # The names of the users in its options.
    people: dict[int, str] = {}
    # The largest file that the reply may carry.
    upload_limit: int = limits.UPLOAD
    # Nobody asked: it is the bot's own doing, and needs no authority.
    unprompted: bool = False
    # Its card, unless it is private, is queued with the commit, and so is posted even after a crash.
    through_the_outbox: bool = False

    @property
    def reader(self) -> int:
        """Who gets the reply."""
        return (self.click and self.click.proxy) or self.user
