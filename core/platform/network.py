"""The system's proxies and certificates, for every HTTP client."""

import os
import ssl
import sys
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.request import getproxies, proxy_bypass

import httpx

from ..errors import MuseError

# A proxy cannot reach this machine's own servers.
_LOOPBACK = ("127.0.0.0/8", "::1")


def load_certificates() -> ssl.SSLContext:
    """A context that trusts the system's own store, and certifi's or `SSL_CERT_FILE` besides."""
    import certifi
    import truststore

    if sys.platform in ("darwin", "win32"):
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    else:
        # Here truststore would read the same files again for each connection, at 30 ms a time.
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.load_default_certs()
    try:
        context.load_verify_locations(os.environ.get("SSL_CERT_FILE") or certifi.where())
    except OSError:
        raise MuseError("`SSL_CERT_FILE` names no file of certificates. Correct it, or unset it.") from None
    return context


def find_proxy(url: httpx.URL) -> str | None:
    """The address of the proxy for `url`, from the environment or the system's settings; None to go directly."""
    proxies = getproxies()
    proxy = (proxies.get(url.scheme) or proxies.get("all") or "").strip()
    exceptions = proxies.get("no", "").replace(",", " ").split()
    if not proxy or any(_is_covered(url, each) for each in (*exceptions, "localhost", *_LOOPBACK)):
        return None
    if proxy_bypass(url.netloc.decode()):
        return None
    scheme, _, address = proxy.rpartition("://")
    # GNOME writes `socks://`.
    return f"{ {'': 'http', 'socks': 'socks5'}.get(scheme.lower(), scheme.lower()) }://{address}"


def _is_covered(url: httpx.URL, exception: str) -> bool:
    """Whether one entry of `no_proxy` names `url`: as `*`, a domain, an address or a network."""
    with suppress(ValueError):
        return ip_address(url.host) in ip_network(exception.replace("[", "").replace("]", ""), strict=False)
    domain = exception.lower().rpartition("://")[2].lstrip("*.")
    return exception == "*" or f".{url.host}".endswith(f".{domain}")
