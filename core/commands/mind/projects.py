"""Commands and pages for projects, agents, and the conversation that a mind will resume."""

from collections.abc import Sequence
from typing import Any

from ... import limits
from ...companion import Companion
from ...mind.work.records import Agent, Context, Contract, Project
from ...plans.records import Goal
from ...text.strings import one_line
from ...text.wording import dot_join, format_instant, relative_day
from ...views.page import Block, Fields, Page, Paragraph, Row, Rows, Span, section
from ..declaration import LIMIT, Answer, KindSpec, command
from .memories import footprint_in_mind, forget_in_mind, listed, titled

_PROJECT_LISTS = ("constraints", "decisions", "open_questions", "next_actions")
_LISTS = ("goals", *_PROJECT_LISTS, "protocols", "skills")


def _lists(record: object, names: Sequence[str]) -> list[Block]:
    return [b for name in names for b in section(name.replace("_", " ").capitalize(), "\n".join(getattr(record, name)))]


def _given(changes: dict[str, list[str]]) -> dict[str, Any]:
    renamed = {"status": "lifecycle_status"}
    return {renamed.get(name, name): values if name in _LISTS else values[-1] for name, values in changes.items()}


def _project_page(muse: Companion, project: Project) -> Page:
    known = {each: muse.store.table(Goal).get(each) for each in project.goals if each.startswith("goal-")}
    goals = [
        Row([goal.title, Span(f"{goal.progress}%", "dim")], f"/muse show {goal.id}")
        if (goal := known.get(each))
        else Row([each, ""])
        for each in project.goals
    ]
    changed = Fields([("Changed", relative_day(muse.clock.day(project.updated), muse.clock.today()))])
    blocks = [Paragraph(project.summary), changed, *listed("Goals", goals), *_lists(project, _PROJECT_LISTS)]
    return Page(project.name, blocks[not project.summary :], dot_join(project.id, project.lifecycle_status))


def _agent_page(_: Companion, agent: Agent) -> Page:
    facts = Fields([("Delegation", agent.delegation_mode), ("Protocols", ", ".join(agent.protocols))])
    return Page(agent.name, [facts, *section("About", agent.description), *_lists(agent, ["skills"])], agent.id)


def _context_page(muse: Companion, context: Context) -> Page:
    title, whole = titled(context.summary)
    facts = [
        ("With", context.partner),
        ("When", format_instant(context.created, muse.clock.now())),
        ("Mood", context.emotional_state),
    ]
    return Page(title, [*whole, Fields(facts), *_lists(context, ("key_points", "open_threads"))], context.id)


def _edit_context(muse: Companion, context: Context, changes: dict[str, list[str]]) -> Context:
    given = {name: limits.text(values[-1], name, required=name == "summary") for name, values in changes.items()}
    return muse.store.table(Context, muse.mind_name).update(context, **given)


def _contract_page(muse: Companion, contract: Contract) -> Page:
    title, whole = titled(contract.title)
    when = (
        "Came back" if contract.returned else "Comes back",
        format_instant(contract.returned or contract.due, muse.clock.now()),
    )
    return Page(title, [*whole, Fields([when, ("As a", contract.scope)]), *section("Note", contract.note)], contract.id)


PROJECTS = KindSpec(
    Project,
    _project_page,
    editable=("name", "summary", "status", "goals", *_PROJECT_LISTS),
    edit=lambda muse, project, changes: muse.mind().projects.update(project.id, **_given(changes)),
)
AGENTS = KindSpec(
    Agent,
    _agent_page,
    editable=("name", "description", "delegation_mode", "protocols", "skills"),
    edit=lambda muse, agent, changes: muse.mind().agents.update(agent.id, **_given(changes)),
)
CONTEXTS = KindSpec(
    Context,
    _context_page,
    editable=("summary", "partner", "emotional_state"),
    edit=_edit_context,
    forget=forget_in_mind,
    dependents=footprint_in_mind,
)
CONTRACTS = KindSpec(Contract, _contract_page, forget=forget_in_mind, dependents=footprint_in_mind)


def _listing(title: str, found: Sequence[Project] | Sequence[Agent], tool: str) -> Answer:
    rows = [
        Row(
            [Span(each.id, "dim"), one_line(each.name), Span(one_line(each.words(), 120), "dim")],
            f"/muse show {each.id}",
        )
        for each in found
    ]
    return Answer(found, page=lambda: Page(title, [Rows(rows, empty=f"None yet. An agent keeps them with {tool}.")]))


@command("mind projects", LIMIT)
def projects(muse: Companion, limit: int | None = None) -> Answer:
    """List the mind's projects."""
    return _listing("Projects", limits.first(list(muse.mind().projects.table.all()), limit), "mind_project")


@command("mind agents", LIMIT)
def agents(muse: Companion, limit: int | None = None) -> Answer:
    """List the agents that the mind knows, and what each can do."""
    return _listing("Agents", limits.first(list(muse.mind().agents.table.all()), limit), "mind_agent")
