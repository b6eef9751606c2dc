"""Parses a call into its action and typed arguments, or refuses it with what to send instead."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ..errors import UsageError
from ..text.strings import one_line
from . import payload
from .declaration import Action, Result, Tool
from .schema import normalize_word, read_arguments, to_object


@dataclass(frozen=True)
class ParsedCall:
    """A call that fits its declaration. `ignored` names arguments that only the tool's other actions take."""

    action: Action
    values: Mapping[str, Any]
    ignored: tuple[str, ...] = ()

    def run(self, muse: object) -> Result:
        """Run the action, and say what was ignored."""
        result = self.action.run(muse, self.values)
        if not self.ignored:
            return result
        ignored = f"Ignored, since {self.action.name} does not take them: {', '.join(self.ignored)}."
        return replace(result, say=f"{result.say} {ignored}".strip())


def parse_call(tool: Tool, arguments: object) -> ParsedCall:
    """Read `arguments`, an object or its JSON, as a call of `tool`."""
    if isinstance(arguments, str):
        arguments = payload.parse(arguments) if arguments.strip() else None
    payload.check_limits(arguments)
    given = _read_object(arguments, "The arguments")
    action = _choose_action(tool, given.pop(tool.selector, None))
    try:
        if tool.envelope:
            given = {**given, **_read_object(given.get(tool.envelope), f"`{tool.envelope}`")}
            given.pop(tool.envelope, None)
        return _bind_arguments(tool, action, given)
    except UsageError as error:
        inside = f", inside `{tool.envelope}`" if tool.envelope else ""
        raise UsageError(f"{error} The arguments are {action.signature}{inside}; ? marks optional ones.") from None


def describe_unknown(word: str, what: str, known: Collection[str]) -> str:
    """The sentence for a name that is not among `known`, with the likeliest one meant."""
    from difflib import get_close_matches

    near = get_close_matches(word[:80], known, n=1)
    return f"There is no {what} `{one_line(word, 80)}`." + (f" Did you mean `{near[0]}`?" if near else "")


def _read_object(value: object, what: str) -> dict[str, Any]:
    if value is None or value in ("", "null", []):
        return {}
    if (given := to_object(value)) is None:
        raise UsageError(f'{what} must be a JSON object, like {{"name": "value"}}.')
    return dict(given)


def _choose_action(tool: Tool, word: object) -> Action:
    if not tool.selector:
        return tool.actions[tool.name]
    name = tool.default if word in (None, "") else normalize_word(str(word))
    if name is not None and name in tool.actions:
        return tool.actions[name]
    fault = describe_unknown(name, tool.selector, tool.actions) if name else f"`{tool.selector}` is missing."
    raise UsageError(f"{fault} Set `{tool.selector}` to one of: {', '.join(tool.actions)}.")


def _bind_arguments(tool: Tool, action: Action, given: Mapping[str, Any]) -> ParsedCall:
    names = [argument.name for argument in action.arguments]
    fitted = {key: value for key, value in given.items() if key in names}
    ignored: list[str] = []
    for key, value in given.items():
        if key in names or value in (None, "", [], {}):
            continue
        meant = next((name for name in (normalize_word(key), tool.aliases.get(key)) if name in names), None)
        if meant and fitted.get(meant) in (None, "", value):
            fitted[meant] = value
        elif action.effect == "writes" and (takers := _find_actions_that_keep(tool, key)):
            raise UsageError(
                f"Nothing was changed: {action.name} would drop the words in `{key}`. "
                f"Leave it out, or send it with {tool.selector} {' or '.join(takers)}."
            )
        elif _may_ignore(tool, action, key):
            ignored.append(key)
        else:
            raise UsageError(describe_unknown(key, "argument", names))
    return ParsedCall(action, read_arguments(action.arguments, fitted), tuple(ignored))


def _find_actions_that_keep(tool: Tool, key: str) -> list[str]:
    """The actions that store `key` as the caller's own words, which a name, an id or a choice is not."""
    if tool.envelope or key.rpartition("_")[2] in ("id", "ids", "name"):
        return []
    return [
        action.name
        for action in tool.actions.values()
        for each in action.arguments
        if action.effect == "writes" and each.name in (key, tool.aliases.get(key)) and each.holds_words
    ]


def _may_ignore(tool: Tool, action: Action, key: str) -> bool:
    """A flat schema offers every action's arguments together, so a call that follows it is not refused."""
    offered = any(key == argument.name for other in tool.actions.values() for argument in other.arguments)
    return offered and (action.effect == "reads" or not tool.envelope)
