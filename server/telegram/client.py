"""Calls to Telegram's Bot API. The token is part of each address, so no error and no log line may quote one."""

import logging
import time
from collections.abc import Generator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

import httpx
import msgspec

from ...core import limits
from ...core.errors import MuseError
from ...core.platform.network import find_proxy, load_certificates
from ...core.settings import TelegramSection
from ...core.text.strings import one_line
from .errors import TelegramError, check_file_size

_TIMEOUT_SECONDS = 20
# A short 429 is waited out within the call, so that a run of messages keeps its order.
_SHORT_WAIT_SECONDS, _TRIES = 15, 4
_load_once = cache(load_certificates)

Uploads = Mapping[str, tuple[str, bytes, str]]
"""Files to send, by parameter: a name, the content and its media type."""


class _Parameters(msgspec.Struct):
    retry_after: float = 0


class _Response(msgspec.Struct):
    ok: bool
    result: Any = None
    error_code: int = 0
    description: str = ""
    parameters: _Parameters = msgspec.field(default_factory=_Parameters)


def _hides_address(record: logging.LogRecord) -> bool:
    return "/bot" not in record.getMessage()


class TelegramClient:
    """One bot. Threads may share it."""

    def __init__(self, settings: TelegramSection) -> None:
        self.settings = settings
        self._base = settings.api_url.rstrip("/")
        self._blocked_until = 0.0
        logging.getLogger("httpx").addFilter(_hides_address)
        try:
            proxy = find_proxy(httpx.URL(self._base))
            through = proxy and httpx.Proxy(proxy, ssl_context=_load_once() if "https:" in proxy else None)
            self._http = httpx.Client(verify=_load_once(), proxy=through, trust_env=False)
        except (ValueError, httpx.InvalidURL):
            raise MuseError("Telegram's address or the proxy's cannot be used. Check telegram.api_url.") from None

    def close(self) -> None:
        """Close its connections."""
        self._http.close()

    def call(self, method: str, uploads: Uploads | None = None, **parameters: Any) -> Any:
        """The result of one method, such as `sendMessage`. Parameters that are None are left out."""
        given = {name: value for name, value in parameters.items() if value is not None}
        tries = 0
        while True:
            if (wait := self._blocked_until - time.monotonic()) > _SHORT_WAIT_SECONDS:
                raise TelegramError(429, retry_after=wait)
            time.sleep(max(wait, 0))
            try:
                return self._request(method, given, uploads)
            except TelegramError as error:
                if error.code == 429:
                    self._blocked_until = time.monotonic() + (error.retry_after or 1)
                if error.code != 429 or (tries := tries + 1) == _TRIES:
                    raise

    def download(self, file_id: str) -> bytes:
        """The content of a file that was sent to the bot."""
        path = self.call("getFile", file_id=file_id).get("file_path", "")
        address, content = f"{self._base}/file/bot{self.settings.token}/{path}", bytearray()
        with _network_errors(), self._http.stream("GET", address, timeout=_TIMEOUT_SECONDS) as response:
            if response.status_code != 200:
                is_gone = response.status_code in (400, 403, 404, 410)
                raise TelegramError(400 if is_gone else 500, "the file could not be fetched")
            for block in response.iter_bytes():
                content += block
                if len(content) > limits.TELEGRAM_FILE_BYTES:
                    break
        check_file_size(len(content))
        return bytes(content)

    def _request(self, method: str, parameters: dict[str, Any], uploads: Uploads | None) -> Any:
        address = f"{self._base}/bot{self.settings.token}/{method}"
        timeout = _TIMEOUT_SECONDS + parameters.get("timeout", 0)
        with _network_errors():
            if uploads:
                form = {k: v if isinstance(v, str) else msgspec.json.encode(v).decode() for k, v in parameters.items()}
                response = self._http.post(address, data=form, files=uploads, timeout=timeout)
            else:
                response = self._http.post(address, json=parameters, timeout=timeout)
        try:
            answer = msgspec.json.decode(response.content, type=_Response)
        except (msgspec.DecodeError, UnicodeDecodeError):
            # A gateway's or a hotel network's page.
            raise TelegramError(0, f"status {response.status_code}, and not Telegram's answer") from None
        if not answer.ok:
            reason = one_line(answer.description.replace(self.settings.token, "…"))
            raise TelegramError(answer.error_code or response.status_code, reason, answer.parameters.retry_after)
        return answer.result


@contextmanager
def _network_errors() -> Generator[None]:
    try:
        yield
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise TelegramError(0, type(error).__name__) from None
