"""Fetching over http and https, within the limits on size, time and redirects."""

import asyncio
import queue
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import httpx

from ... import limits
from ...errors import MuseError
from ...feed.urls import is_web_url, site_name
from ...text.strings import one_line

_MAX_CONCURRENT = 64
_HEADERS = {
    "User-Agent": "Muse (a personal feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, text/html;q=0.9, */*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}


class FetchError(MuseError):
    """An address gave no usable answer."""


@dataclass(frozen=True)
class FetchRequest:
    """An address, with what the last answer said about its version."""

    url: str
    etag: str = ""
    modified: str = ""


@dataclass(frozen=True)
class FetchResponse:
    """An answer. `url` is where the redirects ended; `unchanged` means that the version asked about is current."""

    url: str
    body: bytes = b""
    media_type: str = ""
    charset: str = ""
    etag: str = ""
    modified: str = ""
    unchanged: bool = False

    def decode(self) -> str:
        """The body as text, read by Beautiful Soup from its bytes, the server's charset and its own declaration."""
        from bs4 import UnicodeDammit

        # UTF-8 goes first, since other encodings almost never pass for it. Latin-1 accepts any bytes and is many
        # servers' default, so a claim of it says nothing; Western text is read as its superset, Windows-1252.
        decoded = UnicodeDammit(
            self.body, user_encodings=["utf-8", self.charset], exclude_encodings=["iso-8859-1"], is_html=True
        )
        return decoded.unicode_markup or ""


FetchResult = tuple[int, FetchResponse | FetchError]


def fetch(url: str) -> FetchResponse:
    """The page at `url`."""
    ((_, page),) = next(fetch_all([FetchRequest(url)]))
    if isinstance(page, FetchError):
        raise page
    return page


def fetch_all(requests: Sequence[FetchRequest], batch_seconds: float = 2.0) -> Iterator[list[FetchResult]]:
    """Fetch side by side, and yield the outcomes in batches, each with the index of its request.

    A batch waits at most `batch_seconds` seconds for stragglers, so that a slow address holds up no other.
    """
    done: queue.SimpleQueue[FetchResult] = queue.SimpleQueue()
    # A thread of its own: the caller may be inside an event loop, and must be free to quit meanwhile.
    threading.Thread(target=lambda: asyncio.run(_fetch_all(requests, done.put)), name="fetch", daemon=True).start()
    waiting = len(requests)
    while waiting:
        batch = [done.get()]
        until = time.monotonic() + batch_seconds
        while len(batch) < waiting:
            try:
                batch.append(done.get(timeout=max(0, until - time.monotonic())))
            except queue.Empty:
                break
        waiting -= len(batch)
        yield batch


async def _fetch_all(requests: Sequence[FetchRequest], report: Callable[[FetchResult], None]) -> None:
    try:
        client = httpx.AsyncClient(
            headers=_HEADERS,
            timeout=None,
            limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
            # A proxy cannot reach this machine's own servers.
            mounts=dict.fromkeys(("all://localhost", "all://127.0.0.1", "all://[::1]")),
        )
    except Exception as error:
        for index in range(len(requests)):
            report((index, FetchError(f"The proxy or certificate settings cannot be used: {_reason(error)}")))
        return
    slots = asyncio.Semaphore(_MAX_CONCURRENT)

    async def attempt(index: int, request: FetchRequest) -> None:
        async with slots:
            report((index, await _fetch_one(client, request)))

    async with client:
        await asyncio.gather(*(attempt(index, request) for index, request in enumerate(requests)))


async def _fetch_one(client: httpx.AsyncClient, request: FetchRequest) -> FetchResponse | FetchError:
    if not is_web_url(request.url):
        return FetchError("Muse fetches only http and https addresses.")
    site = site_name(request.url)
    try:
        # One deadline for everything: a limit on each read would let a server drip for ever.
        async with asyncio.timeout(limits.FETCH_SECONDS):
            return await _follow_redirects(client, request)
    except FetchError as error:
        return FetchError(f"{site} {error}")
    except TimeoutError:
        return FetchError(f"{site} timed out: it took longer than the limit of {limits.FETCH_SECONDS} s. Try later.")
    except httpx.ConnectError as error:
        return FetchError(f"{site} could not be reached ({_reason(error)}). Check the address and the connection.")
    except Exception as error:  # Whatever one server provokes is that feed's error, and no other's.
        return FetchError(f"{site} sent a broken answer ({_reason(error)}). Try later.")


async def _follow_redirects(client: httpx.AsyncClient, request: FetchRequest) -> FetchResponse:
    known = {"If-None-Match": request.etag, "If-Modified-Since": request.modified}
    headers = {name: value for name, value in known.items() if value and value.isascii()}
    url = httpx.URL(request.url)
    # Followed here, since httpx would read each redirect's body, however long.
    for _ in range(limits.FETCH_REDIRECTS + 1):
        async with client.stream("GET", url, headers=headers) as response:
            if not response.has_redirect_location:
                return await _read_response(response, conditional=bool(headers))
            url = url.join(response.headers["Location"])
        if not is_web_url(str(url)):
            raise FetchError("redirects to an address that is not http or https, which Muse does not follow.")
    raise FetchError(f"redirects more often than the limit of {limits.FETCH_REDIRECTS}. Give the final address.")


async def _read_response(response: httpx.Response, *, conditional: bool) -> FetchResponse:
    if response.status_code == 304 and conditional:
        return FetchResponse(str(response.url), unchanged=True)
    if not response.is_success:
        status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}".strip()
        later = response.is_server_error or response.status_code == 429
        raise FetchError(f"answered {status}. {'Try later' if later else 'Check the address'}.")
    return FetchResponse(
        str(response.url),
        await _read_body(response),
        media_type=response.headers.get("Content-Type", "").partition(";")[0].strip().lower(),
        charset=response.charset_encoding or "",
        etag=response.headers.get("ETag", "")[:500],
        modified=response.headers.get("Last-Modified", "")[:100],
    )


async def _read_body(response: httpx.Response) -> bytes:
    body = bytearray()
    length = response.headers.get("Content-Length", "")
    _check_size(int(length) if length.isdecimal() else 0)
    async for chunk in response.aiter_raw():
        body += chunk
        _check_size(len(body))
    # Unpacked here, since httpx sets no bound on what one chunk may grow to.
    packed = response.headers.get("Content-Encoding", "").lower()
    return (
        _decompress(bytes(body))
        if "gzip" in packed or "deflate" in packed or body.startswith(b"\x1f\x8b")
        else bytes(body)
    )


def _decompress(packed: bytes) -> bytes:
    # With a gzip or zlib header, then without: servers mean either by "deflate".
    for window in (zlib.MAX_WBITS | 32, -zlib.MAX_WBITS):
        stream = zlib.decompressobj(window)
        try:
            body = stream.decompress(packed, limits.FETCH_BYTES + 1)
        except zlib.error:
            continue
        _check_size(len(body))
        if stream.eof:
            return body
    raise FetchError("sent damaged compressed data. Try later.")


def _check_size(size: int) -> None:
    if size > limits.FETCH_BYTES:
        raise FetchError(f"sent more than the limit of {limits.FETCH_BYTES // 10**6} MB, which is too large to read.")


def _reason(error: Exception) -> str:
    return one_line(str(error), 120).rstrip(".") or type(error).__name__
