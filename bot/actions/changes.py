"""One action in a campaign. It works on a copy: nothing is kept unless the whole action succeeds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec.structs import replace

from bot.actions.prompts import CANCEL, MENU, Errand
from bot.actions.reports import change_line
from bot.actions.view import Table
from bot.cards import GMS, Card, Field
from bot.model.campaign import Sheet, State, checked
from bot.model.journal import Erased
from bot.request import Request
from bot.store.servers import Server
from rules import clock, fight, limits, names
from rules.dice.source import RecordedDice
from rules.durations import duration
from rules.errors import Refusal
from rules.fight import Fight
from rules.records import A, Actor, Record

if TYPE_CHECKING:
    from bot.client import Tribunal

# Ids are the action's number times this, so that none is ever used twice, even after an undo.
IDS_AN_ACTION = 10_000
_NOBODY, _OTHERS = "nobody", "others"


class Turn(Table[A], Errand):
    def __init__(
        self,
        bot: Tribunal,
        request: Request,
        server: Server,
        dice: RecordedDice,
        state: State,
        sheets: Mapping[int, Sheet],
    ) -> None:
        Errand.__init__(self, bot, request, server, dice)
        Table.__init__(self, bot.games[state.game], state, sheets, server, request.user)
        self.seq = state.seq + 1
        # The earlier value of all that has been saved or removed.
        self.before: dict[tuple[type[Record], int], Record | None] = {}
        self.named: dict[int, A] = {}
        # An action is logged if it changes something or rolls in the open. Set this to log one that does neither.
        self.logged = False
        # Whether undo steps over this action.
        self.final = False
        # Whether it is copied to the dice channel even if it rolls nothing.
        self.copied = False
        # Whether the boards are drawn again even if nothing has changed.
        self.redraw = False
        # Users whose text the card repeats, besides the owners of the actors that it touches.
        self.people: set[int] = set()
        self._reported: dict[int, A] = {}
        self._ids = 0

    @cached_property
    def character(self) -> A:
        """Who acts: the `character` option, or the NPC whose turn it is for a GM, or the typist's own."""
        actor = self.character_or_none
        if actor:
            return actor
        if self.is_gm:
            raise Refusal("Say who acts, with the character option. /npc list shows who is here.")
        raise Refusal("You have no character here. Make one with /sheet create, or bring one with /campaign join.")

    @cached_property
    def character_or_none(self) -> A | None:
        up = self.up
        if name := self.request.call.options.get("character"):
            actor = self.find(str(name))
        elif up and ((self.is_gm and not up.seat) or up.owner == self.user):
            actor = up
        elif mine := self.mine:
            actor = mine[0]
        else:
            return None
        self.require_control(actor)
        self.named[actor.id] = actor
        self.pinned["character"] = actor.name
        return actor

    def find(self, name: str) -> A:
        """A card that names someone who is still hidden when the action ends is for the GMs alone."""
        actor = super().find(name)
        self.named[actor.id] = actor
        return actor

    def find_all(self, targets: str) -> list[A]:
        actors = super().find_all(targets)
        self.named |= {actor.id: actor for actor in actors}
        return actors

    def fresh(self, actor: A) -> A:
        """The same actor, with whatever this action has saved for them since."""
        return self.get(type(actor), actor.id) or actor

    def new_id(self) -> int:
        self._ids += 1
        assert self._ids < IDS_AN_ACTION
        return self.seq * IDS_AN_ACTION + self._ids

    def save(self, *records: Record) -> None:
        """Changing a seat's name or stats writes its sheet too."""
        for record in records:
            if isinstance(record, Fight):
                record = self._stamped(record)
            elif isinstance(record, Actor) and (sheet := self.sheets.get(record.sheet or 0)):
                old = self.get(type(record), record.id)
                if old and not old.left and (old.name, old.stats) != (record.name, record.stats):
                    name = sheet.name if record.name == old.name else record.name
                    self.save_sheet(sheet, replace(sheet, name=name, stats=checked(record.stats)))
            self.restore(type(record), record.id, record)

    def _stamped(self, new: Fight) -> Fight:
        old = self.fight
        same = old and (old.round, old.turn, old.current) == (new.round, new.turn, new.current)
        return replace(new, moment=old.moment if old and same else self.seq)

    def remove(self, *records: Record) -> None:
        for record in records:
            self.restore(type(record), record.id, None)

    def restore(self, kind: type[Record], key: int, record: Record | None) -> None:
        """Puts a record in place exactly as it is given."""
        self.before.setdefault((kind, key), self.get(kind, key))
        self._put(kind, key, record)

    def save_sheet(self, old: Sheet | None, new: Sheet | None) -> None:
        super().save_sheet(old, new)
        if new:
            self.sheets[new.id] = new
        elif old:
            self.sheets.pop(old.id, None)

    def admit(self, *actors: A) -> None:
        """Saves newcomers, if there is room and their names are free."""
        present = {names.fold(actor.name): actor for actor in self.actors}
        if len(present) + sum(not self.actor(actor.id) for actor in actors) > limits.ACTORS:
            raise Refusal(f"A campaign holds {limits.ACTORS} characters. Make room with /npc remove.")
        for actor in actors:
            old = self.get(type(actor), actor.id)
            actor = self._followed(actor) if old and old.left and actor.sheet else actor
            check_name(actor.name)
            other = present.setdefault(names.fold(actor.name), actor)
            if other.id != actor.id and other.hidden and not self.is_gm:
                # A refusal would tell the player of them.
                self.save(replace(other, name=names.numbered(other.name[:70], 1, [other.name[:70], *present])[0]))
            elif other.id != actor.id:
                raise Refusal(f"The name {actor.name} is taken in this campaign. Choose another.")
            self.save(actor if old else self.game.enter(actor))

    def dismiss(self, *actors: A) -> None:
        """Takes them out of any fight, and out of the campaign. A seat keeps its condition."""
        for actor in actors:
            if actor.seat:
                self.save(replace(actor, left=True))
            else:
                self.remove(actor)
        if self.fight:
            self.save(fight.without(self.fight, {actor.id for actor in actors}, self.can_act))

    def reveal(self, *actors: A) -> None:
        """Whoever acts in the open is no longer hidden."""
        self.save(*(replace(actor, hidden=False) for actor in map(self.fresh, actors) if actor.hidden))

    def require_open(self) -> None:
        """For a change of GMs, since a GM sees every secret."""
        if self.request.place.private_thread and self.request.place.channel != self.state.home.channel:
            raise Refusal("GMs change in the open. Type that in the campaign’s own channel.")

    def can_act(self, key: int) -> bool:
        actor = self.actor(key)
        return bool(actor and actor.in_play)

    def erase_since(self, seq: int) -> None:
        """Marks the log, from that action to the one before this, as taken back by the story."""
        self.save(Erased(seq, self.seq - 1, id=self.new_id()))

    def pass_time(self, seconds: int, card: Card) -> None:
        """Moves the clock, and reports on the card each timer that fires."""
        start = self.now
        self.report(card)
        ticks = clock.advance(
            self.all(self.game.actor), start + seconds, lambda actor, timer: self.game.fire(actor, timer, self.dice)
        )
        for tick in ticks:
            self.save(tick.after)
            what = tick.timer.what
            # How long an NPC took to mend may be one of their ranks.
            self.report(
                card,
                tick.after,
                before=f"After {duration(tick.timer.due - start)}, {what}: ",
                vague=f"Meanwhile, {what}: ",
            )
        self.save(clock.Clock(start + seconds))

    def report(self, card: Card, *actors: A, before: str = "", vague: str | None = None) -> None:
        """Adds what has changed for them, or for everyone, since it was last reported.

        The action path does this at the end of every card. Call it only to have the lines earlier.
        """
        kind = self.game.actor
        for key in [actor.id for actor in actors] or [key for saved, key in self.before if saved is kind]:
            old, new = self._reported.get(key) or self.before.get((kind, key)), self.actor(key)
            if new:
                self._reported[key] = new
                if isinstance(old, kind) and (
                    line := change_line(self, old, new, before, before if vague is None else vague)
                ):
                    card.lines.append(line)

    def pick(
        self,
        key: str,
        card: Card,
        among: Sequence[A],
        *,
        who: int | None = None,
        least: int = 1,
        most: int = 1,
        discreet: bool = False,
    ) -> list[A]:
        """Asks with a menu of actors. One that would show a hidden actor is put under Details.

        A `discreet` menu stays in the open and reads the same whether or not anyone is hidden: a GM types those.
        """
        listed = [actor for actor in among if not (discreet and actor.hidden)]
        if not listed:
            return []
        if any(actor.hidden for actor in listed):
            card.to = GMS
        first = {_NOBODY: "Nobody"} if least == 0 else {}
        last = {_OTHERS: "Others: type their names"} if discreet or len(first) + len(listed) > MENU else {}
        last |= {CANCEL: "Cancel"} if discreet else {}
        choices = first | {str(actor.id): actor.name for actor in listed[: MENU - len(first) - len(last)]} | last
        answer = self.choose_many(key, card, choices, who=who, least=1, most=most)
        picked = {actor.id: actor for actor in among if str(actor.id) in answer}
        if _OTHERS in answer:
            (typed,) = self.form(f"{key} names", card.title, [Field("Names", hint="Perp 1-4, Kade")])
            picked |= {actor.id: actor for actor in names.find_all(typed, among, "character")}
        if len(picked) > most:
            raise Refusal(f"That names {len(picked)}. Choose {most} at most.")
        return list(picked.values())

    @property
    def changed(self) -> dict[tuple[type[Record], int], Record | None]:
        return {key: old for key, old in self.before.items() if old != self.get(*key)}

    def outcome(self) -> State:
        return replace(self.state, seq=self.seq, records=self._records)


def check_name(name: str) -> None:
    if name.lstrip("+-").isdecimal():
        raise Refusal("A bare number is read as a rank, so it cannot be a name. Add a word to it.")
