"""The tool reference, from the declarations."""

import json
from collections.abc import Iterator

from muse.core.tools import catalog
from muse.core.tools.declaration import AREAS, Action, Tool
from muse.core.tools.schema import ToolArgument

_OPENING = """# Tool reference

Generated from the declarations by `make reference`. [Agents](../agents.md) says how to connect and what
a result looks like. Required arguments are in bold."""


def tools_page() -> str:
    """The page as Markdown."""
    return "\n\n".join([_OPENING, *(part for tool in catalog.list_tools(AREAS) for part in _section(tool))]) + "\n"


def _section(tool: Tool) -> Iterator[str]:
    yield f"## {tool.name}"
    yield tool.summary
    if not tool.selector:
        (action,) = tool.actions.values()
        yield f"Area: {tool.area}. It {action.effect}."
        rows = [f"| {_name(each)} | {_cell(_takes(each))} |" for each in action.arguments]
        if rows:
            yield "\n".join(["| Argument | Takes |", "|---|---|", *rows])
        return
    if tool.default:
        yield f"`{tool.selector}` is `{tool.default}` unless given."
    header = [f"| `{tool.selector}` | Area | Effect | Arguments |", "|---|---|---|---|"]
    yield "\n".join([*header, *map(_row, tool.actions.values())])


def _row(action: Action) -> str:
    arguments = "<br>".join(f"{_name(each)}: {_takes(each)}" for each in action.arguments)
    effect = f"{action.effect}: {action.hint}" if action.hint else action.effect
    return f"| `{action.name}` | {' or '.join(action.areas)} | {_cell(effect)} | {_cell(arguments)} |"


def _name(argument: ToolArgument) -> str:
    return f"**`{argument.name}`**" if argument.required else f"`{argument.name}`"


def _takes(argument: ToolArgument) -> str:
    default = f"default {json.dumps(argument.default)}" if argument.default else ""
    return "; ".join(filter(None, (argument.type.expected, argument.type.schema.get("description"), default)))


def _cell(text: str) -> str:
    return text.replace("|", "\\|")
