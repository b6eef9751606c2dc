"""MCP resources and prompts. Each is a reading tool's answer, so the open areas and the mind bind it too."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote

from mcp import MCPError, types
from mcp.server import ServerRequestContext

from ...core.tools.response import ToolResponse
from .middleware import MIND_KEY
from .worker import ToolWorker

Context = ServerRequestContext[Any]

_TODAY = types.Resource(
    uri="muse://today",
    name="today",
    description="What needs the user today, and the week's agenda",
    mime_type="text/plain",
)
_PEOPLE = "muse://people/"
_BRIEF = types.ResourceTemplate(
    uri_template=_PEOPLE + "{name}", name="brief", description="What is known about one person", mime_type="text/plain"
)


class _PromptSpec(NamedTuple):
    prompt: types.Prompt
    area: str
    request: str


_WEEKLY = _PromptSpec(
    types.Prompt(name="weekly_review", title="Weekly review", description="Look back on the week, and plan the next"),
    "plans",
    "Take me through my weekly review, in my language. Say what I finished. Then go through what has stalled, a few "
    "at a time, and ask whether to keep, move or drop each. End with next week. Change only what I agree to.",
)
_MEETING = _PromptSpec(
    types.Prompt(
        name="before_i_meet",
        title="Before I meet…",
        description="What to remember before talking to someone",
        arguments=[types.PromptArgument(name="name", description="Whom you will meet", required=True)],
    ),
    "people",
    "I am about to meet the person below. In my language and in a few lines: what matters in their life now, what to "
    "ask after, and anything open between us. Say only what the data says.",
)


def mind_of(context: Context) -> str | None:
    """The mind that a request is for. Over HTTP AccessMiddleware has chosen it, and a request that skipped it fails."""
    return context.request.scope[MIND_KEY] if context.request is not None else None


class ContextHandlers:
    """Answers the requests for resources, prompts and completions. None of them takes a due reminder."""

    def __init__(self, worker: ToolWorker) -> None:
        self._worker = worker

    async def list_resources(self, _: Context, __: object) -> types.ListResourcesResult:
        """Today, while it has an open area to tell of."""
        is_open = {"plans", "people"}.intersection(await self._worker.areas())
        return types.ListResourcesResult(resources=[_TODAY] if is_open else [])

    async def list_templates(self, _: Context, __: object) -> types.ListResourceTemplatesResult:
        """A person's brief."""
        is_open = "people" in await self._worker.areas()
        return types.ListResourceTemplatesResult(resource_templates=[_BRIEF] if is_open else [])

    async def read_resource(
        self, context: Context, params: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        """The text of one resource."""
        uri = str(params.uri)
        if uri == _TODAY.uri:
            answer = await self._read(context, "muse_today", {})
        elif uri.startswith(_PEOPLE):
            answer = await self._read(context, "wechat_brief", {"contact": unquote(uri.removeprefix(_PEOPLE))})
        else:
            raise MCPError(
                types.INVALID_PARAMS, f"There is no such resource. Use {_TODAY.uri} or {_BRIEF.uri_template}."
            )
        return types.ReadResourceResult(
            contents=[types.TextResourceContents(uri=uri, text=answer.text, mime_type="text/plain")]
        )

    async def list_prompts(self, _: Context, __: object) -> types.ListPromptsResult:
        """The prompts of the open areas."""
        areas = await self._worker.areas()
        return types.ListPromptsResult(prompts=[each.prompt for each in (_WEEKLY, _MEETING) if each.area in areas])

    async def get_prompt(self, context: Context, params: types.GetPromptRequestParams) -> types.GetPromptResult:
        """A request in the user's voice, followed by the records that it is about."""
        if params.name == _WEEKLY.prompt.name:
            spec, answer = _WEEKLY, await self._read(context, "muse_list", {"what": "week", "limit": 50})
        elif params.name != _MEETING.prompt.name:
            raise MCPError(types.INVALID_PARAMS, f"The prompts are {_WEEKLY.prompt.name} and {_MEETING.prompt.name}.")
        elif name := (params.arguments or {}).get("name", "").strip():
            spec, answer = _MEETING, await self._read(context, "wechat_brief", {"contact": name})
        else:
            raise MCPError(types.INVALID_PARAMS, "Give `name`: whom you will meet.")
        message = types.PromptMessage(role="user", content=types.TextContent(text=f"{spec.request}\n\n{answer.text}"))
        return types.GetPromptResult(description=spec.prompt.description, messages=[message])

    async def complete(self, _: Context, params: types.CompleteRequestParams) -> types.CompleteResult:
        """People's names, for the brief and for the prompt that takes one."""
        names = await self._worker.complete_name(params.argument.value) if params.argument.name == "name" else []
        return types.CompleteResult(completion=types.Completion(values=names))

    async def _read(self, context: Context, tool: str, arguments: Mapping[str, object]) -> ToolResponse:
        answer = await self._worker.read(tool, arguments, mind_of(context))
        if answer.is_error:
            raise MCPError(types.INVALID_PARAMS, answer.text)
        return answer
