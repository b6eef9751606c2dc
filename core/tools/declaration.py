"""How a tool is declared: its handlers' signatures are its arguments, its schema and its reference page."""

import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeVar, get_args, get_type_hints

from .schema import ToolArgument, object_schema, resolve_type

Area = Literal["plans", "feed", "people", "mind"]
AREAS: tuple[Area, ...] = get_args(Area)
Effect = Literal["reads", "writes", "destroys"]


@dataclass(frozen=True)
class Result:
    """What a handler returns: a record, a dict or a list of them, and a line of Muse's own for the model.

    `say` stands outside the part that is marked as data, so it names ids and counts, never users' words.
    `omit_from_text` names fields, at any depth, that a model has no need to read: only the structured content has them.
    """

    value: object
    say: str = ""
    omit_from_text: tuple[str, ...] = ()


Handler = Callable[..., Result]
_H = TypeVar("_H", bound=Handler)


@dataclass(frozen=True)
class Action:
    """One thing that a tool does. The handler takes the Companion, then the call's arguments by name."""

    name: str
    handler: Handler
    effect: Effect
    areas: tuple[Area, ...]
    hint: str = ""
    only: tuple[str, ...] = ()
    """The arguments that a short listing shows. Empty shows all."""
    presets: Mapping[str, Any] = field(default_factory=dict[str, Any])
    """Values that stand in for the handler's own defaults."""

    @property
    def listed_arguments(self) -> list[ToolArgument]:
        """The arguments that a listing shows."""
        return [each for each in self.arguments if each.name in self.only or not self.only]

    @cached_property
    def arguments(self) -> tuple[ToolArgument, ...]:
        """The handler's parameters after the first."""
        hints = get_type_hints(self.handler, include_extras=True)
        return tuple(
            ToolArgument(
                # A trailing underscore lets a parameter be called `from` or `type`.
                name.removesuffix("_"),
                resolve_type(hints[name]),
                required=parameter.default is parameter.empty,
                default=None if parameter.default is parameter.empty else parameter.default,
            )
            for name, parameter in self._parameters.items()
        )

    @cached_property
    def _parameters(self) -> dict[str, inspect.Parameter]:
        return dict(list(inspect.signature(self.handler).parameters.items())[1:])

    @property
    def signature(self) -> str:
        """The action as a model reads it: `goal_update(id, status?, note?)`."""
        names = (each.name + ("" if each.required else "?") for each in self.listed_arguments)
        return f"{self.name}({', '.join(names)})"

    def run(self, muse: object, values: Mapping[str, Any]) -> Result:
        """Call the handler with arguments that were already read."""
        values = {**self.presets, **values}
        return self.handler(muse, **{key if key in self._parameters else f"{key}_": values[key] for key in values})


@dataclass(eq=False)
class Tool:
    """A tool whose `selector` argument chooses among the handlers declared with `@TOOL.action(...)`.

    `default` is the action taken when none is named. `envelope` names an object that holds the action's arguments.
    `aliases` maps names that models also send to the declared ones.
    """

    name: str
    summary: str
    area: Area
    selector: str = "action"
    default: str | None = None
    envelope: str | None = None
    aliases: Mapping[str, str] = field(default_factory=dict[str, str])
    actions: dict[str, Action] = field(default_factory=dict[str, Action])

    def action(
        self, name: str, effect: Effect = "writes", hint: str = "", *, areas: Sequence[Area] = ()
    ) -> Callable[[_H], _H]:
        """Declare an action. `hint` is a few words for the model; any one of `areas` makes it reachable."""

        def declare(handler: _H) -> _H:
            self.actions[name] = Action(name, handler, effect, tuple(areas) or (self.area,), hint)
            return handler

        return declare

    def restrict_to(self, areas: Collection[str]) -> "Tool | None":
        """This tool with only the actions that `areas` reach, or None where they reach none."""
        actions = {name: each for name, each in self.actions.items() if any(area in areas for area in each.areas)}
        return replace(self, actions=actions) if actions else None

    @property
    def read_only(self) -> bool:
        """Whether no call changes a record."""
        return all(action.effect == "reads" for action in self.actions.values())

    @property
    def destructive(self) -> bool:
        """Whether some call removes a record."""
        return any(action.effect == "destroys" for action in self.actions.values())

    @property
    def description(self) -> str:
        """The summary, and a line for each action with its arguments."""
        if not self.selector:
            return self.summary
        lines = [f"{each.signature}: {each.hint}" if each.hint else each.signature for each in self.actions.values()]
        return "\n".join([self.summary, *lines])

    @property
    def schema(self) -> dict[str, Any]:
        """One flat JSON Schema for all actions, since several clients refuse `oneOf` at the top."""
        if not self.selector:
            return object_schema(self.actions[self.name].listed_arguments)
        members: dict[str, Any] = {}
        for action in self.actions.values():
            for each in action.listed_arguments:
                members[each.name] = _merge_schemas(members.get(each.name, each.type.schema), each.type.schema)
        if self.envelope:
            members = {self.envelope: {"type": "object", "properties": members}}
        selector: dict[str, Any] = {"type": "string", "enum": list(self.actions)}
        if self.default:
            return {"type": "object", "properties": {self.selector: {**selector, "default": self.default}, **members}}
        return {"type": "object", "properties": {self.selector: selector, **members}, "required": [self.selector]}


def tool(
    name: str, area: Area | tuple[Area, ...], effect: Effect = "writes", *, aliases: Mapping[str, str] | None = None
) -> Callable[[Handler], Tool]:
    """Declare a tool that does one thing. The handler's docstring is its description.

    Of several areas, any one makes it reachable.
    """
    areas = (area,) if isinstance(area, str) else area

    def declare(handler: Handler) -> Tool:
        declared = Tool(name, " ".join((handler.__doc__ or "").split()), areas[0], selector="", aliases=aliases or {})
        declared.action(name, effect, areas=areas)(handler)
        return declared

    return declare


def _merge_schemas(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    """A schema that allows what either allows."""
    merged = {**second, **first}
    if first.get("type") != second.get("type"):
        options = [option for each in (first, second) for option in each.get("anyOf", [each])]
        return {"anyOf": [option for at, option in enumerate(options) if option not in options[:at]]}
    if "enum" in first and "enum" in second:
        merged["enum"] = list(dict.fromkeys([*first["enum"], *second["enum"]]))
    else:
        merged.pop("enum", None)
    return merged
