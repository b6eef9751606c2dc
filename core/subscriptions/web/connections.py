"""HTTP clients that use the system's proxies and certificates."""

import ssl
from functools import cached_property

import httpx

from ...errors import MuseError
from ...platform.network import find_proxy, load_certificates

_HEADERS = {
    "User-Agent": "Muse (a personal feed reader)",
    "Accept": "application/atom+xml, application/rss+xml, application/feed+json, text/html;q=0.9, */*;q=0.8",
    "Accept-Encoding": "gzip, deflate",
}


class ClientPool:
    """One client for each proxy, and one for none. httpx's own reading of the variables fails on common values."""

    def __init__(self) -> None:
        self._clients: dict[str | None, httpx.AsyncClient] = {}

    def get(self, url: httpx.URL) -> httpx.AsyncClient:
        """The client that reaches `url`."""
        proxy = find_proxy(url)
        if proxy not in self._clients:
            try:
                self._clients[proxy] = httpx.AsyncClient(
                    headers=_HEADERS,
                    timeout=None,
                    limits=httpx.Limits(max_connections=None, max_keepalive_connections=0),
                    verify=self._certificates,
                    proxy=proxy and httpx.Proxy(proxy, ssl_context=self._certificates if "https:" in proxy else None),
                    trust_env=False,
                )
            except (ValueError, httpx.InvalidURL):
                # The address is not repeated, since it may hold a password.
                raise MuseError(
                    "The proxy's address cannot be used. Set `https_proxy`, `http_proxy` or `all_proxy` to one like "
                    "http://HOST:PORT or socks5://HOST:PORT."
                ) from None
        return self._clients[proxy]

    async def close(self) -> None:
        """Close every client."""
        for client in self._clients.values():
            await client.aclose()

    @cached_property
    def _certificates(self) -> ssl.SSLContext:
        return load_certificates()
