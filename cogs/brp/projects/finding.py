"""Finding a project and its staff, and who may know its numbers."""

from collections.abc import Iterable
from typing import Annotated, Any

from bot.actions.changes import Turn
from bot.actions.view import Table
from bot.cards import EVERYONE, GMS, Audience
from bot.cog import Family
from cogs.options import at_table
from rules import names
from rules.brp.project import Project
from rules.brp.team import Roller
from rules.errors import Refusal
from rules.records import Actor
from rules.wording import listed

PROJECT = Family("project", "Long projects, from the Rules of Law, in any campaign")

_CREATE = "A GM starts one with /project create."


def _names(table: Table[Any], _: Any) -> list[str]:
    return [project.name for project in sorted(table.all(Project), key=lambda project: project.finished)]


Which = Annotated[str, "Which project, if there are several", at_table(_names)]


def find_project(table: Table[Any], name: str, *, finished: bool = False) -> Project:
    """With no name: the only one that is, or is not, `finished`, or else the only one."""
    every = table.all(Project)
    if name:
        return names.find(name, every, "project", _CREATE)
    likely = [project for project in every if project.finished == finished] or every
    if not likely:
        raise Refusal(f"This campaign has no project. {_CREATE}")
    if len(likely) > 1:
        raise Refusal(f"Say which, with the project option: {listed((project.name for project in likely), 'or')}.")
    return likely[0]


def require_free_name(turn: Turn[Any], project: Project) -> None:
    if any(
        other.id != project.id and names.fold(other.name) == names.fold(project.name) for other in turn.all(Project)
    ):
        raise Refusal(f"There is a project called {project.name} already. Choose another name.")


def staff_of(table: Table[Any], project: Project) -> list[Actor]:
    return [actor for key in project.staff if (actor := table.actor(key))]


def require_worker(turn: Turn[Any], project: Project) -> None:
    """A project with no staff runs on bare numbers, and is the whole table's."""
    staff = staff_of(turn, project) or turn.seats
    if not turn.is_gm and all(actor.owner != turn.user for actor in staff):
        raise Refusal(f"Only a GM, or someone on its staff, can work on {project.name}. Join with /project staff.")


def totals_to(project: Project) -> Audience:
    """The audience for every number of the project's. A threshold or the cost would give a total away."""
    return GMS if project.secret else EVERYONE


def scores_to(table: Table[Any], project: Project, team: Iterable[Roller]) -> Audience:
    """The audience for a score, or for a die beside what it gained, from which the score follows."""
    return GMS if project.secret else table.ranks_of(*(source for roller in team for source in roller.sources))
