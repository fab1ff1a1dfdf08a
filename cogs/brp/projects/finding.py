"""Finding a project and its staff, and who may know its numbers."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from bot.actions.contexts import Action
from bot.actions.options import TypedSoFar
from bot.actions.view import CampaignView
from bot.cards import EVERYONE, GMS, Audience
from bot.cog import Family
from cogs.options import in_campaign
from rules import names
from rules.brp.project import Project
from rules.brp.team import Roller
from rules.errors import Refusal
from rules.records import Actor, Record
from rules.wording import listed


def _the_stage(campaign: CampaignView[Any], named: Sequence[Record]) -> object:
    """A project's buttons are for the period, and the milestones, that it had then."""
    projects = [record for record in named if isinstance(record, Project)]
    return [(each.periods, [milestone.state for milestone in each.milestones]) for each in projects]


PROJECT = Family("project", "Long projects, from the Rules of Law, in any campaign", _the_stage)

_CREATE = "A GM starts one with /project create."


def _names(campaign: CampaignView[Any], _: TypedSoFar) -> list[str]:
    return [project.name for project in sorted(campaign.all(Project), key=lambda project: project.finished)]


Which = Annotated[str, "Which project, if there are several", in_campaign(_names)]


def find_project(campaign: CampaignView[Any], name: str, *, finished: bool = False) -> Project:
    """With no name: the only one that is, or is not, `finished`, or else the only one."""
    return campaign.lookup(Project, name, lambda: [_search(campaign.all(Project), name, finished=finished)])[0]


def _search(every: list[Project], name: str, *, finished: bool) -> Project:
    if name:
        return names.find(name, every, "project", _CREATE)
    likely = [project for project in every if project.finished == finished] or every
    if not likely:
        raise Refusal(f"This campaign has no project. {_CREATE}")
    if len(likely) > 1:
        raise Refusal(f"Say which, with the project option: {listed((project.name for project in likely), 'or')}.")
    return likely[0]


def require_free_name(action: Action[Any], project: Project) -> None:
    if any(
        other.id != project.id and names.fold(other.name) == names.fold(project.name)
        for other in action.campaign.all(Project)
    ):
        raise Refusal(f"There is a project called {project.name} already. Choose another name.")


def staff_of(campaign: CampaignView[Any], project: Project) -> list[Actor]:
    return [actor for key in project.staff if (actor := campaign.actor(key))]


def require_worker(action: Action[Any], project: Project) -> None:
    """A project with no staff runs on bare numbers, and is the whole table's."""
    staff = staff_of(action.campaign, project) or action.campaign.seats
    if not action.caller.is_gm and all(actor.owner != action.caller.user for actor in staff):
        raise Refusal(f"Only a GM, or someone on its staff, can work on {project.name}. Join with /project staff.")


def totals_to(project: Project) -> Audience:
    """The audience for every number of the project's. A threshold or the cost would give a total away."""
    return GMS if project.secret else EVERYONE


def scores_to(campaign: CampaignView[Any], project: Project, team: Iterable[Roller]) -> Audience:
    """The audience for a score, or for a die beside what it gained, from which the score follows."""
    return GMS if project.secret else campaign.ranks_of(*(source for roller in team for source in roller.sources))
