"""What an HTTP request must pass before it reaches a tool: Host, Origin, token, rate and mind."""

import ipaddress
import math
import socket
import time
from collections import defaultdict, deque
from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...core.errors import MuseError
from ...core.store.records import DEFAULT_MIND
from .tokens import Bearer, TokenStore

MIND_HEADER = "X-Brain-Tenant"
MIND_KEY = "muse.mind"
RUN_HEADER = "X-Muse-Run"
RUN_KEY = "muse.run"
"""The id of the run that a request is a call of. Empty means whichever its mind has under way, and None no run."""
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def is_loopback(host: str) -> bool:
    """Whether only this machine can reach `host`."""
    address = _parse_ip_address(host)
    return address.is_loopback if address else host.lower() == "localhost"


class AllowedHosts:
    """The Host and Origin names that the server accepts. This stops DNS rebinding."""

    def __init__(self, bound: str, named: Collection[str]) -> None:
        self._names = {*_LOOPBACK, bound.lower(), *(_parse_host(f"//{name}") for name in named)} - {""}
        self._is_open = not is_loopback(bound)

    def allows_host(self, host: str) -> bool:
        """Whether `host`, a Host header, names this server."""
        name = _parse_host(f"//{host}")
        # An IP address cannot be rebound, and on a network it is how the machine is reached.
        return name in self._names or (
            self._is_open and (bool(_parse_ip_address(name)) or name == socket.gethostname().lower())
        )

    def allows_origin(self, origin: str) -> bool:
        """Whether a page from `origin` may call."""
        return origin.lower().startswith(("http://", "https://")) and _parse_host(origin) in self._names


class RateLimiter:
    """At most so many requests in any minute, for each token, so that one busy agent starves no other."""

    def __init__(self, per_minute: int, now: Callable[[], float] = time.monotonic) -> None:
        self.per_minute = per_minute
        self._now = now
        self._recent: defaultdict[Bearer, deque[float]] = defaultdict(deque)

    def acquire(self, bearer: Bearer) -> int:
        """Count a request and return 0, or return the seconds until there is room for it."""
        now, recent = self._now(), self._recent[bearer]
        while recent and now - recent[0] >= 60:
            recent.popleft()
        if len(recent) >= self.per_minute:
            return math.ceil(60 - (now - recent[0]))
        recent.append(now)
        return 0


class AccessMiddleware:
    """Refuses a request, or passes it on with its mind under `MIND_KEY` and its run under `RUN_KEY`.

    `choose_mind` turns a name, or None for the server's own, into a listed mind, or raises.
    """

    def __init__(
        self,
        app: ASGIApp,
        hosts: AllowedHosts,
        tokens: TokenStore,
        rate: RateLimiter,
        choose_mind: Callable[[str | None], str],
    ) -> None:
        self._app = app
        self._hosts = hosts
        self._tokens = tokens
        self._rate = rate
        self._choose_mind = choose_mind

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._check_request(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _check_request(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        if not all(map(self._hosts.allows_host, headers.getlist("host") or [""])):
            return error_response(421, "This server does not answer to that Host. List the name under [server] hosts.")
        if not all(map(self._hosts.allows_origin, headers.getlist("origin"))):
            return error_response(403, "Pages from that Origin may not call. List its name under [server] hosts.")
        if scope["path"] == "/health":
            return None
        scheme, _, token = headers.get("authorization", "").partition(" ")
        bearer = self._tokens.authenticate(token.strip().encode("latin-1")) if scheme.lower() == "bearer" else None
        if not bearer:
            message = "Send the header `Authorization: Bearer TOKEN`. `muse token` prints the token."
            return error_response(401, message, {"WWW-Authenticate": 'Bearer realm="muse"'})
        if seconds := self._rate.acquire(bearer):
            message = f"The limit is {self._rate.per_minute} calls a minute. Try again in {seconds} s."
            return error_response(429, message, {"Retry-After": str(seconds)})
        # The default mind also talks with the user during a run, so there a token alone does not tell.
        is_agents_token = bearer.mind not in (None, DEFAULT_MIND)
        scope[RUN_KEY] = headers.get(RUN_HEADER, "").strip() or ("" if is_agents_token else None)
        return self._assign_mind(scope, bearer, headers.get(MIND_HEADER, "").encode("latin-1").decode(errors="replace"))

    def _assign_mind(self, scope: Scope, bearer: Bearer, asked: str) -> Response | None:
        # Before the name is looked up, so that one mind's token learns nothing of other minds.
        if bearer.mind and asked and asked.casefold() != bearer.mind.casefold():
            return error_response(403, f"This token opens only the mind “{bearer.mind}”. Leave out {MIND_HEADER}.")
        try:
            scope[MIND_KEY] = self._choose_mind(bearer.mind or asked or None)
        except MuseError as refused:
            return error_response(403, "The mind of this token is no longer listed." if bearer.mind else str(refused))
        return None


def error_response(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    """A refusal as JSON."""
    return JSONResponse({"error": message}, status, headers)


def _parse_host(url: str) -> str:
    try:
        parts = urlsplit(url)
        return "" if parts.username is not None else parts.hostname or ""
    except ValueError:
        return ""


def _parse_ip_address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
