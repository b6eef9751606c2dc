"""One tool call, from its arguments to its answer. Every transport comes through here."""

from collections.abc import Collection
from contextlib import suppress
from itertools import chain
from typing import Any

from ..companion import Companion
from ..errors import MuseError
from ..log import log_error
from .access import is_area_open, require_area
from .parsing import parse_call
from .remedies import format_as_call
from .response import ToolResponse
from .tool_sets import DEFAULT_TOOL_SET, ToolSet, load_tool_set
from .unattended import check_run, is_user_listening

AGENT = "agent"


def call(
    muse: Companion,
    name: str,
    arguments: object = None,
    *,
    mind: str | None = None,
    remind: bool = True,
    tools: str = DEFAULT_TOOL_SET,
) -> ToolResponse:
    """Call a tool as an agent. `arguments` is an object or its JSON. A refusal is an answer too, never raised.

    Without `remind`, the answer carries no due reminders: for a scheduler, whose answers nobody reads.
    """
    tool_set = load_tool_set(tools)
    muse.store.peers.used = True
    try:
        with muse.acting_as(AGENT, role="agent", mind=mind or muse.mind_name), muse.store.reading():
            return _run_call(muse, tool_set, name, arguments, remind, is_mind_named=bool(mind))
    except MuseError as error:
        return tool_set.build_refusal(error.format_message(format_as_call))
    except Exception as error:  # A fault in one call must not end a server, nor show a traceback.
        log_error(muse.home, error)
        return tool_set.build_refusal(
            f"Muse hit a fault of its own ({type(error).__name__}). The user's errors.log says where."
        )


def _run_call(
    muse: Companion, tool_set: ToolSet, name: str, arguments: object, remind: bool, *, is_mind_named: bool
) -> ToolResponse:
    tool = tool_set.find_tool(name, muse.settings.server.areas)
    require_area(muse, *chain.from_iterable(action.areas for action in tool.actions.values()))
    request = parse_call(tool, arguments)
    require_area(muse, *request.action.areas)
    check_run(muse, tool.name, request.action, is_mind_named=is_mind_named)
    # Read before and claimed after: a call never says a reminder that it made, nor loses one by failing.
    waiting = _find_due_reminders(muse) if remind else ()
    result = request.run(muse)
    value = muse.to_json(result.value)
    return tool_set.build_response(result.say, value, _claim_reminders(muse, waiting), result.omit_from_text)


def _find_due_reminders(muse: Companion) -> Collection[str]:
    # A damaged plans file must not stop the tools of other areas.
    with suppress(MuseError):
        due = {reminder.id for reminder in muse.reminders.unsaid()} if is_area_open(muse, "plans") else ()
        return due if due and is_user_listening(muse) else ()
    return ()


def _claim_reminders(muse: Companion, waiting: Collection[str]) -> list[dict[str, Any]]:
    most = muse.settings.muse.remind_chars
    with suppress(MuseError):
        return [
            {"id": each.id, "text": _truncate(each.text, most), "due": muse.to_json(each.due)}
            for each in (muse.reminders.say(waiting) if waiting else ())
        ]
    return []


def _truncate(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
