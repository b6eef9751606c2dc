"""The `everyday` set: a short listing of the same tools, and answers without what a model does not need."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from . import catalog
from .declaration import Tool
from .instructions import build_instructions
from .response import ToolResponse, build_response
from .tool_sets import ToolSet

_LISTED: Mapping[str, Mapping[str, str]] = {
    "muse_today": {},
    "muse_search": {},
    "muse_list": {},
    "muse_read": {},
    "muse_todo": {"add": "", "update": "id status text goal_id deadline position note priority"},
    "muse_manage": {
        "goal_create": "title deadline steps description",
        "goal_update": "id status log progress title deadline priority",
        "notification_add": "text due every goal_id",
        "notification_update": "id text due every",
        "notification_resolve": "id action due",
        "interest_record": "title",
        "idea_add": "title rationale",
        "feed_add": "title content sources why",
        "feed_update": "id feedback delete",
        "refile": "id to",
        "preferences": "",
        "forget": "id",
    },
    "muse_batch": {},
    "wechat_brief": {"wechat_brief": "contact"},
    "wechat_note": {"wechat_note": "contact text kind at others propose new"},
    "wechat_draft": {},
    "wechat_touch": {},
    "wechat_person": {
        "wechat_person": "contact every birthday lunar alias tag phone email remove rename anniversary snooze new call"
    },
    "wechat_relate": {},
    "wechat_gift": {},
    "wechat_edit": {},
    "mind_wake": {},
    "mind_search": {"mind_search": "query limit"},
    "mind_observe": {"mind_observe": "content entity_name at grip supersedes"},
    "mind_edit": {"content": "observation_id content", "supersede": "", "delete": ""},
    "mind_consent": {"grant": ""},
}
"""Each tool's listed actions, and each action's listed arguments. Empty means all. What is unlisted still works."""

_SUMMARIES = {
    "muse_manage": "Write goals, reminders (notification_), interests, ideas and the Feed. Arguments go in `data`.",
    "wechat_note": "Keep one thing that someone said, plans or is, in the user's words. Keep a plan's date in it.",
    "wechat_brief": "What is known about one person: facts, notes, plans, relations, gifts and drafts.",
    "wechat_person": "Set a person's details. Lists are added to; `remove` takes an item away.",
    "wechat_relate": "Keep that `contact` is the `relation` of `of`: Mia, daughter, Ana (or `me`). `new` confirms a "
    "name that is close to another's.",
    "mind_wake": "Call at the start of a conversation: what you remember, and the user's day.",
    "mind_search": "Recall your memories that best answer a question.",
    "mind_observe": "Keep a memory of your own, such as a preference or a decision. For what another person "
    "said, use wechat_note. It fades unless its grip is iron.",
    "mind_edit": "Correct a memory.",
    "mind_consent": "Ask the user's consent, when a refusal names a domain.",
}
_UNNEEDED = frozenset(
    """created updated revision mind parts score mode territory salience vividness phase engagements novelty drawn_from
    person_id with_ids of_id source months messages rhythm_tag subject deadline_text turns total_chars offset""".split()  # noqa: SIM905
)
_DEFAULTS: Mapping[str, object] = {
    "priority": "normal",
    "grip": "present",
    "position": 0,
    "steps_done": 0,
    "steps_total": 0,
}
_TELLING_WHEN_FALSE = ("allowed", "said", "open")


def list_tools(areas: Collection[str]) -> list[Tool]:
    """The everyday tools that `areas` let an agent reach."""
    tools = {tool.name: tool for tool in catalog.list_tools(areas)}
    narrowed = (_narrow(tools[name], actions) for name, actions in _LISTED.items() if name in tools)
    return [tool for tool in narrowed if tool.actions]


def _narrow(tool: Tool, listed: Mapping[str, str]) -> Tool:
    actions = {
        name: replace(tool.actions[name], only=tuple(listed.get(name, "").split()))
        for name in listed or tool.actions
        if name in tool.actions
    }
    default = tool.default if tool.default in actions else None
    return replace(tool, summary=_SUMMARIES.get(tool.name, tool.summary), actions=actions, default=default)


def find_tool(name: str, areas: Collection[str]) -> Tool:
    """Any tool, listed or not. A note or draft for “Ana” is refused where it would start a double of Ana Souza."""
    tool = catalog.find_tool(name, areas, list_tools)
    if name not in ("wechat_note", "wechat_draft"):
        return tool
    return replace(tool, actions={name: replace(tool.actions[name], presets={"new": False})})


def _build_lean_response(say: str, value: Any, due: Sequence[Mapping[str, Any]], omit: Collection[str]) -> ToolResponse:
    return build_response(say, _drop_unneeded(value, _UNNEEDED.union(omit)), due)


def _drop_unneeded(value: Any, names: Collection[str]) -> Any:
    if isinstance(value, list):
        return [_drop_unneeded(each, names) for each in cast(list[Any], value)]
    if not isinstance(value, dict):
        return value
    fields = cast(dict[str, Any], value)
    kept = {key: _drop_unneeded(each, names) for key, each in fields.items() if key not in names}
    if str(fields.get("id")).startswith("log-"):  # A goal's log has no other date.
        kept["at"] = fields["created"]
    return {key: each for key, each in kept.items() if key == "results" or not _is_default(key, each)}


def _is_default(key: str, value: object) -> bool:
    return value in (None, "", [], {}, _DEFAULTS.get(key)) or (value is False and key not in _TELLING_WHEN_FALSE)


TOOL_SET = ToolSet(list_tools, find_tool, build_instructions, _build_lean_response)
