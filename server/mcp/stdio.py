"""MCP on standard input and output."""

import signal
from typing import Any

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from ...core import Companion
from .protocol import create_mcp_server
from .worker import ToolWorker

_LAST_ANSWER_SECONDS = 15


def serve_stdio(muse: Companion, tools: str) -> None:
    """Serve until standard input ends. The SDK sends any stray output to standard error meanwhile."""
    muse = muse.for_mind(muse.mind_name)
    # The SDK's read of standard input cannot be cancelled, and a change is safe against a kill at any moment.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    anyio.run(_serve, create_mcp_server(muse, ToolWorker(muse, tools)))


async def _serve(server: Server[Any]) -> None:
    """The SDK drops open calls when input ends, though their changes are made. So the end waits for their answers."""
    unanswered: set[object] = set()
    to_server, incoming = anyio.create_memory_object_stream[SessionMessage | Exception]()
    outgoing, from_server = anyio.create_memory_object_stream[SessionMessage]()

    async with stdio_server() as (reading, writing), anyio.create_task_group() as tasks:

        async def forward_requests() -> None:
            async with to_server:
                async for each in reading:
                    message = each.message if isinstance(each, SessionMessage) else None
                    if isinstance(message, types.JSONRPCRequest) and message.method != "subscriptions/listen":
                        unanswered.add(str(message.id))
                    elif isinstance(message, types.JSONRPCNotification) and message.method.endswith("/cancelled"):
                        unanswered.discard(str((message.params or {}).get("requestId")))
                    await to_server.send(each)
                with anyio.move_on_after(_LAST_ANSWER_SECONDS):
                    while unanswered:
                        await anyio.sleep(0.01)

        async def forward_responses() -> None:
            async with writing, from_server:
                async for each in from_server:
                    await writing.send(each)
                    if isinstance(each.message, types.JSONRPCResponse | types.JSONRPCError):
                        unanswered.discard(str(each.message.id))

        tasks.start_soon(forward_requests)
        tasks.start_soon(forward_responses)
        async with outgoing:
            await server.run(incoming, outgoing, server.create_initialization_options())
