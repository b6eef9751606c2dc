"""Every declared tool, found by importing the modules of this package."""

import importlib
import pkgutil
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache

from ..errors import UsageError
from .declaration import Tool
from .instructions import build_instructions
from .parsing import describe_unknown
from .tool_sets import ToolSet

# The mind's many tools come last, after those that most conversations need.
_FAMILIES = ("muse", "wechat", "mind")


def find_tool(
    name: str, areas: Collection[str], listing: Callable[[Collection[str]], list[Tool]] | None = None
) -> Tool:
    """The tool called `name`. Only its family, the subpackage named by its prefix, is imported.

    A refusal names the tools of `listing`, or else all.
    """
    family = name.partition("_")[0]
    if family in _FAMILIES and name in (tools := _load_family(family)):
        return tools[name]
    if "undo" in name:
        raise UsageError("Only the user can undo, with `muse undo`. Edit the record back, or `forget` a new one.")
    names = [tool.name for tool in (listing or list_tools)(areas)]
    raise UsageError(f"{describe_unknown(name, 'tool', names)} The tools are: {', '.join(names)}.")


def list_tools(areas: Collection[str]) -> list[Tool]:
    """The tools, and of each the actions, that `areas` let an agent reach."""
    tools = (tool.restrict_to(areas) for family in _FAMILIES for tool in _load_family(family).values())
    return [tool for tool in tools if tool]


@cache
def _load_family(family: str) -> Mapping[str, Tool]:
    return {tool.name: tool for tool in _import_tools(f"{__name__.rpartition('.')[0]}.{family}")}


def _import_tools(name: str) -> Iterator[Tool]:
    package = importlib.import_module(name)
    for found in pkgutil.walk_packages(package.__path__, f"{name}."):
        yield from (value for value in vars(importlib.import_module(found.name)).values() if isinstance(value, Tool))


TOOL_SET = ToolSet(list_tools, find_tool, build_instructions)
