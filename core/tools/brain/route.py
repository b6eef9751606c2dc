"""What a row of the dialect's table holds, and the shorthand that the table is written in."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..catalog import find_tool
from ..declaration import Action, Tool

Source = str | bool | Callable[[Any], Any] | list[Any] | dict[str, Any]
Reply = dict[str, Source]
"""A reply's keys. A string names a field of Muse's answer (`.` is all of it), a function is given that answer, and
anything else stands as it is."""


@dataclass(frozen=True)
class Route:
    """One action of the dialect. An argument that no field here accounts for is named in `ignored`."""

    native: Action
    reply: Reply
    renames: Mapping[str, str] = field(default_factory=dict[str, str])
    """The dialect's names for arguments of `native`."""
    stores: Sequence[str] = ()
    """Arguments that are kept in the details of the record that `native` answers with."""
    filters: Mapping[str, str] = field(default_factory=dict[str, str])
    """For a listing: arguments, each with the field of a row that must have its value."""
    hook: Callable[..., Any] | None = None
    """Runs in place of `native`, where the meaning differs. It takes the `Call`, then the arguments that it handles."""
    one_change: bool = True
    """Whether the hook and the details join `native` in one change. Not where it stays out of history, or notifies."""

    @cached_property
    def hook_arguments(self) -> list[str]:
        """The names of the arguments that `hook` handles."""
        return [name.removesuffix("_") for name in inspect.signature(self.hook).parameters][1:] if self.hook else []


Routes = Mapping[str, Mapping[str, Route]]
"""By tool, without `mind_`, and by action. A tool that does one thing has the empty action."""

EVERY_FIELD: Reply = {"*": "."}
"""The reply that has all fields of Muse's answer."""


def find_native(name: str) -> Tool:
    """Muse's own tool `mind_NAME`."""
    return find_tool(f"mind_{name}", ("mind",))


def route(native: str | Action, keys: Reply, stores: str = "", **more: Any) -> Route:
    """A row. `native` may be `tool.action`, and `stores` is names with spaces between."""
    if isinstance(native, str):
        name, _, action = native.partition(".")
        native = find_native(name).actions[action or f"mind_{name}"]
    return Route(native, keys, stores=stores.split(), **more)


def reply(same: str = "", /, **others: Source) -> Reply:
    """A reply. `same` is the keys that Muse's answer has under the same names, with spaces between."""
    return others | {key: key for key in same.split()}


def text(value: str) -> Callable[[Any], str]:
    """A string that stands as it is."""
    return lambda _: value


def count(key: str) -> Callable[[Any], int]:
    """The length of a list in Muse's answer."""
    return lambda answer: len(answer[key])
