"""MCP on HTTP at `/mcp`, with `/health` and `/runtime/trigger`."""

import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from mcp.server.transport_security import RequestBodyLimitMiddleware, TransportSecuritySettings
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ...core import Companion, limits
from ...core.background.jobs import JobRunner
from ...core.errors import MuseError
from ...core.settings import read_settings
from ...core.tools import payload
from ...core.tools.schema import to_object
from .middleware import MIND_KEY, AccessMiddleware, AllowedHosts, RateLimiter, error_response, is_loopback
from .protocol import create_mcp_server
from .tokens import TokenStore
from .worker import ToolWorker

HOST = "127.0.0.1"
PORT = 8765
_TICK_SECONDS = 30


def serve_http(muse: Companion, host: str, port: int, tools: str, report: Callable[[str], None]) -> None:
    """Serve until interrupted. `report` gets each line that the person who started it should see."""
    muse, tokens = muse.for_mind(muse.mind_name), TokenStore(muse.home)
    tokens.issue()
    with _open_listener(host, port) as listener:
        app = create_http_app(muse, host, tokens, tools)
        report(f"Serving MCP at http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/mcp")
        report("The bearer token is MUSE_TOKEN." if tokens.env_token else f"The bearer token is in {tokens.path()}.")
        if not is_loopback(host):
            report("Other machines can reach this address, and HTTP is not encrypted. Put TLS or a tunnel in front.")
        threading.Thread(target=_run_background_jobs, args=(muse.for_mind(muse.mind_name), report), daemon=True).start()
        config = uvicorn.Config(
            app, log_level="warning", ws="none", proxy_headers=False, server_header=False, timeout_graceful_shutdown=2
        )
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def create_http_app(muse: Companion, host: str, tokens: TokenStore, tools: str) -> ASGIApp:
    """The application for a server that listens on `host`."""
    worker = ToolWorker(muse, tools)

    async def health(_: Request) -> Response:
        return JSONResponse({"status": "ok"})

    async def trigger(request: Request) -> Response:
        try:
            body = (await request.body()).decode("utf-8-sig").strip()
            arguments = to_object(payload.parse(body or "{}"))
        except (MuseError, UnicodeDecodeError, ClientDisconnect):
            arguments = None
        if arguments is None:
            return error_response(400, 'The body must be a JSON object, like {"wake_kind": "duty"}, or empty.')
        answer = await worker.trigger(arguments, request.scope[MIND_KEY])
        return JSONResponse(answer.structured, 400 if answer.is_error else 200)

    def choose_mind(name: str | None) -> str:
        if name and name not in muse.mind_names:  # It may have been listed since the last call.
            return Companion(muse.store, muse.config_path, read_settings(muse.config_path)).for_mind(name).mind_name
        return name or muse.mind_name

    app = create_mcp_server(muse, worker).streamable_http_app(
        json_response=True,
        # No session to steal, to expire, or to lose in a restart: each request brings its token and its mind.
        stateless_http=True,
        max_request_body_size=limits.CALL_BYTES,
        # AccessMiddleware checks Host and Origin, for every path.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
        custom_starlette_routes=[Route("/health", health), Route("/runtime/trigger", trigger, methods=["POST"])],
    )
    settings = muse.settings.server
    limited = RequestBodyLimitMiddleware(app, limits.CALL_BYTES)
    return AccessMiddleware(
        limited, AllowedHosts(host, settings.hosts), tokens, RateLimiter(settings.calls_per_minute), choose_mind
    )


def _open_listener(host: str, port: int) -> socket.socket:
    if not host.strip():
        raise MuseError("The host is empty. Give an address, such as 127.0.0.1.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, ValueError, TypeError) as problem:
        cause = problem.__context__ or problem  # `create_server` wraps a failed bind to append the address
        reason = getattr(cause, "strerror", None) or cause
        raise MuseError(f"Cannot listen on {host}, port {port}: {reason}. Choose another --host or --port.") from None
    # Headers and body leave in two writes, and Nagle's algorithm would hold the second for 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _run_background_jobs(muse: Companion, report: Callable[[str], None]) -> None:
    jobs = JobRunner(muse)
    while True:
        # Waiting first leaves the start to the first calls.
        time.sleep(_TICK_SECONDS)
        with suppress(MuseError):
            muse.reload_settings()
        for problem in jobs.tick():
            report(problem)
