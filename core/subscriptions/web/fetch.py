"""Fetching over http and https, within the limits on size, time and redirects."""

import asyncio
import queue
import ssl
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

import httpx

from ... import limits
from ...errors import MuseError
from ...feed.urls import is_web_url, site_name
from ...platform.network import find_proxy
from ...text.strings import one_line
from .connections import ClientPool
from .decoding import decode_document
from .waiting import read_freshness, read_retry_after

_MAX_CONCURRENT = 64
_PERMANENT = (301, 308)


class FetchError(MuseError):
    """An address gave no usable answer. The server may ask for a wait, or say that the address is gone for good."""

    def __init__(self, message: str, *, retry_after: timedelta = timedelta(0), gone: bool = False) -> None:
        super().__init__(message)
        self.retry_after = retry_after
        self.gone = gone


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
    fresh_for: timedelta = timedelta(0)
    """How long the server says that it stays current."""
    moved_to: str = ""
    """The address to use from now on, after a permanent redirect."""

    def decode(self) -> str:
        """The body as text."""
        return decode_document(self.body, self.charset)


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
    clients = ClientPool()
    slots = asyncio.Semaphore(_MAX_CONCURRENT)

    async def attempt(index: int, request: FetchRequest) -> None:
        async with slots:
            report((index, await _fetch_one(clients, request)))

    await asyncio.gather(*(attempt(index, request) for index, request in enumerate(requests)))
    await clients.close()


async def _fetch_one(clients: ClientPool, request: FetchRequest) -> FetchResponse | FetchError:
    if not is_web_url(request.url):
        return FetchError("Muse fetches only http and https addresses.")
    site = site_name(request.url)
    try:
        # One deadline for everything: a limit on each read would let a server drip for ever.
        async with asyncio.timeout(limits.FETCH_SECONDS):
            return await _follow_redirects(clients, request)
    except FetchError as error:
        return FetchError(f"{site} {error}", retry_after=error.retry_after, gone=error.gone)
    except MuseError as error:
        return FetchError(str(error))
    except TimeoutError:
        return FetchError(f"{site} timed out: it took longer than the limit of {limits.FETCH_SECONDS} s. Try later.")
    except (httpx.ConnectError, httpx.ProxyError, ssl.SSLError) as error:
        return FetchError(f"{site} {_explain_no_connection(request.url, error)}")
    except Exception as error:  # Whatever one server provokes is that feed's error, and no other's.
        return FetchError(f"{site} sent a broken answer ({_reason(error)}). Try later.")


def _explain_no_connection(url: str, error: Exception) -> str:
    if "certificate" in str(error).lower():
        return f"has a certificate that this system does not trust ({_reason(error)}). Check the address."
    if proxy := find_proxy(httpx.URL(url)):
        return f"could not be reached through the proxy {site_name(proxy)} ({_reason(error)}). Check the proxy."
    return f"could not be reached ({_reason(error)}). Check the address and the connection."


async def _follow_redirects(clients: ClientPool, request: FetchRequest) -> FetchResponse:
    known = {"If-None-Match": request.etag, "If-Modified-Since": request.modified}
    headers = {name: value for name, value in known.items() if value and value.isascii()}
    url, moved_to, is_permanent = httpx.URL(request.url), "", True
    # Followed here, since httpx would read each redirect's body, however long.
    for _ in range(limits.FETCH_REDIRECTS + 1):
        async with clients.get(url).stream("GET", url, headers=headers) as response:
            if not response.has_redirect_location:
                return replace(await _read_response(response, conditional=bool(headers)), moved_to=moved_to)
            before, url = url, url.join(response.headers["Location"])
        if not is_web_url(str(url)):
            raise FetchError("redirects to an address that is not http or https, which Muse does not follow.")
        is_downgrade = (before.scheme, url.scheme) == ("https", "http")
        if url.netloc == before.netloc and before.userinfo and not (url.userinfo or is_downgrade):
            url = url.copy_with(userinfo=before.userinfo)
        is_permanent = is_permanent and response.status_code in _PERMANENT and not is_downgrade
        if is_permanent and len(str(url)) <= limits.TITLE_CHARS:
            moved_to = str(url)
    raise FetchError(f"redirects more often than the limit of {limits.FETCH_REDIRECTS}. Give the final address.")


async def _read_response(response: httpx.Response, *, conditional: bool) -> FetchResponse:
    if response.status_code == 304 and conditional:
        return FetchResponse(str(response.url), unchanged=True, fresh_for=read_freshness(response.headers))
    if response.status_code == 410:
        raise FetchError("answered 410 Gone: it was taken down for good.", gone=True)
    if not response.is_success:
        status = f"{response.status_code} {httpx.codes.get_reason_phrase(response.status_code)}".strip()
        later = response.is_server_error or response.status_code == 429
        raise FetchError(
            f"answered {status}. {'Try later' if later else 'Check the address'}.",
            retry_after=read_retry_after(response.headers),
        )
    return FetchResponse(
        str(response.url),
        await _read_body(response),
        media_type=response.headers.get("Content-Type", "").partition(";")[0].strip().lower(),
        charset=response.charset_encoding or "",
        etag=response.headers.get("ETag", "")[:500],
        modified=response.headers.get("Last-Modified", "")[:100],
        fresh_for=read_freshness(response.headers),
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
