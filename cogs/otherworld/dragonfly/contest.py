"""/dragonfly contest, and its Roll button."""

import dataclasses
from collections.abc import Sequence
from typing import Annotated

from msgspec.structs import replace

from bot.actions.bindings import Stale
from bot.actions.contexts import Action
from bot.actions.options import Between, GmOnly, Secret, TypedSoFar
from bot.actions.view import CampaignView
from bot.cards import GMS, Button, Card, call
from bot.cog import Cog, button_only
from cogs.options import SomeNames, Targets, in_campaign
from cogs.otherworld import cards, rolling
from cogs.otherworld.dragonfly.options import DRAGONFLY, the_scene
from cogs.otherworld.dragonfly.prepare import add_entity
from cogs.otherworld.dream import party_of
from cogs.otherworld.game import OTHERWORLD
from cogs.otherworld.rolling import Roller
from rules import names
from rules.errors import Refusal
from rules.otherworld import contests, energy, places, rolls
from rules.otherworld.character import Character, Stats
from rules.otherworld.contests import Contest
from rules.records import changed
from rules.references import hinted
from rules.wording import listed

_GM = GmOnly("start or change a contest")


def _contests(campaign: CampaignView[Character], _: TypedSoFar) -> list[str]:
    return [contest.name for contest in campaign.all(Contest)]


def _opposition(action: Action[Character], typed: str) -> list[Character]:
    """A bare bonus makes an NPC on the spot."""
    if (bonus := rolls.bare_bonus(typed)) is None:
        return action.campaign.find_all(typed)
    (name,) = action.change.free_names("Opposition")
    action.change.save(made := changed(add_entity(action, name, Stats(bonus=bonus)), makeshift=True))
    return [made]


def _which(campaign: CampaignView[Character], name: str, opponent: str, side: Sequence[Character]) -> Contest | None:
    """The contest to change, or None for a new one."""
    running = campaign.all(Contest)
    if opponent and not name and not side and rolls.bare_bonus(opponent) is None:
        same = {each.id for each in campaign.find_all(opponent)}
        return next((each for each in running if set(each.sides[1].members) == same), None)
    if opponent:
        return names.exact(name, running)
    if not running:
        raise Refusal("No contest is running. Start one by naming the opponent, or a bare bonus such as +3.")
    if not name and len(running) > 1:
        raise Refusal(f"Say which, with the name option: {listed((each.name for each in running), 'or')}.")
    return names.find(name, running, "contest", "To start one, name the opponent.") if name else running[0]


def _new(action: Action[Character], name: str, opposition: list[Character]) -> Contest:
    running = action.campaign.all(Contest)
    if len(running) >= contests.MOST_CONTESTS:
        raise Refusal(f"{contests.MOST_CONTESTS} contests can run at once. Stop one with end:True.")
    called = names.clean_name(name or contests.default_name(opposition))
    (called,) = names.numbered(called, 1, (each.name for each in running))
    return Contest(called, contests.USUAL_WINS, id=action.change.new_id())


def _list(campaign: CampaignView[Character]) -> Card:
    card = Card("Contests")
    for contest in campaign.all(Contest):
        cards.add_contest(campaign, card, contest)
    return card if card.lines else card.add("None is running. A GM starts one by naming the opponent.")


def _one_of(action: Action[Character], key: str, question: str, among: list[Character]) -> Character:
    # Bound, or the answer could fall on someone else once the one chosen had dropped out.
    offered = action.campaign.lookup(Character, f"#{key}", lambda: among)
    chosen = offered[0] if len(offered) == 1 else action.ask.pick(key, Card(question), offered)[0]
    if chosen not in among:
        raise Stale("someone that it was for can no longer roll in this contest")
    return chosen


def _foe(action: Action[Character], contest: Contest, others: list[Character], against: int | None) -> Character:
    if not (foes := [each for each in others if contest.can_roll(each)]):
        raise Refusal("Nobody on the other side can roll. A GM stops it with /dragonfly contest end:True.")
    if meant := [each for each in foes if each.id == against]:
        foes = meant
    elif against and against not in (each.id for each in action.campaign.actors):
        raise Stale("that opponent has gone")
    elif not action.caller.is_gm:
        # A menu would count the hidden for a player.
        foes = [each for each in foes if not each.hidden] or foes[:1]
    return _one_of(action, "whom", "Against whom?", foes)


