"""Fetching the feed or the article at an address, following a page's links to its feed."""

from ...errors import MuseError, Remedy
from ...feed.urls import site_name
from .feed_parser import ParsedFeed, parse_feed
from .fetch import FetchError, FetchRequest, FetchResponse, fetch, fetch_all
from .page_parser import PageArticle, extract_article, find_feed_links

_MOST_LINKS = 4
_TEXT_TYPES = ("text/plain", "text/markdown", "text/x-markdown")


def require_feed(page: FetchResponse) -> ParsedFeed:
    """Parse `page` as a feed, or raise an error that says it is none."""
    if parsed_feed := parse_feed(page.decode(), page.url):
        return parsed_feed
    raise MuseError(f"{site_name(page.url)} sent something that is not an RSS, Atom or JSON feed. Check the address.")


def discover_feed(url: str) -> tuple[str, FetchResponse, ParsedFeed]:
    """The feed at `url`, or the first that works of those which that page points to, with its address."""
    page = fetch(url)
    text = page.decode()
    if parsed_feed := parse_feed(text, page.url):
        return url, page, parsed_feed
    links = find_feed_links(text, page.url)[:_MOST_LINKS] if "<" in text[:1000] else []
    problem, advice = f"{site_name(url)} sent no feed, and the page points to none.", "Give the feed's own address"
    outcomes = dict(outcome for batch in fetch_all([FetchRequest(link) for link in links]) for outcome in batch)
    for index, link in enumerate(links):
        try:
            if isinstance(found := outcomes[index], FetchError):
                raise found
            return link, found, require_feed(found)
        except MuseError as error:
            problem, advice = f"The page points to a feed that does not work: {error}", "Try again"
    raise MuseError(problem, Remedy("save URL", lead=f"{advice}, or keep this one page with"))


def fetch_article(url: str) -> tuple[str, PageArticle]:
    """The article at `url`, with the address where the redirects ended."""
    page = fetch(url)
    is_text = not page.media_type or page.media_type.startswith("text/") or page.media_type.endswith(("xml", "json"))
    text = page.decode() if is_text else "\0"
    if "\0" in text[:2000]:
        kind = page.media_type or "a binary file"
        raise MuseError(
            f"That is {kind}, not a page.",
            Remedy("article TITLE --content T --source URL", lead="Keep its address with"),
        )
    if page.media_type in _TEXT_TYPES:
        found = PageArticle(text.strip().partition("\n")[0].lstrip("# ")[:300].strip(), text.strip())
    elif "html" not in page.media_type and parse_feed(text, page.url):
        raise MuseError("That is a feed, not a page.", Remedy("subscribe URL", lead="Follow it with"))
    else:
        found = extract_article(text, page.url)
    if not found.content:
        raise MuseError(
            "That page has no text without a browser.", Remedy("article TITLE --content -", lead="Paste it with")
        )
    return page.url, found
