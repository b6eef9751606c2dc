"""MCP on standard input and output."""

import asyncio
import signal

from mcp.server.stdio import stdio_server

from ..core import Companion
from .protocol import mcp_server
from .worker import Worker


def serve_stdio(muse: Companion) -> None:
    """Serve until standard input ends. The SDK sends any stray output to standard error meanwhile."""
    muse = muse.for_mind(muse.mind_name)
    server = mcp_server(muse, Worker(muse))

    async def serve() -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    # The SDK's read of standard input cannot be cancelled, and a change is safe against a kill at any moment.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    asyncio.run(serve())
