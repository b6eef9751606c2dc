"""Kind specs for projects, agents, saved conversations and recall contracts."""

from typing import Any

from ... import limits
from ...mind.work.records import Agent, Context, Contract, Project
from ...services import Services
from ...views.mind.projects import PROJECT_LISTS, agent_page, context_page, contract_page, project_page
from ..mind_removal import forget_mind_record, select_mind_dependents
from ..spec import KindSpec

_LIST_FIELDS = ("goals", *PROJECT_LISTS, "protocols", "skills")


def _to_fields(changes: dict[str, list[str]]) -> dict[str, Any]:
    renamed = {"status": "lifecycle_status"}
    return {renamed.get(name, name): values if name in _LIST_FIELDS else values[-1] for name, values in changes.items()}


def _edit_context(muse: Services, context: Context, changes: dict[str, list[str]]) -> Context:
    given = {name: limits.check_text(values[-1], name, required=name == "summary") for name, values in changes.items()}
    return muse.store.table(Context, muse.mind_name).update(context, **given)


PROJECTS = KindSpec(
    Project,
    project_page,
    editable=("name", "summary", "status", "goals", *PROJECT_LISTS),
    edit=lambda muse, project, changes: muse.mind().projects.update(project.id, **_to_fields(changes)),
)
AGENTS = KindSpec(
    Agent,
    agent_page,
    editable=("name", "description", "delegation_mode", "protocols", "skills"),
    edit=lambda muse, agent, changes: muse.mind().agents.update(agent.id, **_to_fields(changes)),
)
CONTEXTS = KindSpec(
    Context,
    context_page,
    editable=("summary", "partner", "emotional_state"),
    edit=_edit_context,
    forget=forget_mind_record,
    dependents=select_mind_dependents,
)
CONTRACTS = KindSpec(Contract, contract_page, forget=forget_mind_record, dependents=select_mind_dependents)
