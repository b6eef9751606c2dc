"""`muse call`: one tool call."""

import sys

from ...core import Companion, limits
from ...core.commands import CommandRequest
from ...core.errors import MuseError
from ...core.tools import payload
from ...core.tools.call import call
from ...core.tools.tool_sets import DEFAULT_TOOL_SET, load_tool_set
from ...core.tools.unattended import adopt_run
from ..runner import print_json


def run(muse: Companion, request: CommandRequest) -> None:
    """Print the call's text, or with `--json` its structured content. Without a tool, list them."""
    tools = request.arguments.get("tools", DEFAULT_TOOL_SET)
    if "tool" not in request.arguments:
        return _print_tools(muse, request, tools)
    arguments = request.arguments.get("arguments", "")
    adopt_run(muse, request.arguments.get("run", ""), is_mind_named=bool(request.mind))
    answer = call(muse, request.arguments["tool"], _read_stdin() if arguments == "-" else arguments, tools=tools)
    if answer.is_error:
        raise MuseError(answer.text)
    return print_json(answer.structured) if request.json else print(answer.text)


def _print_tools(muse: Companion, request: CommandRequest, tool_set: str) -> None:
    tools = load_tool_set(tool_set).list_tools(muse.settings.server.areas)
    if request.json:
        return print_json([{"name": t.name, "description": t.description, "input_schema": t.schema} for t in tools])
    return print("\n".join(f"{tool.name:18}{tool.summary.partition('. ')[0].rstrip('.')}" for tool in tools))


def _read_stdin() -> str:
    data = sys.stdin.buffer.read(limits.CALL_BYTES + 1) if sys.stdin else b""
    payload.check_size(len(data))
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MuseError("The arguments are not UTF-8 text. Convert them, as with `iconv -t utf-8`.") from None
