"""`muse serve`: the tools on HTTP."""

import sys

from ...core import Companion, limits
from ...core.commands import CommandRequest
from ...core.text.strings import strip_controls
from ...core.tools.tool_sets import DEFAULT_TOOL_SET
from ...server.mcp.http import HOST, PORT, serve_http


def run(muse: Companion, request: CommandRequest) -> None:
    """Serve until interrupted."""
    port = limits.check_number(request.arguments.get("port", PORT), "the port", 0, 65_535)
    tools = request.arguments.get("tools", DEFAULT_TOOL_SET)
    serve_http(muse, request.arguments.get("host", HOST), port, tools, _print_status)


def _print_status(line: str) -> None:
    print(strip_controls(line), file=sys.stderr, flush=True)
