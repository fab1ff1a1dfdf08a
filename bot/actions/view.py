"""A campaign as one user finds it: reading only."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from msgspec.structs import replace

from bot.cards import EVERYONE, GMS, Audience, Line
from bot.game import Game
from bot.model.campaign import Campaign, Settings, Sheet, State, settings_of, sheet_stats
from bot.store.servers import Server
from rules import names
from rules.clock import Clock
from rules.errors import Refusal
from rules.fight import Fight
from rules.library import Shelf
from rules.records import A, Actor, Record

if TYPE_CHECKING:
    from bot.client import Tribunal

R = TypeVar("R", bound=Record)
T = TypeVar("T")


class Table(Generic[A]):
    def __init__(self, game: Game[A], state: State, sheets: Mapping[int, Sheet], server: Server, user: int) -> None:
        self.game, self.state, self.server, self.user = game, state, server, user
        self.sheets = dict(sheets)
        self._records = dict(state.records)
        self.follow_sheets()

    def follow_sheets(self) -> None:
        """A seat keeps a copy of its sheet, which may since have been edited or deleted elsewhere.

        One that has been left does not follow: what its player writes for another table is not this GM's to read.
        """
        for seat in cast("list[A]", list(self._records.get(self.game.actor, {}).values())):
            if seat.sheet is not None and not seat.left and (followed := self._followed(seat)) is not seat:
                self._put(type(seat), seat.id, followed)

    def _followed(self, seat: A) -> A:
        if not (sheet := self.sheets.get(seat.sheet or 0)):
            return replace(seat, left=True)
        stats = sheet_stats(self.game.stats_type, sheet.stats)
        if stats != seat.stats:
            seat = replace(seat, stats=stats, approved=False)
        # If the sheet's new name is someone else's here, the seat keeps its old one.
        if sheet.name != seat.name and not self._namesake(sheet.name, seat):
            seat = replace(seat, name=sheet.name)
        return seat

    def _namesake(self, name: str, besides: Actor) -> A | None:
        key = names.fold(name)
        return next((actor for actor in self.actors if names.fold(actor.name) == key and actor.id != besides.id), None)

    def _put(self, kind: type[Record], key: int, record: Record | None) -> None:
        if kind not in self._records or self._records[kind] is self.state.records.get(kind):
            self._records[kind] = dict(self._records.get(kind, {}))
        if record:
            self._records[kind][key] = record
        else:
            self._records[kind].pop(key, None)

    def get(self, kind: type[R], key: int = 0) -> R | None:
        return cast("R | None", self._records.get(kind, {}).get(key))

    def all(self, kind: type[R]) -> list[R]:
        """Oldest first."""
        records = cast("dict[int, R]", self._records.get(kind, {}))
        return [records[key] for key in sorted(records)]

    @property
    def campaign(self) -> Campaign:
        return cast("Campaign", self._records[Campaign][0])

    @property
    def is_gm(self) -> bool:
        return self.user in self.campaign.gms

    @property
    def settings(self) -> Settings:
        return self.house(Settings)

    def house(self, rules: type[T]) -> T:
        return settings_of(rules, self.campaign)

    @property
    def shelf(self) -> Shelf:
        return self.shelf_for(self.game.key)

    def shelf_for(self, game: str) -> Shelf:
        return Shelf(game, self.server.library, user=self.user, gms=self.campaign.gms)

    @property
    def now(self) -> int:
        return (self.get(Clock) or Clock()).now

    @property
    def fight(self) -> Fight | None:
        return self.get(Fight)

    @property
    def moment(self) -> int:
        """For buttons that belong to this turn of the fight, or to this lull."""
        return self.fight.moment if self.fight else 0

    @property
    def up(self) -> A | None:
        """Whose turn it is."""
        slot = self.fight and self.fight.current
        return self.actor(slot.actor) if slot else None

    def actor(self, key: int) -> A | None:
        """None if they have been removed or have left."""
        actor = self.get(self.game.actor, key)
        return actor if actor and not actor.left else None

    def present(self, keys: Iterable[int | None]) -> list[A]:
        """Those of them who are still here."""
        return [actor for key in keys if key is not None and (actor := self.actor(key))]

    @property
    def actors(self) -> list[A]:
        """Everyone present, the hidden too: for rules, not for showing."""
        return [actor for actor in self.all(self.game.actor) if not actor.left]

    @property
    def known(self) -> list[A]:
        """Those whom this user may know of."""
        return self.actors if self.is_gm else [actor for actor in self.actors if not actor.hidden]

    @property
    def seats(self) -> list[A]:
        return [actor for actor in self.actors if actor.seat]

    @property
    def mine(self) -> list[A]:
        """This user's seats, their default first."""
        seats = [actor for actor in self.actors if actor.owner == self.user]
        return sorted(seats, key=lambda seat: (not seat.in_play, -seat.chosen))

    def find(self, name: str) -> A:
        return names.find(name, self.known, "character", self._way_out)

    def find_all(self, targets: str) -> list[A]:
        return names.find_all(targets, self.known, "character", self._way_out)

    @property
    def _way_out(self) -> str:
        return "Add one with /npc add." if self.is_gm else "The GM adds NPCs with /npc add."

    def require_gm(self, to: str = "do that") -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM of this campaign can {to}. /campaign status says who they are.")

    def require_control(self, actor: Actor, refusal: str = "") -> None:
        if actor.owner != self.user and not self.is_gm:
            whose = "their player or a GM" if actor.seat else "a GM"
            raise Refusal(refusal or f"Only {whose} can act for {actor.name}. Act as your own character.")

    def ranks_of(self, *actors: Actor | None) -> Audience:
        """The audience for any number from which these actors' ranks could be worked out."""
        if any(actor and actor.hidden for actor in actors):
            return GMS
        secret = self.campaign.settings.get("npc_stats", "secret") == "secret"
        return GMS if secret and any(actor and actor.is_npc for actor in actors) else EVERYONE

    def status(self, actor: A, before: str = "", after: str = "", *, strong: bool = False) -> Line:
        """One line for a list or a board: their numbers, or a health word for those who may not see them."""
        game, audience = self.game, self.ranks_of(actor)
        states = game.states(actor) + ["hidden"] * actor.hidden

        def worded(first: str) -> str:
            facts = ", ".join(dict.fromkeys(filter(None, (first, *states))))
            return f"{before}{actor.name}{': ' if facts else ''}{facts}{after}"

        vague = worded(game.health(actor)) if audience == GMS and not actor.hidden else ""
        return Line(worded(game.summary(actor)), audience, vague, strong=strong)


async def seated_sheets(bot: Tribunal, state: State) -> dict[int, Sheet]:
    actors = cast("dict[int, Actor]", state.records.get(bot.games[state.game].actor, {}))
    sheets = [await bot.store.sheets.by_id.get(actor.sheet) for actor in actors.values() if actor.sheet is not None]
    return {sheet.id: sheet for sheet in sheets if sheet}


async def table_of(bot: Tribunal, state: State, user: int = 0) -> Table[Any]:
    server = await bot.store.servers.by_id.get(state.home.guild)
    return Table(bot.games[state.game], state, await seated_sheets(bot, state), server, user)
