"""Pages for projects, agents, saved conversations and recall contracts."""

from collections.abc import Sequence

from ...mind.work.records import Agent, Context, Contract, Project
from ...plans.records import Goal
from ...services import Services
from ...text.strings import one_line
from ...text.wording import dot_join, format_instant, relative_day
from ..page import Block, Fields, Page, Paragraph, Row, Rows, Span, rows_section, section, split_title

PROJECT_LISTS = ("constraints", "decisions", "open_questions", "next_actions")


def _list_sections(record: object, names: Sequence[str]) -> list[Block]:
    return [b for name in names for b in section(name.replace("_", " ").capitalize(), "\n".join(getattr(record, name)))]


def project_page(muse: Services, project: Project) -> Page:
    """A project with its goals and lists."""
    known = {each: muse.store.table(Goal).get(each) for each in project.goals if each.startswith("goal-")}
    goals = [
        Row([goal.title, Span(f"{goal.progress}%", "dim")], f"/muse show {goal.id}")
        if (goal := known.get(each))
        else Row([each, ""])
        for each in project.goals
    ]
    changed = Fields([("Changed", relative_day(muse.clock.day(project.updated), muse.clock.today()))])
    blocks = [
        Paragraph(project.summary),
        changed,
        *rows_section("Goals", goals),
        *_list_sections(project, PROJECT_LISTS),
    ]
    return Page(project.name, blocks[not project.summary :], dot_join(project.id, project.lifecycle_status))


def agent_page(_: Services, agent: Agent) -> Page:
    """What an agent can do."""
    facts = Fields([("Delegation", agent.delegation_mode), ("Protocols", ", ".join(agent.protocols))])
    return Page(agent.name, [facts, *section("About", agent.description), *_list_sections(agent, ["skills"])], agent.id)


def context_page(muse: Services, context: Context) -> Page:
    """A saved conversation."""
    title, overflow = split_title(context.summary)
    facts = [
        ("With", context.partner),
        ("When", format_instant(context.created, muse.clock.now())),
        ("Mood", context.emotional_state),
    ]
    return Page(title, [*overflow, Fields(facts), *_list_sections(context, ("key_points", "open_threads"))], context.id)


def contract_page(muse: Services, contract: Contract) -> Page:
    """A recall contract, and when it comes back."""
    title, overflow = split_title(contract.title)
    when = (
        "Came back" if contract.returned else "Comes back",
        format_instant(contract.returned or contract.due, muse.clock.now()),
    )
    return Page(
        title, [*overflow, Fields([when, ("As a", contract.scope)]), *section("Note", contract.note)], contract.id
    )


def directory_page(title: str, found: Sequence[Project] | Sequence[Agent], tool: str) -> Page:
    """A list of projects or of agents. `tool` is the tool that makes them."""
    rows = [
        Row(
            [Span(each.id, "dim"), one_line(each.name), Span(one_line(each.words(), 120), "dim")],
            f"/muse show {each.id}",
        )
        for each in found
    ]
    return Page(title, [Rows(rows, empty=f"None yet. An agent keeps them with {tool}.")])
