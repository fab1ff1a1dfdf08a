"""/project create, set, staff, supply and abandon."""

from typing import Annotated, Any

from discord.app_commands import Range
from msgspec.structs import replace

from bot.actions.changes import Turn
from bot.actions.view import Table
from bot.cards import GMS, Button, Card, call
from bot.cog import Cog
from bot.request import Interaction
from cogs.brp.game import BRP
from cogs.brp.projects import cards
from cogs.brp.projects.finding import PROJECT, Which, find_project, require_free_name, staff_of, totals_to
from cogs.options import NewName, Targets, Who, at_table, words
from rules import names
from rules.brp import outcome, plan, progress, team
from rules.brp.character import Character
from rules.brp.house import HouseRules
from rules.brp.project import MOST_STAFF, MOST_VALUE, PROJECTS, Project
from rules.errors import Refusal
from rules.records import Actor
from rules.wording import counted, listed


def _templates(table: Table[Any], _: Any) -> list[str]:
    return [entry.name for entry in table.shelf_for(BRP.key).visible("project")]


def _skills(table: Table[Any], _: Any) -> list[str]:
    sheets = [actor for actor in (table.known if table.is_gm else table.mine) if isinstance(actor, Character)]
    return [skill for actor in sheets for skill in actor.stats.skills]


def _values(table: Table[Any], typed: Any) -> list[str]:
    setting = plan.find_setting(typed.setting or "")
    if setting in ("skill", "assist"):
        return _skills(table, typed)
    return [
        *plan.CHOICES.get(setting, ()),
        *(find_project(table, typed.project).essential if setting == "roll" else ()),
    ]


def _requirements(table: Table[Any], typed: Any) -> list[str]:
    needs = sorted(find_project(table, typed.project).requirements, key=lambda need: need.supplied)
    return [*(need.name for need in needs), "all"]


def _seed(turn: Turn[Any], card: Card, name: str, template: str, repairs: str, value: int) -> Project:
    shelf = turn.shelf_for(BRP.key)
    if repairs and template:
        raise Refusal("A repair takes its plan from the work that it mends. Leave out template or repairs.")
    if repairs:
        work = find_project(turn, repairs)
        card.add(f"A repair of {work.name}." + " Placeholder: it is worth half as much." * (not value))
        return outcome.repair_of(work)
    if entry := shelf.find("project", template) if template else None if value else shelf.get("project", name):
        made_up = f" Placeholder: {entry.placeholder}." * bool(entry.placeholder)
        card.add(f"From the library’s {entry.name}.{made_up}", GMS)
        return plan.read_template(entry.stats)
    if not value:
        raise Refusal("A project needs a value, such as value:200, or a template to take one from.")
    return Project(name=name, value=value)


def _asked(turn: Turn[Any], project: Project, *, remove: bool) -> list[Actor]:
    """A GM who names nobody, as by clicking Join, chooses from a menu."""
    if not turn.is_gm or turn.character_or_none:
        return []
    among = [actor for actor in turn.actors if (actor.id in project.staff) == remove and not actor.hidden]
    return turn.pick("who", Card(f"Who {'leaves' if remove else 'works on'} {project.name}?"), among, most=MOST_STAFF)