class Contests(Cog):
    game = OTHERWORLD

    @DRAGONFLY.command(
        "List the contests, or start or change one: the first side to win so many rolls wins", conspicuous=True
    )
    async def contest(
        self,
        action: Action[Character],
        opponent: Annotated[Secret[SomeNames], "The other side: names, or a bare bonus such as +3", _GM] = "",
        wins: Annotated[int, "Rolls that a side must win. 3 if left out", Between(1, contests.MOST_WINS), _GM] = 0,
        side: Annotated[Targets[Character], "The first side, if not the whole party", _GM] = (),
        name: Annotated[str, "What it is, such as The chase", in_campaign(_contests, OTHERWORLD)] = "",
        score: Annotated[str, "Set the tally, such as 2-1", _GM] = "",
        end: Annotated[bool, "Stop it, with no winner", _GM] = False,
    ) -> None:
        campaign = action.campaign
        if not (opponent or wins or side or score or end):
            action.tell(_list(campaign))
            return
        old = _which(campaign, name, opponent, side)
        if end:
            if not old:
                raise Refusal("No contest like that is running. /dragonfly contest lists them.")
            action.change.remove(old)
            action.show(Card(f"{old.name}: stopped").add(cards.tally(campaign, old)))
            return
        second = campaign.present(old.sides[1].members) if old and not opponent else _opposition(action, opponent)
        usual = campaign.present(old.sides[0].members) if old else [m for m in party_of(campaign) if not m.trapped]
        first = list(side) or [each for each in usual if each not in second]
        contest = contests.with_sides(old or _new(action, name, second), first, second)
        contest = replace(contests.with_score(contest, score) if score else contest, needed=wins or contest.needed)
        contest = contests.with_trapped(contest, [*side, *second] if opponent else side)
        contests.require_one_winner(contest)
        action.change.save(*places.meeting([*first, *second]))
        card = Card("The contest changes" if old else "A contest begins", "ask")
        cards.settle_contest(action, card, contest)
        if not old and not contest.winner:
            card.add("Every opposed roll between the sides counts.")
            if not wins:
                card.add(f"{contest.needed} wins is a placeholder: the GM sets it with the wins option.")
        if hidden := [each for each in (*first, *second) if each.hidden]:
            card.add(f"Still hidden: {listed(each.name for each in hidden)}", GMS)
            card.offer(Button("Reveal", call("npc reveal", targets=hidden), to=GMS))
        action.show(card)

    @button_only("dragonfly contest roll", moment=the_scene, conspicuous=True)
    async def roll(self, action: Action[Character], contest: int, against: int | None = None) -> None:
        campaign, caller = action.campaign, action.caller
        if not (running := campaign.get(Contest, contest)):
            raise Stale("the contest is over")
        first, second = (campaign.present(side.members) for side in running.sides)
        mine = [each for each in (*first, *second) if each.owner == caller.user or caller.is_gm]
        if not mine:
            raise Refusal("You have nobody in this contest. A GM can add them with /dragonfly contest side:…")
        actor = _one_of(action, "who", "Who rolls?", [each for each in mine if running.can_roll(each)] or mine[:1])
        if not running.can_roll(actor):
            energy.require_free(actor)
        foe = _foe(action, running, second if actor in first else first, against)
        effort = rolling.ask_effort(action, actor, Card(f"{actor.name} against {foe.name}"))
        ours = Roller(actor.name, effort, actor)
        theirs = rolling.ask_opponent(action, ours, foe)
        if actor.seat or foe.seat:
            # A Dragonfly's roll is shown to the table, even if a GM makes it and the other is hidden.
            ours, theirs = (dataclasses.replace(each, name=hinted(each.name)) for each in (ours, theirs))
        action.show(rolling.make_roll(action, ours, theirs, running))
