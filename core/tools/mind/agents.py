"""The tool for the agents that a mind knows."""

from typing import Annotated, Any

from ...companion import Companion
from ..declaration import Result, Tool
from .arguments import Strings, id_or_name

SkillList = tuple[str | dict[str, Any], ...]

AGENT = Tool("mind_agent", "What each agent can do, and how to hand it work.", "mind", aliases={"agent_id": "id"})


def _flatten_skills(items: SkillList | None) -> list[str] | None:
    """Models also describe a skill as an object. Its values become one line."""
    if items is None:
        return None
    return [each if isinstance(each, str) else ": ".join(map(str, each.values())) for each in items]


@AGENT.action("create")
def create_agent(
    muse: Companion,
    name: str,
    description: str = "",
    delegation_mode: Annotated[str, "Such as explicit or auto"] = "explicit",
    protocols: Strings = (),
    skills: SkillList = (),
) -> Result:
    """Describe an agent."""
    fields = {"description": description, "delegation_mode": delegation_mode, "protocols": protocols}
    return Result(muse.mind().agents.create(name, skills=_flatten_skills(skills), **fields))


@AGENT.action("get", "reads")
def get_agent(muse: Companion, id: str = "", name: str = "") -> Result:
    """Show one agent."""
    return Result(muse.mind().agents.get(id_or_name(id, name)))


@AGENT.action("list", "reads")
def list_agents(muse: Companion) -> Result:
    """List the agents."""
    return Result(list(muse.mind().agents.table.all()))


@AGENT.action("update", hint="with `id`, `name` renames")
def update_agent(
    muse: Companion,
    id: str = "",
    name: str = "",
    description: str | None = None,
    delegation_mode: str | None = None,
    protocols: Strings | None = None,
    skills: SkillList | None = None,
) -> Result:
    """Change an agent."""
    fields: dict[str, Any] = {"description": description, "delegation_mode": delegation_mode, "protocols": protocols}
    return Result(
        muse.mind().agents.update(
            id_or_name(id, name), name=(id and name) or None, skills=_flatten_skills(skills), **fields
        )
    )
