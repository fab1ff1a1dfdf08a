"""/gm call: the GM asks several players for a roll, and each clicks."""

import re
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from bot.actions.changes import Turn
from bot.cards import Button, Card, Line, call
from bot.cog import Cog, button_only
from bot.game import Attempt
from bot.request import Interaction
from cogs.general.gm import GM
from cogs.general.npc import name_the_seen
from cogs.options import Against, AnyGamesDifficulty, AnyGamesTrait, Modifier, Opponent, Targets
from rules import limits, names
from rules.errors import Refusal
from rules.records import Actor, Id, Name, Note, Record, Value
from rules.wording import listed

_OPEN_CALLS = 10


class Wanted(Value, frozen=True):
    actor: Id
    difficulty: Note = ""


class RollCall(Record, frozen=True, tag="call"):
    wanted: Annotated[tuple[Wanted, ...], Meta(max_length=limits.ACTORS)]
    trait: Note = ""
    modifier: Annotated[int, Meta(ge=-1_000, le=1_000)] = 0
    label: Name | None = None
    against: Note = ""
    opponent: Id | None = None


def _read_wanted(turn: Turn[Any], typed: str, usual: str) -> dict[int, str]:
    """Reads `Kade easy, Ruiz: chore, Perp 1-3`. Text that is a name, or a range of them, is never split."""
    wanted: dict[int, str] = {}
    known = {names.fold(actor.name) for actor in turn.known}
    for part in [typed] if names.fold(typed) in known else filter(str.strip, re.split(r"[,;]", typed)):
        splits = [(part[: gap.start()], part[gap.end() :]) for gap in re.finditer(r"\s*[:=]\s*|\s+", part[:200])]
        refusal = None
        for who, difficulty in [(part, ""), *reversed(splits[-3:])]:
            # `Perp 7` with no such perp is a slip, not Perp at difficulty 7. `Perp 1 7` and `Perp: 7` are plain.
            set_apart = names.fold(who) in known or re.search(r"\d|[:=]", part.removesuffix(difficulty))
            if difficulty.isdecimal() and not set_apart:
                continue
            try:
                wanted |= {actor.id: difficulty.strip() or usual for actor in turn.find_all(who)}
                break
            except Refusal as error:
                refusal = refusal or error
        else:
            raise refusal or Refusal("Name who rolls, such as Kade easy, Ruiz chore.")
    return wanted


def _waiting(turn: Turn[Any], asked: RollCall) -> list[tuple[Actor, Attempt]]:
    opponent = "".join(actor.name for actor in turn.present([asked.opponent]))
    if asked.opponent is not None and not opponent:
        raise Refusal("That button is stale: the opponent has gone. Wait for the next call.")
    return [
        (actor, Attempt(asked.trait, each.difficulty, asked.against, opponent, asked.modifier))
        for each in asked.wanted
        if (actor := turn.actor(each.actor))
    ]


def drop_calls(turn: Turn[Any]) -> None:
    """For when the moment that they were made for has passed."""
    turn.remove(*turn.all(RollCall))


def _roll_button(asked: RollCall) -> Button:
    return Button("Roll", call("gm call roll", called=asked.id), once=False)


def _call_card(turn: Turn[Any], asked: RollCall) -> Card:
    card = Card(f"The GM calls for a roll{f': {asked.label}' if asked.label else ''}", "ask")
    waiting = _waiting(turn, asked)
    for actor, attempt in waiting:
        wording = turn.game.check_call(turn, actor, attempt)
        vague = f"{actor.name}: {attempt.trait or 'a roll'} against {attempt.opponent}" if attempt.opponent else ""
        audience = turn.ranks_of(actor, *turn.present([asked.opponent]))
        card.add(f"{actor.name}: {wording}", audience, "" if actor.hidden else vague or actor.name)
        card.pings += [actor.owner] if actor.owner else []
    name_the_seen(turn, [actor for actor, _ in waiting])
    return card.offer(_roll_button(asked))


class Calls(Cog):
    @GM.command("Ask players for a roll. They click to make it")
    async def call(
        self,
        interaction: Interaction,
        targets: Annotated[Targets, "Who, each with their own difficulty if you like: Kade easy, Ruiz chore"] = "",
        trait: AnyGamesTrait = "",
        difficulty: Annotated[AnyGamesDifficulty, "For those given none of their own"] = "",
        against: Against = "",
        opponent: Opponent = "",
        modifier: Modifier = 0,
        label: Annotated[str, "What it is for"] = "",
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("call for rolls")
            party = {seat.id: difficulty for seat in turn.seats if seat.in_play}
            wanted = _read_wanted(turn, targets, difficulty) if targets else party
            if not wanted:
                raise Refusal("There is nobody to ask. Players take a seat with /sheet create.")
            other = turn.find(opponent) if opponent else None
            if other and other.hidden:
                raise Refusal(f"The call would name {other.name}, who is hidden. Give a bare number as against.")
            if other and other.id in wanted:
                raise Refusal(f"{other.name} would be opposing themselves. Say who rolls, with targets.")
            asked = RollCall(
                id=turn.new_id(),
                wanted=tuple(Wanted(*each) for each in wanted.items()),
                trait=names.clean_note(trait),
                modifier=modifier,
                label=names.clean_name(label) if label.strip() else None,
                against=names.clean_note(against),
                opponent=other.id if other else None,
            )
            card = _call_card(turn, asked)
            turn.remove(*turn.all(RollCall)[: 1 - _OPEN_CALLS])
            turn.save(asked)
            turn.show(card)

    @button_only("gm call roll")
    async def roll(self, interaction: Interaction, called: int) -> None:
        async with self.bot.act(interaction) as turn:
            asked = turn.get(RollCall, called)
            if not asked:
                raise Refusal("That button is stale: the call is over. Wait for the next.")
            waiting = {actor.id: (actor, attempt) for actor, attempt in _waiting(turn, asked)}
            mine = [actor for actor, _ in waiting.values() if actor.owner == turn.user]
            if not mine and turn.is_gm:
                mine = turn.pick("for", Card("Roll for whom?"), [actor for actor, _ in waiting.values()])
            if not mine:
                raise Refusal("This call is not waiting for a roll from you. Wait for the others.")
            actor, attempt = waiting.pop(mine[0].id)
            turn.named[actor.id] = actor
            card = turn.game.roll_call(turn, actor, attempt)
            if asked.label:
                card.lines.insert(0, Line(f"Called for: {asked.label}"))
            turn.report(card)
            if waiting:
                turn.save(replace(asked, wanted=tuple(each for each in asked.wanted if each.actor in waiting)))
                seen = [other.name for other, _ in waiting.values() if not other.hidden]
                card.add(f"Yet to roll: {listed(seen) or 'the GM'}").offer(_roll_button(asked))
            else:
                turn.remove(asked)
                card.add("Everyone has rolled.")
            turn.show(card)
