"""/dragonfly contest, and its Roll button."""

from typing import Annotated

from msgspec.structs import replace

from bot.actions.contexts import Action
from bot.actions.moments import any_time
from bot.actions.options import Between, GmOnly, TypedSoFar
from bot.actions.view import CampaignView
from bot.cards import Card
from bot.cog import Cog, button_only
from cogs.options import SomeNames, in_campaign
from cogs.otherworld import cards, rolling
from cogs.otherworld.dragonfly.options import DRAGONFLY
from cogs.otherworld.dragonfly.prepare import add_entity
from cogs.otherworld.dream import named, party_of
from cogs.otherworld.game import OTHERWORLD
from cogs.otherworld.rolling import Roller
from rules import limits, names
from rules.errors import Refusal
from rules.otherworld import contests, energy, loops, places, rolls
from rules.otherworld.character import Character, Stats
from rules.otherworld.contests import Contest
from rules.otherworld.loops import SceneStart
from rules.otherworld.missions import Mission
from rules.wording import listed

_GM = GmOnly("start or change a contest")


def _contests(campaign: CampaignView[Character], _: TypedSoFar) -> list[str]:
    return [contest.name for contest in campaign.all(Contest)]


def _opposition(action: Action[Character], typed: str) -> list[Character]:
    """A bare bonus makes an NPC on the spot."""
    if (bonus := rolls.bare_bonus(typed)) is None:
        return action.campaign.find_all(typed)
    (name,) = names.numbered("Opposition", 1, (actor.name for actor in action.campaign.actors))
    return [add_entity(action, name, Stats(bonus=bonus))]


def _which(action: Action[Character], name: str, opponent: str, side: str) -> Contest | None:
    """The contest to change, or None for a new one."""
    running = action.campaign.all(Contest)
    if opponent and not name and not side and rolls.bare_bonus(opponent) is None:
        same = {each.id for each in action.campaign.find_all(opponent)}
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
    called = names.clean_name(name or f"Against {opposition[0].name}"[: limits.NAME - 3])
    (called,) = names.numbered(called, 1, (each.name for each in running))
    return Contest(called, contests.USUAL_WINS, id=action.change.new_id())


def _keep_for_loops(action: Action[Character], contest: Contest) -> None:
    if mission := action.campaign.get(Mission):
        starts = [start for start in action.campaign.all(SceneStart) if start.scene.number == mission.scene.number]
        action.change.save(*(loops.with_contest(start, contest) for start in starts))


def _one_of(action: Action[Character], key: str, question: str, among: list[Character]) -> Character:
    return among[0] if len(among) == 1 else action.ask.pick(key, Card(question), among)[0]


class Contests(Cog):
    game = OTHERWORLD

    @DRAGONFLY.command("List the contests, or start or change one: the first side to win so many rolls wins")
    async def contest(
        self,
        action: Action[Character],
        opponent: Annotated[SomeNames, "The other side: names, or a bare bonus such as +3", _GM] = "",
        wins: Annotated[int, "Rolls that a side must win. 3 if left out", Between(1, contests.MOST_WINS), _GM] = 0,
        side: Annotated[SomeNames, "The first side, if not the whole party", _GM] = "",
        name: Annotated[str, "What it is, such as The chase", in_campaign(_contests, OTHERWORLD)] = "",
        score: Annotated[str, "Set the tally, such as 2-1", _GM] = "",
        end: Annotated[bool, "Stop it, with no winner", _GM] = False,
    ) -> None:
        if not (opponent or wins or side or score or end):
            card = Card("Contests")
            for each in action.campaign.all(Contest):
                card.add(cards.tally(action.campaign, each)).offer(cards.contest_button(each, f"Roll: {each.name}"))
            action.tell(card if card.lines else card.add("None is running. A GM starts one by naming the opponent."))
            return
        old = _which(action, name, opponent, side)
        if end and not old:
            raise Refusal("No contest like that is running. /dragonfly contest lists them.")
        if old and end:
            action.change.remove(old)
            action.show(Card(f"{old.name}: stopped").add(cards.tally(action.campaign, old)))
            return
        second = (
            action.campaign.present(old.sides[1].members) if old and not opponent else _opposition(action, opponent)
        )
        first = (
            action.campaign.present(old.sides[0].members)
            if old
            else [each for each in party_of(action.campaign) if not each.trapped]
        )
        first = action.campaign.find_all(side) if side else [each for each in first if each not in second]
        contest = contests.with_sides(old or _new(action, name, second), first, second)
        contest = replace(contests.with_score(contest, score) if score else contest, needed=wins or contest.needed)
        contests.require_one_winner(contest)
        action.change.save(*places.meeting([*first, *second]))
        action.change.reveal(*first, *second)
        card = Card("The contest changes" if old else "A contest begins", "ask")
        cards.settle_contest(action, card, contest)
        if not old and not contest.winner:
            _keep_for_loops(action, contest)
            card.add("Every opposed roll between the sides counts.")
            card.add("" if wins else f"{contest.needed} wins is a placeholder: the GM sets it with the wins option.")
        action.show(card)

    @button_only("dragonfly contest roll", moment=any_time)
    async def roll(self, action: Action[Character], contest: int, against: int | None = None) -> None:
        if not (running := action.campaign.get(Contest, contest)):
            raise Refusal("That button is stale: the contest is over. Use /dragonfly roll.")
        sides = [action.campaign.present(side.members) for side in running.sides]
        members = [*sides[0], *sides[1]]
        mine = [each for each in members if each.owner == action.caller.user or action.caller.is_gm]
        if not mine:
            raise Refusal("You have nobody in this contest. A GM can add them with /dragonfly contest side:…")
        actor = _one_of(action, "who", "Who rolls?", [each for each in mine if not each.trapped] or mine[:1])
        energy.require_free(actor)
        others = sides[actor in sides[0]]
        if not (foes := [each for each in others if not each.trapped]):
            raise Refusal("Nobody on the other side can roll. A GM stops it with /dragonfly contest end:True.")
        foe = _one_of(action, "whom", "Against whom?", [each for each in foes if each.id == against] or foes)
        asking = Card(f"{actor.name} against {named([foe])}")
        roller = Roller(actor.name, rolling.ask_effort(action, actor, asking), actor)
        action.show(rolling.make_roll(action, roller, rolling.ask_opponent(action, roller, foe), running))
