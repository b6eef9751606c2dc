"""The tools as an MCP server, for either transport."""

from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext

from ...core import Companion
from ...core.errors import MuseError
from ...core.tools.declaration import Tool
from .context import ContextHandlers, mind_of
from .middleware import RUN_KEY
from .worker import ToolWorker


def create_mcp_server(muse: Companion, worker: ToolWorker) -> Server[Any]:
    """A server whose calls `worker` makes."""

    async def list_tools(_: ServerRequestContext[Any], __: object) -> types.ListToolsResult:
        try:
            return types.ListToolsResult(tools=[_to_mcp_tool(tool) for tool in await worker.tools()])
        except MuseError as error:
            raise MCPError(types.INTERNAL_ERROR, str(error)) from None

    async def call_tool(context: ServerRequestContext[Any], call: types.CallToolRequestParams) -> types.CallToolResult:
        run = context.request.scope[RUN_KEY] if context.request is not None else None
        answer = await worker.call(call.name, call.arguments, mind_of(context), run)
        return types.CallToolResult(
            content=[types.TextContent(text=answer.text)],
            structured_content=answer.structured,
            is_error=answer.is_error,
        )

    handlers = ContextHandlers(worker)
    return Server(
        "muse",
        version=version("muse-companion"),
        instructions=worker.tool_set.build_instructions(muse.settings.server.areas),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=handlers.list_resources,
        on_list_resource_templates=handlers.list_templates,
        on_read_resource=handlers.read_resource,
        on_list_prompts=handlers.list_prompts,
        on_get_prompt=handlers.get_prompt,
        on_completion=handlers.complete,
        # No argument travels in a header, so the SDK need not list every tool at each call to find out.
        get_tool_input_schema=lambda _: None,
    )


def _to_mcp_tool(tool: Tool) -> types.Tool:
    hints = types.ToolAnnotations(
        read_only_hint=tool.read_only, destructive_hint=tool.destructive, open_world_hint=False
    )
    return types.Tool(name=tool.name, description=tool.description, input_schema=tool.schema, annotations=hints)
