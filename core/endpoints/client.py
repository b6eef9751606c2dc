"""The client for an OpenAI-compatible endpoint, and its failures in plain words."""

import os
from collections.abc import Generator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import urlsplit

from ..errors import MuseError, format_install_command
from ..text.strings import one_line

if TYPE_CHECKING:
    from openai import OpenAI

_CONNECT_SECONDS = 10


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
def open_client(endpoint: Endpoint, seconds: float) -> Generator["OpenAI"]:
    """A client that waits `seconds` for an answer and never retries. Its errors leave the block as `EndpointError`."""
    try:
        import openai
    except ImportError:
        raise MuseError(f"{endpoint.setting} needs an extra: {format_install_command(endpoint.extra)}") from None
    key = os.environ.get(endpoint.key_variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise MuseError(f"{endpoint.key_variable} holds characters that no key has. Set it again.")
    try:
        with _build_client(endpoint, key, seconds) as client:
            yield client
    except openai.APITimeoutError:
        raise EndpointError(f"{endpoint.host} did not answer in time. Check that it is running.") from None
    except openai.APIStatusError as error:
        raise EndpointError(
            _describe_refusal(endpoint, error.status_code, error.body, key), error.status_code
        ) from None
    except openai.APIError:
        raise EndpointError(f"{endpoint.host} cannot be reached. Check {endpoint.setting} and the network.") from None


def _build_client(endpoint: Endpoint, key: str, seconds: float) -> "OpenAI":
    import httpx
    import openai

    from ..subscriptions.web.connections import find_proxy, load_certificates

    try:
        # A redirect would take the user's words to a host that they did not name.
        http = openai.DefaultHttpxClient(
            proxy=find_proxy(httpx.URL(endpoint.url)),
            verify=load_certificates(),
            trust_env=False,
            follow_redirects=False,
        )
    except (ValueError, httpx.InvalidURL):
        raise MuseError(f"{endpoint.setting} or the proxy's address cannot be used. Correct it.") from None
    # Left to itself, the client would send OPENAI_API_KEY and the account's ids to whichever host this is.
    client = openai.OpenAI(
        base_url=endpoint.url,
        api_key=key or "none",
        timeout=openai.Timeout(seconds, connect=_CONNECT_SECONDS),
        max_retries=0,
        http_client=http,
    )
    client.organization = client.project = client.admin_api_key = None
    return client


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
