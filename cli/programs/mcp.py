"""`muse mcp`: the tools on standard input and output."""

from ...core import Companion
from ...core.commands import CommandRequest
from ...server.mcp.stdio import serve_stdio


def run(muse: Companion, request: CommandRequest) -> None:
    """Serve until the client closes standard input."""
    serve_stdio(muse)
