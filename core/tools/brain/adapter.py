"""Turns a row of the dialect's table into an action, which calls one of Muse's own and reshapes the answer."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from ... import limits
from ...companion import Companion
from ...errors import UsageError
from ...mind.identity.consent import ConsentError
from ...text.strings import fold
from ..declaration import Action, Result, Tool
from ..schema import ToolArgument, read_arguments, resolve_type
from .arguments import ADDED, MEANS_ANY
from .route import Reply, Route
from .rows import Json, save_details, translate

_WORDS = frozenset(
    {"content", "entry", "new_content", "summary", "title", "description", "primary_context", "relation_context"}
    | {"evidence", "challenge_description", "completion_note", "resolution_note", "want", "detail", "context_note"}
)
"""The arguments that are refused, and not just named, where an action that writes has no place for them."""


class Call:
    """One call on its way to Muse's own action. A hook may change `values` and `details` before it calls `run`."""

    def __init__(self, muse: Companion, native: Action, values: Json, details: Json, ignored: list[str]) -> None:
        self.muse = muse
        self.mind = muse.mind()
        self.native = native
        self.values = values
        self.details = details
        self.ignored = ignored
        self.say = ""
        self.is_unlimited = False
        """Whether a listing is to have all its rows, since it is filtered afterwards."""

    def read(self) -> Json:
        """`values` in the types that Muse's own action declares."""
        return read_arguments(self.native.arguments, self.values)

    def run(self) -> Any:
        """Muse's answer as JSON, once `details` are kept on the record that it is."""
        result = self.native.run(self.muse, self.read() | ({"limit": sys.maxsize} if self.is_unlimited else {}))
        self.say, answer = "" if self.is_unlimited else result.say, self.muse.to_json(result.value)
        return save_details(self.mind, answer, self.details) if self.details else answer


@dataclass(frozen=True, kw_only=True)
class AdaptedAction(Action):
    """An action that takes every argument of its tool, as the dialect's flat schemas do."""

    route: Route
    offered: Mapping[str, ToolArgument]
    added: Sequence[ToolArgument]

    @cached_property
    def arguments(self) -> tuple[ToolArgument, ...]:
        """All optional and left as they were sent, since they are read once they have Muse's names."""
        return tuple(
            ToolArgument(name, replace(each.type, convert=resolve_type(Any).convert), required=False)
            for name, each in self.offered.items()
        )

    @property
    def listed_arguments(self) -> list[ToolArgument]:
        """Each is required if Muse's action needs it, and it has no other name."""
        needed = {each.name for each in self.route.native.arguments if each.required} - {*self.route.renames.values()}
        return [replace(each, required=each.name in needed) for each in self.arguments]

    @property
    def signature(self) -> str:
        """The action with the arguments that it acts on."""
        route = self.route
        optional = {each.name: not each.required for each in route.native.arguments}
        names = dict.fromkeys((*optional, *route.renames, *route.stores, *route.filters, *route.hook_arguments))
        return f"{self.name}({', '.join(name + '?' * optional.get(name, True) for name in names)})"

    def run(self, muse: object, values: Mapping[str, Any]) -> Result:
        """Sort the arguments by the route, make the call as one change, and build the reply."""
        muse, route = cast(Companion, muse), self.route
        sent = {
            name: value
            for name, value in values.items()
            if not (self.effect == "reads" and name in MEANS_ANY and value == "all")
        }
        read = sent | read_arguments(self.added, sent)
        call = self._sort_arguments(muse, sent, read)
        handled = {name: read[name] for name in route.hook_arguments if name in read}
        is_compound = self.effect != "reads" and route.one_change and bool(call.details or route.hook)
        try:
            with muse.store.change(self.name.removeprefix("mind_")) if is_compound else nullcontext():
                answer = self._list(call, read, handled) if route.filters else self._answer(call, handled)
        except ConsentError as error:
            if is_compound:  # The log's line, and any question to the user, were taken back with the change.
                call.mind.require_consent(error.verdict.domain, self.name)
            raise
        reply = _build_reply(route.reply, translate(call.mind, answer, keep_details=False))
        return Result(reply | ({"ignored": sorted(call.ignored)} if call.ignored else {}), call.say)

    def _sort_arguments(self, muse: Companion, sent: Json, read: Json) -> Call:
        route, own = self.route, {each.name for each in self.route.native.arguments}
        call = Call(muse, route.native, {name: sent[name] for name in sent if name in own}, {}, [])
        for name, value in read.items():
            if name in own or value in ("", (), [], {}):
                continue
            if name in route.renames and call.values.get(route.renames[name]) in (None, "", value):
                call.values[route.renames[name]] = sent[name]
            elif name in route.stores:
                if isinstance(value, str):
                    limits.check_text(value, name, required=False)
                call.details[name] = value
            elif name in route.hook_arguments or name in route.filters or (name == "limit" and route.filters):
                continue
            elif self.effect == "writes" and name in _WORDS:
                raise UsageError(f"Nothing was changed: {self.name} would drop the words in `{name}`. Leave it out.")
            else:
                call.ignored.append(name)
        return call

    def _answer(self, call: Call, handled: Json) -> Any:
        hook = self.route.hook
        return hook(call, **{_to_parameter(name): handled[name] for name in handled}) if hook else call.run()

    def _list(self, call: Call, read: Json, handled: Json) -> list[Json]:
        """The rows that pass the filters. The limit comes after them."""
        own = next((each for each in call.native.arguments if each.name == "limit"), None)
        limit = read_arguments([self.offered["limit"]], read).get("limit") if "limit" in self.offered else None
        call.is_unlimited = own is not None
        found = self._answer(call, handled)
        rows = translate(call.mind, found["results"] if isinstance(found, dict) else found)
        wanted = [(key, read[name]) for name, key in self.route.filters.items() if read.get(name) not in (None, "", ())]
        rows = [row for row in rows if all(_matches(row.get(key), value) for key, value in wanted)]
        return rows[: limit or (own.default if own else None)]


def _to_parameter(name: str) -> str:
    return f"{name}_" if name == "from" else name


def _matches(held: Any, wanted: Any) -> bool:
    def to_set(value: Any) -> set[str]:
        return {fold(str(each)) for each in (cast("list[Any]", value) if isinstance(value, list | tuple) else [value])}

    return not to_set(held).isdisjoint(to_set(wanted))


def _build_reply(reply: Reply, answer: Any) -> Json:
    def pick(source: Any) -> Any:
        if isinstance(source, str):
            return answer if source == "." else answer.get(source)
        return source(answer) if callable(source) else source

    built = {key: pick(source) for key, source in reply.items()}
    return built.pop("*", {}) | built


def adapt(tool: Tool, routes: Mapping[str, Route]) -> Tool:
    """A tool with the name, summary and aliases of `tool`, and an action for each route."""
    types = ADDED.get(tool.name.removeprefix("mind_"), {})
    added = {key: ToolArgument(key, resolve_type(each), required=False) for key, each in types.items()}
    every = {each.name: each for route in routes.values() for each in route.native.arguments}
    actions: dict[str, Action] = {}
    for name, route in routes.items():
        native, own = route.native, {each.name: each for each in route.native.arguments}
        # A name that is an alias here must reach the parser as one, though another action has it as its own.
        others = {key: each for key, each in every.items() if tool.aliases.get(key) not in own}
        actions[name or tool.name] = AdaptedAction(
            name or tool.name,
            native.handler,
            native.effect,
            native.areas,
            native.hint,
            route=route,
            offered=others | own | added,
            added=list(added.values()),
        )
    return replace(tool, actions=actions)
