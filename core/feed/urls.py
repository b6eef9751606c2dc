"""Web addresses: which ones Muse fetches or opens, and when two are the same."""

import re
from urllib.parse import urljoin, urlsplit

from .. import limits
from ..errors import MuseError
from ..text.strings import one_line, strip_controls

_BARE_HOST = re.compile(r"(?:localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?(?:[/?#]|$)")
_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|mc_cid|mc_eid|spm)=", re.IGNORECASE)


def is_web_url(url: str) -> bool:
    """Whether `url` is an http or https address, the only kind that Muse fetches or opens."""
    try:
        parts = urlsplit(url)
        well_formed = bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
    return well_formed and parts.scheme in ("http", "https") and strip_controls(url) == url and "\n" not in url


def parse_web_url(typed: str) -> str:
    """The address that the user meant by `typed`, or a refusal."""
    url = limits.check_title(typed, "address")
    if _BARE_HOST.match(url):
        url = f"https://{url}"
    if not is_web_url(url):
        raise MuseError(f"Muse fetches only http and https addresses, not “{one_line(url, 80)}”. Give one of those.")
    return url


def resolve_url(link: str, base: str) -> str:
    """`link` as a whole web address, or nothing where it is of another kind."""
    try:
        url = urljoin(base, link.strip()) if link.strip() else ""
    except ValueError:
        return ""
    return strip_password(url) if len(url) <= limits.TITLE_CHARS and is_web_url(url) else ""


def strip_password(url: str) -> str:
    """`url` fit to show: private feeds carry a name and password in theirs."""
    return re.sub(r"^(\w+://)[^/?#]*@", r"\1", url)


def site_name(url: str) -> str:
    """The site's name, as people say it."""
    return (urlsplit(url).hostname or "").removeprefix("www.")


def canonical_url(url: str) -> str:
    """The form in which two addresses of one page compare equal: no scheme, closing slash or tracking."""
    parts = urlsplit(url)
    port = f":{parts.port}" if parts.port not in (None, 80, 443) else ""
    query = "&".join(pair for pair in parts.query.split("&") if pair and not _TRACKING.match(pair))
    # Changelogs tell their entries apart by the fragment alone, so it stays.
    ending = (f"?{query}" if query else "") + (f"#{parts.fragment}" if parts.fragment else "")
    return f"{site_name(url)}{port}{parts.path.rstrip('/')}{ending}"
