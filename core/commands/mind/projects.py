"""Commands for projects, agents, and the conversation that a mind will resume."""

from ... import limits
from ...companion import Companion
from ...views.mind.projects import directory_page
from ..declaration import LIMIT, Answer, command


@command("mind projects", LIMIT)
def projects(muse: Companion, limit: int | None = None) -> Answer:
    """List the mind's projects."""
    found = limits.take_first(list(muse.mind().projects.table.all()), limit)
    return Answer(found, page=lambda: directory_page("Projects", found, "mind_project"))


@command("mind agents", LIMIT)
def agents(muse: Companion, limit: int | None = None) -> Answer:
    """List the agents that the mind knows, and what each can do."""
    found = limits.take_first(list(muse.mind().agents.table.all()), limit)
    return Answer(found, page=lambda: directory_page("Agents", found, "mind_agent"))