class Planning(Cog):
    @PROJECT.command("GM: start a project")
    async def create(
        self,
        interaction: Interaction,
        name: Annotated[NewName, "Its name. One from the library brings its plan", at_table(_templates)],
        value: Annotated[int, "The total to exceed", Range[int, 1, MOST_VALUE]] = 0,
        skill: Annotated[str, "The essential skills, or a bare percentage", at_table(_skills, many=True)] = "",
        assist: Annotated[str, "The assisting skills, or a bare percentage", at_table(_skills, many=True)] = "",
        period: Annotated[
            str, "How long a roll stands for: a week by default", words("1 day", "1 week", "1 month")
        ] = "",
        milestones: Annotated[str, "Such as 200 Elohim Blood, 300 Blessed Quartz"] = "",
        requirements: Annotated[str, "Needed to start, unless you say: Hangar, Oil (200), Sails (finish)"] = "",
        secret: Annotated[bool, "Keep all its numbers from the players"] | None = None,
        template: Annotated[str, "A library project to start from", at_table(_templates)] = "",
        staff: Annotated[Targets, "Who works on it"] = "",
        workforce: Annotated[str, "A limit on its staff, such as 5 or 2-5"] = "",
        repairs: Annotated[Which, "A finished work that this will mend"] = "",
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("start a project")
            if len(turn.all(Project)) >= PROJECTS:
                raise Refusal(f"A campaign holds {PROJECTS} projects. Make room with /project abandon.")
            card = Card(f"New project: {(name := names.clean_name(name))}")
            house = turn.house(HouseRules) if turn.game.key == BRP.key else HouseRules()
            project = _seed(turn, card, name, template, repairs, value)
            project = replace(
                project, id=turn.new_id(), name=name, fumble=house.fumble, fumble_levels=house.fumble_levels
            )
            typed = {"skill": skill, "assist": assist, "period": period, "milestones": milestones}
            typed |= {"requirements": requirements, "workforce": workforce, "value": str(value or "")}
            typed["secret"] = "" if secret is None else str(secret)
            project = plan.configured(project, {setting: text for setting, text in typed.items() if text.strip()})
            project = team.staffed(project, [*staff_of(turn, project), *(turn.find_all(staff) if staff else ())])
            require_free_name(turn, project)
            turn.typed_secret = project.secret
            cards.add_plan(card, project)
            cards.add_team(turn, card, project)
            # A team that lacks a skill gets its Join with the other obstacles.
            from_sheets = None in (*project.essential.values(), *project.assisting.values())
            if from_sheets and not team.missing_skills(project, staff_of(turn, project)):
                card.offer(Button("Join", call("project staff", project=name), once=False))
            cards.conclude(turn, card, project, project)

    @PROJECT.command("GM: change anything about a project")
    async def set(
        self,
        interaction: Interaction,
        setting: Annotated[str, "What to change", words(*plan.SETTINGS)],
        value: Annotated[str, "Its new value. A list takes none", at_table(_values)],
        project: Which = "",
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("change a project")
            before, setting = find_project(turn, project), plan.find_setting(setting)
            require_free_name(turn, after := plan.configured(before, {setting: value}))
            turn.typed_secret = after.secret
            card = Card(f"{after.name} is changed" if after.secret else f"{after.name}: {setting} is set")
            if setting in cards.KINDS:
                turn.save(after)
                turn.tell(card.add(value).add("The players learn of it with /project reveal."))
                return
            card.add(f"{setting}: {names.clean_note(value)}", totals_to(after))
            if setting in ("skill", "assist", "assist_rate", "roll", "workforce"):
                cards.add_team(turn, card, after)
            elif setting in ("value", "period", "milestones", "requirements"):
                cards.add_plan(card, after)
            elif before.finished and after.finished and before.tally != after.tally:
                cards.add_outcome(card, after)
            card.add(cards.bar(after) * (setting in ("value", "total")), totals_to(after))
            cards.conclude(turn, card, before, after)

    @PROJECT.command("Join a project’s staff, or leave it. A GM can name anyone")
    async def staff(
        self,
        interaction: Interaction,
        project: Which = "",
        targets: Targets = "",
        remove: Annotated[bool, "Take them off it"] = False,
        character: Who = "",
    ) -> None:
        async with self.bot.act(interaction) as turn:
            progress.require_unfinished(before := find_project(turn, project))
            actors = turn.find_all(targets) if targets else _asked(turn, before, remove=remove) or [turn.character]
            for actor in actors:
                turn.require_control(actor)
            if not (moving := [actor for actor in actors if (actor.id in before.staff) == remove]):
                where = "not on its staff" if remove else "on its staff already"
                raise Refusal(f"They are {where}. See /project show.")
            if remove:
                after = replace(before, staff=tuple(key for key in before.staff if key not in {a.id for a in moving}))
            else:
                after = team.staffed(before, [*staff_of(turn, before), *moving])
            card = Card(f"{'Off' if remove else 'On to'} {after.name}: {listed((a.name for a in moving), most=6)}")
            cards.add_team(turn, card, after)
            cards.conclude(turn, card, before, after)

    @PROJECT.command("GM: mark a project’s requirements as found")
    async def supply(
        self,
        interaction: Interaction,
        project: Which = "",
        requirement: Annotated[
            str, "Which, or all. By default, those needed next", at_table(_requirements, many=True)
        ] = "",
        remove: Annotated[bool, "It has been lost or used up"] = False,
    ) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("supply a project")
            before = find_project(turn, project)
            if not before.requirements:
                raise Refusal(f"{before.name} has no requirements. List some with /project set setting:requirements.")
            if remove and not requirement:
                raise Refusal("Say what has been lost, in the requirement option.")
            if requirement:
                named = names.find_all(requirement, before.requirements, "requirement")
                changing = [need.name for need in named if need.supplied == remove]
            else:
                changing = progress.needed_next(before)
            if not changing:
                raise Refusal(f"That is {'lacking' if remove else 'supplied'} already. See /project show.")
            after = progress.supply(before, changing, supplied=not remove)
            card = Card(f"{after.name} {'loses' if remove else 'gets'} {listed(changing, most=6)}")
            cards.add_requirements(card, after)
            cards.conclude(turn, card, before, after)

    @PROJECT.command("GM: give up a project, or discard a finished work")
    async def abandon(self, interaction: Interaction, project: Annotated[Which, "Which project"]) -> None:
        async with self.bot.act(interaction) as turn:
            turn.require_gm("abandon a project")
            turn.remove(found := find_project(turn, project))
            card = Card(f"Abandoned: {found.name}").add(f"After {counted(found.periods, found.unit)}")
            turn.show(card.add(cards.bar(found), totals_to(found)))
