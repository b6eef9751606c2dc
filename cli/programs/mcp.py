"""`muse mcp`: the tools on standard input and output."""

from ...core import Companion
from ...core.commands import CommandRequest
from ...core.tools.tool_sets import DEFAULT_TOOL_SET
from ...core.tools.unattended import adopt_run
from ...server.mcp.stdio import serve_stdio


def run(muse: Companion, request: CommandRequest) -> None:
    """Serve until the client closes standard input."""
    adopt_run(muse, request.arguments.get("run", ""), is_mind_named=bool(request.mind))
    serve_stdio(muse, request.arguments.get("tools", DEFAULT_TOOL_SET))
