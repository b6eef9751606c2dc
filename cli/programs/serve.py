"""`muse serve`: the tools on HTTP."""

import sys

from ...core import Companion, limits
from ...core.commands import Request
from ...core.text import printable
from ...server.http import HOST, PORT, serve_http


def run(muse: Companion, request: Request) -> None:
    """Serve until interrupted."""
    port = limits.number(request.arguments.get("port", PORT), "the port", 0, 65_535)
    serve_http(muse, request.arguments.get("host", HOST), port, _tell)


def _tell(line: str) -> None:
    print(printable(line), file=sys.stderr, flush=True)
