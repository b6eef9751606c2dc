"""The client for an OpenAI-compatible endpoint, and its failures in plain words."""

import os
from collections.abc import Callable, Generator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import urlsplit

from ..errors import MuseError, format_install_command
from ..text.strings import one_line

if TYPE_CHECKING:
    from socket import socket

    from openai import OpenAI

_CONNECT_SECONDS = 10
_SENT_HEADERS = {
    "accept",
    "accept-encoding",
    "authorization",
    "content-length",
    "content-type",
    "host",
    "transfer-encoding",
    "user-agent",
    "x-stainless-raw-response",  # the client reads it back
}


class Endpoint(NamedTuple):
    """One configured endpoint."""

    url: str
    setting: str
    """The key that holds `url`, such as `voice.transcribe_url`."""
    key_variable: str
    """The environment variable that holds its key."""
    extra: str
    """The extra that brings the client."""

    @property
    def host(self) -> str:
        """Its name in messages. The rest of the address may hold a secret."""
        return urlsplit(self.url).hostname or ""


class EndpointError(MuseError):
    """The endpoint failed. `status` is that of its answer, or None if there was none."""

    def __init__(self, problem: str, status: int | None = None) -> None:
        super().__init__(problem)
        self.status = status


@contextmanager
def open_client(
    endpoint: Endpoint, seconds: float, on_connect: "Callable[[socket], None] | None" = None
) -> Generator["OpenAI"]:
    """A client that waits `seconds` for an answer and never retries. Its errors leave the block as `EndpointError`.

    `on_connect` is given each new socket, so that another thread can hang up: closing the client does not.
    """
    try:
        import openai
    except ImportError:
        raise MuseError(f"{endpoint.setting} needs an extra: {format_install_command(endpoint.extra)}") from None
    key = os.environ.get(endpoint.key_variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise MuseError(f"{endpoint.key_variable} holds characters that no key has. Set it again.")
    try:
        with _build_client(endpoint, key, seconds, on_connect) as client:
            yield client
    except openai.APITimeoutError:
        raise EndpointError(f"{endpoint.host} did not answer in time. Check that it is running.") from None
    except openai.APIStatusError as error:
        raise EndpointError(
            _describe_refusal(endpoint, error.status_code, error.body, key), error.status_code
        ) from None
    except openai.APIError:
        raise EndpointError(f"{endpoint.host} cannot be reached. Check {endpoint.setting} and the network.") from None


def _build_client(
    endpoint: Endpoint, key: str, seconds: float, on_connect: "Callable[[socket], None] | None"
) -> "OpenAI":
    import ssl

    import httpx
    import openai

    from ..platform.network import find_proxy, load_certificates

    def trace(event: str, details: dict[str, Any]) -> None:
        if on_connect and event.endswith("connect_tcp.complete"):
            on_connect(details["return_value"].get_extra_info("socket"))

    def prepare(request: Any) -> None:
        # Left to itself, the client would send what the OPENAI_* variables hold to whichever host this is.
        for name in set(request.headers) - _SENT_HEADERS:
            del request.headers[name]
        request.extensions["trace"] = trace

    # Loading certificates costs more than a request to a local server does.
    trusted = load_certificates() if endpoint.url.startswith("https:") else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        # A redirect would take the user's words to a host that they did not name.
        http = openai.DefaultHttpxClient(
            proxy=find_proxy(httpx.URL(endpoint.url)),
            verify=trusted,
            trust_env=False,
            follow_redirects=False,
            event_hooks={"request": [prepare]},
        )
    except (ValueError, httpx.InvalidURL):
        raise MuseError(f"{endpoint.setting} or the proxy's address cannot be used. Correct it.") from None
    return openai.OpenAI(
        base_url=endpoint.url,
        api_key=key or "none",
        timeout=openai.Timeout(seconds, connect=_CONNECT_SECONDS),
        max_retries=0,
        default_headers={"Authorization": f"Bearer {key or 'none'}"},
        http_client=http,
    )


def _describe_refusal(endpoint: Endpoint, status: int, body: object, key: str) -> str:
    if status in (401, 403):
        return f"{endpoint.host} refused the key ({status}). Put a valid one in {endpoint.key_variable}."
    match body:
        case {"message": str(message)} | {"detail": str(message)}:
            reason = f": {one_line(message.replace(key, '…') if key else message, 160).rstrip('.')}"
        case _:
            reason = ""
    advice = "Try again later." if status == 429 or status >= 500 else f"Check {endpoint.setting} and the model's name."
    return f"{endpoint.host} answered {status}{reason}. {advice}"
