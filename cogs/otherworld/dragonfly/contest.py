"""/dragonfly contest, and its Roll button."""

from typing import Annotated, Any

from discord.app_commands import Range
from msgspec.structs import replace

from bot.cards import Card
from bot.cog import Cog, button_only
from bot.request import Interaction
from cogs.options import Targets, at_table
from cogs.otherworld import cards, rolling
from cogs.otherworld.dragonfly.options import DRAGONFLY
from cogs.otherworld.dragonfly.prepare import add_entity
from cogs.otherworld.dream import Acting, Reading, named, party_of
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


def _contests(table: Reading, _: Any) -> list[str]:
    return [contest.name for contest in table.all(Contest)]


def _opposition(turn: Acting, typed: str) -> list[Character]:
    """A bare bonus makes an NPC on the spot."""
    if (bonus := rolls.bare_bonus(typed)) is None:
        return turn.find_all(typed)
    (name,) = names.numbered("Opposition", 1, (actor.name for actor in turn.actors))
    return [add_entity(turn, name, Stats(bonus=bonus))]


def _which(turn: Acting, name: str, opponent: str, side: str) -> Contest | None:
    """The contest to change, or None for a new one."""
    running = turn.all(Contest)
    if opponent and not name and not side and rolls.bare_bonus(opponent) is None:
        same = {each.id for each in turn.find_all(opponent)}
        return next((each for each in running if set(each.sides[1].members) == same), None)
    if opponent:
        return names.exact(name, running)
    if not running:
        raise Refusal("No contest is running. Start one by naming the opponent, or a bare bonus such as +3.")
    if not name and len(running) > 1:
        raise Refusal(f"Say which, with the name option: {listed((each.name for each in running), 'or')}.")
    return names.find(name, running, "contest", "To start one, name the opponent.") if name else running[0]


def _new(turn: Acting, name: str, opposition: list[Character]) -> Contest:
    running = turn.all(Contest)
    if len(running) >= contests.MOST_CONTESTS:
        raise Refusal(f"{contests.MOST_CONTESTS} contests can run at once. Stop one with end:True.")
    called = names.clean_name(name or f"Against {opposition[0].name}"[: limits.NAME - 3])
    (called,) = names.numbered(called, 1, (each.name for each in running))
    return Contest(called, contests.USUAL_WINS, id=turn.new_id())


def _keep_for_loops(turn: Acting, contest: Contest) -> None:
    if mission := turn.get(Mission):
        starts = [start for start in turn.all(SceneStart) if start.scene.number == mission.scene.number]
        turn.save(*(loops.with_contest(start, contest) for start in starts))


def _one_of(turn: Acting, key: str, question: str, among: list[Character]) -> Character:
    return among[0] if len(among) == 1 else turn.pick(key, Card(question), among)[0]


class Contests(Cog):
    game = OTHERWORLD

    @DRAGONFLY.command("GM: start or change a contest, won by the first side to win so many rolls")
    async def contest(
        self,
        interaction: Interaction,
        opponent: Annotated[Targets, "The other side: names, or a bare bonus such as +3"] = "",
        wins: Annotated[int, "Rolls that a side must win. 3 if left out", Range[int, 1, contests.MOST_WINS]] = 0,
        side: Annotated[Targets, "The first side, if not the whole party"] = "",
        name: Annotated[str, "What it is, such as The chase", at_table(_contests, OTHERWORLD)] = "",
        score: Annotated[str, "Set the tally, such as 2-1"] = "",
        end: Annotated[bool, "Stop it, with no winner"] = False,
    ) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            if not (opponent or wins or side or score or end):
                card = Card("Contests")
                for each in turn.all(Contest):
                    card.add(cards.tally(turn, each)).offer(cards.contest_button(each, f"Roll: {each.name}"))
                turn.tell(card if card.lines else card.add("None is running. A GM starts one by naming the opponent."))
                return
            turn.require_gm("start or change a contest")
            old = _which(turn, name, opponent, side)
            if end and not old:
                raise Refusal("No contest like that is running. /dragonfly contest lists them.")
            if old and end:
                turn.remove(old)
                turn.show(Card(f"{old.name}: stopped").add(cards.tally(turn, old)))
                return
            second = turn.present(old.sides[1].members) if old and not opponent else _opposition(turn, opponent)
            first = turn.present(old.sides[0].members) if old else [each for each in party_of(turn) if not each.trapped]
            first = turn.find_all(side) if side else [each for each in first if each not in second]
            contest = contests.with_sides(old or _new(turn, name, second), first, second)
            contest = replace(contests.with_score(contest, score) if score else contest, needed=wins or contest.needed)
            contests.require_one_winner(contest)
            turn.save(*places.meeting([*first, *second]))
            turn.reveal(*first, *second)
            card = Card("The contest changes" if old else "A contest begins", "ask")
            cards.settle_contest(turn, card, contest)
            if not old and not contest.winner:
                _keep_for_loops(turn, contest)
                card.add("Every opposed roll between the sides counts.")
                card.add(
                    "" if wins else f"{contest.needed} wins is a placeholder: the GM sets it with the wins option."
                )
            turn.show(card)

    @button_only("dragonfly contest roll")
    async def roll(self, interaction: Interaction, contest: int, against: int | None = None) -> None:
        async with self.bot.act(interaction, OTHERWORLD) as turn:
            if not (running := turn.get(Contest, contest)):
                raise Refusal("That button is stale: the contest is over. Use /dragonfly roll.")
            sides = [turn.present(side.members) for side in running.sides]
            members = [*sides[0], *sides[1]]
            mine = [each for each in members if each.owner == turn.user or turn.is_gm]
            if not mine:
                raise Refusal("You have nobody in this contest. A GM can add them with /dragonfly contest side:…")
            actor = _one_of(turn, "who", "Who rolls?", [each for each in mine if not each.trapped] or mine[:1])
            energy.require_free(actor)
            others = sides[actor in sides[0]]
            if not (foes := [each for each in others if not each.trapped]):
                raise Refusal("Nobody on the other side can roll. A GM stops it with /dragonfly contest end:True.")
            foe = _one_of(turn, "whom", "Against whom?", [each for each in foes if each.id == against] or foes)
            turn.named |= {actor.id: actor, foe.id: foe}
            asking = Card(f"{actor.name} against {named([foe])}")
            roller = Roller(actor.name, rolling.ask_effort(turn, actor, asking), actor)
            turn.show(rolling.make_roll(turn, roller, rolling.ask_opponent(turn, roller, foe), running))
