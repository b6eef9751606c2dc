"""The sets of tools that `--tools` chooses among."""

import importlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .declaration import Tool
from .response import ToolResponse, build_refusal, build_response

DEFAULT_TOOL_SET = "all"
MODULES_BY_TOOL_SET = {
    "all": "catalog",
    "everyday": "everyday",
    "brain": "brain.tool_set",
}
"""The module of this package that defines each set's `TOOL_SET`. It is imported only when the set is chosen."""


@dataclass(frozen=True)
class ToolSet:
    """What a server lists, and how it words its answers. Each `Collection[str]` is the open areas."""

    list_tools: Callable[[Collection[str]], Sequence[Tool]]
    find_tool: Callable[[str, Collection[str]], Tool]
    build_instructions: Callable[[Collection[str]], str]
    build_response: Callable[[str, Any, Sequence[Mapping[str, Any]], Collection[str]], ToolResponse] = build_response
    build_refusal: Callable[[str], ToolResponse] = build_refusal


def load_tool_set(name: str) -> ToolSet:
    """The set called `name`."""
    return importlib.import_module(f".{MODULES_BY_TOOL_SET[name]}", __package__).TOOL_SET
