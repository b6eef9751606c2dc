"""What an address holds: a feed, perhaps by way of a page that points to it, or an article."""

from ...errors import MuseError
from ...feed.address import host
from .channel import Channel, read_channel
from .charset import decode
from .fetch import FetchError, Page, Request, fetch, fetch_all
from .page import Readable, feed_links, readable

_MOST_LINKS = 4
_TEXT_TYPES = ("text/plain", "text/markdown", "text/x-markdown")


def channel_of(page: Page) -> Channel:
    """The feed that `page` is."""
    if channel := read_channel(decode(page.body, page.charset), page.url):
        return channel
    raise MuseError(f"{host(page.url)} sent something that is not an RSS, Atom or JSON feed. Check the address.")


def find_channel(url: str) -> tuple[str, Page, Channel]:
    """The feed at `url`, or the first that works of those which that page points to, with its address."""
    page = fetch(url)
    text = decode(page.body, page.charset)
    if channel := read_channel(text, page.url):
        return url, page, channel
    links = feed_links(text, page.url)[:_MOST_LINKS] if "<" in text[:1000] else []
    problem = f"{host(url)} sent no feed, and the page points to none. Give the feed's own address"
    outcomes = dict(outcome for batch in fetch_all([Request(link) for link in links]) for outcome in batch)
    for index, link in enumerate(links):
        try:
            if isinstance(found := outcomes[index], FetchError):
                raise found
            return link, found, channel_of(found)
        except MuseError as error:
            problem = f"The page points to a feed that does not work: {error} Try again"
    raise MuseError(f"{problem}, or keep this one page with `save URL`.")


def read_page(url: str) -> tuple[str, Readable]:
    """The article at `url`, with the address where the redirects ended."""
    page = fetch(url)
    is_text = not page.media_type or page.media_type.startswith("text/") or page.media_type.endswith(("xml", "json"))
    text = decode(page.body, page.charset) if is_text else "\0"
    if "\0" in text[:2000]:
        kind = page.media_type or "a binary file"
        raise MuseError(f"That is {kind}, not a page. Keep its address with `article TITLE --content T --source URL`.")
    if page.media_type in _TEXT_TYPES:
        found = Readable(text.strip().partition("\n")[0].lstrip("# ")[:300].strip(), text.strip())
    elif "html" not in page.media_type and read_channel(text, page.url):
        raise MuseError("That is a feed, not a page. Follow it with `subscribe URL`.")
    else:
        found = readable(text, page.url)
    if not found.content:
        raise MuseError("That page has no text without a browser. Paste it with `article TITLE --content -`.")
    return page.url, found
